//! The slow oracle, the plain baseline and known wrong solvers. No part of the stable API.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use judge_io::testkit::{Mistake, Outcome};

use crate::{Counter, Kernel};

/// The sizes that the judge asks about.
const JUDGED: RangeInclusive<usize> = 1..=14;
/// Beyond this the baseline takes minutes.
const LARGEST_BASELINE: usize = 17;

/// What the runner needs to know about the problem.
#[derive(Debug)]
pub struct Kit;

/// Calls `found` with the columns of each placement, found by plain backtracking.
pub fn each_placement(n: usize, found: &mut dyn FnMut(&[usize])) {
    backtrack(
        n,
        &mut Vec::new(),
        |rows, left, right| left.abs_diff(right) == rows,
        found,
    );
}

/// Textbook backtracking on bit masks, with the mirror symmetry.
pub fn textbook(n: usize) -> u64 {
    match n {
        0 => 1,
        _ => 2 * (0..n / 2).map(|column| starting_at(n, column)).sum::<u64>() + middle(n),
    }
}

impl judge_io::testkit::Kit for Kit {
    fn generate(&self, _seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new(JUDGED.map(line))
    }

    fn shrink(&self, input: &str) -> Outcome<Vec<String>> {
        Ok((*JUDGED.start()..size(input)?).map(line).collect())
    }

    fn oracle(&self, input: &str) -> Outcome<String> {
        Ok(line(textbook(size(input)?)))
    }

    fn solve(&self, input: &str, threads: NonZeroUsize) -> Outcome<String> {
        Ok(line(Counter::new().threads(threads).count(size(input)?)?))
    }

    fn baseline(&self, input: &str) -> Outcome<Option<String>> {
        let n = size(input)?;
        Ok((n <= LARGEST_BASELINE).then(|| line(textbook(n))))
    }

    fn bench_inputs(&self) -> Vec<String> {
        [8, 14, 16, 18].map(line).into()
    }

    fn kernel(&self) -> Option<String> {
        Some(Kernel::best().to_string())
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let mistake = |name, count: fn(usize) -> u64| {
            Mistake::new(name, move |input| Ok(line(count(size(input)?))))
        };
        vec![
            mistake("falling-diagonal-only", |n| {
                count_with(n, |rows, above, below| above + rows == below)
            }),
            mistake("rising-diagonal-only", |n| {
                count_with(n, |rows, above, below| below + rows == above)
            }),
            mistake("middle-column-doubled", |n| textbook(n) + middle(n)),
            mistake("middle-column-dropped", |n| textbook(n) - middle(n)),
            mistake("one-queen", |n| if n < 4 { 0 } else { textbook(n) }),
        ]
    }
}

/// Whether queens so many rows apart, in the upper one's and the lower one's column, attack.
type Diagonal = fn(usize, usize, usize) -> bool;

fn backtrack(
    n: usize,
    columns: &mut Vec<usize>,
    attack: Diagonal,
    found: &mut dyn FnMut(&[usize]),
) {
    if columns.len() == n {
        return found(columns);
    }
    for column in 0..n {
        let mut above = (1..).zip(columns.iter().rev());
        if above.all(|(rows, &other)| other != column && !attack(rows, other, column)) {
            columns.push(column);
            backtrack(n, columns, attack, found);
            columns.pop();
        }
    }
}

fn count_with(n: usize, attack: Diagonal) -> u64 {
    let mut count = 0;
    backtrack(n, &mut Vec::new(), attack, &mut |_| count += 1);
    count
}

/// The placements with the first queen in the middle column, if there is one.
fn middle(n: usize) -> u64 {
    (n / 2..n.div_ceil(2))
        .map(|column| starting_at(n, column))
        .sum()
}

fn starting_at(n: usize, column: usize) -> u64 {
    fn below(all: u32, columns: u32, left: u32, right: u32) -> u64 {
        if columns == all {
            return 1;
        }
        let (mut free, mut count) = (all & !(columns | left | right), 0);
        while free != 0 {
            let queen = free & free.wrapping_neg();
            free ^= queen;
            count += below(
                all,
                columns | queen,
                (left | queen) << 1,
                (right | queen) >> 1,
            );
        }
        count
    }
    let queen = 1 << column;
    below((1 << n) - 1, queen, queen << 1, queen >> 1)
}

fn size(input: &str) -> Outcome<usize> {
    Ok(judge_io::parse(input, |reader| {
        reader.value("n", 0..=Counter::MAX_SIZE)
    })?)
}

fn line(number: impl std::fmt::Display) -> String {
    format!("{number}\n")
}
