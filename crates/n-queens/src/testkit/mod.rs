//! What tests, benchmarks and `cargo xtask` know about this problem. No part of the stable API.

mod backtrack;
mod facts;
mod mistakes;

#[allow(dead_code, unreachable_pub)] // It is a whole program.
#[path = "../../examples/textbook.rs"]
mod textbook;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use judge_io::testkit::{Case, Mistake, Outcome};

use crate::{Counter, Kernel};
pub use backtrack::{each_placement, with_masks, with_mirror};
pub use textbook::count_placements as textbook;

/// The crate's manifest, which has the problem's limits, for a judge with the problem built in.
pub const MANIFEST: &str = include_str!("../../Cargo.toml");

/// The lesson in English and in Korean, for the same judge.
pub const LESSONS: [&str; 2] = [
    include_str!("../../docs/lesson.md"),
    include_str!("../../docs/lesson.ko.md"),
];

/// The sizes that the judge asks about.
const JUDGED: RangeInclusive<usize> = 1..=14;
/// Beyond this the baseline takes minutes.
const LARGEST_BASELINE: usize = 15;
/// Beyond this a slow program is no longer quick.
const LARGEST_PROBE: usize = 9;

/// What the runner needs to know about the problem.
#[derive(Debug)]
pub struct Kit;

impl judge_io::testkit::Kit for Kit {
    fn generate(&self, _seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new(JUDGED.map(line))
    }

    fn shrink(&self, input: &str) -> Outcome<Vec<String>> {
        Ok((*JUDGED.start()..size(input)?).map(line).collect())
    }

    fn oracle(&self, input: &str) -> Outcome<String> {
        Ok(line(with_mirror(size(input)?)))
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
        let on_text = |wrong: mistakes::Wrong| {
            let solve = move |input: &str| match size(input)? {
                n if n > wrong.largest => Err("too large for this wrong solver".into()),
                n => Ok(line((wrong.count)(n))),
            };
            Mistake::new(wrong.name, solve)
                .diagnosed(wrong.does, wrong.mend)
                .taught_in(wrong.section)
        };
        mistakes::ALL.map(on_text).into()
    }

    fn probes(&self, _seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new((1..=LARGEST_PROBE).map(line))
    }

    fn facts(&self, cases: &[Case]) -> Vec<String> {
        facts::facts(cases)
    }
}

fn size(input: &str) -> Outcome<usize> {
    Ok(judge_io::parse(input, |reader| {
        reader.value("n", 0..=Counter::MAX_SIZE)
    })?)
}

fn line(number: impl std::fmt::Display) -> String {
    format!("{number}\n")
}
