//! What the inputs that a program gets wrong share, and those that it gets right lack.

use std::collections::BTreeSet;

use super::{cell_name, Attempt, LINE_NAMES};
use crate::testkit::LINES;

/// Fewer wrong answers than this share many things by chance.
const FEWEST_WRONG: usize = 3;
/// With fewer right answers than this, there is nothing to compare the wrong ones with.
const FEWEST_RIGHT: usize = 5;
/// So many patterns of blanks fit on a line.
const MOST_LISTED: usize = 4;

/// Something that an input may have, in words that follow "has".
struct Feature {
    words: String,
    holds: Box<dyn Fn(&Attempt) -> bool>,
}

pub(super) fn by_inputs(wrong: &[Attempt], right: &[Attempt]) -> Option<String> {
    if wrong.len() < FEWEST_WRONG || right.len() < FEWEST_RIGHT {
        return None;
    }
    let mut shared = [of_blanks(), of_values(wrong)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    shared.retain(|feature| wrong.iter().all(&feature.holds));

    // Each feature that is told has to set the wrong inputs further apart.
    let (mut alike, mut told): (Vec<&Attempt>, _) = (right.iter().collect(), Vec::new());
    for _ in 0..2 {
        let count = |feature: &&Feature| alike.iter().filter(|it| (feature.holds)(it)).count();
        let rarest = shared.iter().min_by_key(count);
        if let Some(feature) = rarest.filter(|it| 3 * count(it) < 2 * alike.len()) {
            alike.retain(|it| (feature.holds)(it));
            told.push(feature.words.as_str());
        }
    }
    // Some two features fit any few patterns.
    let listed = (!alike.is_empty() || told.len() > 1).then(|| few_patterns(wrong, right));
    listed.flatten().or_else(|| {
        let others = match alike.len() {
            0 => "none does".into(),
            1 => "one does".into(),
            count => format!("{count} do"),
        };
        let fact = format!(
            "All {} failing inputs found have {}. Of {} that you get right, {others}.",
            wrong.len(),
            told.join(", and "),
            right.len()
        );
        let most_alike = if told.len() == 1 { wrong.len() / 2 } else { 0 };
        (!told.is_empty() && alike.len() <= most_alike).then_some(fact)
    })
}

/// The patterns of blanks that fail, if they are few and never succeed.
fn few_patterns(wrong: &[Attempt], right: &[Attempt]) -> Option<String> {
    let patterns = |attempts: &[Attempt]| -> BTreeSet<String> {
        let row = |row: &[i64]| {
            row.iter()
                .map(|&it| if it == 0 { '0' } else { 'x' })
                .collect()
        };
        let pattern = |it: &Attempt| {
            it.puzzle
                .chunks(3)
                .map(row)
                .collect::<Vec<String>>()
                .join("/")
        };
        attempts.iter().map(pattern).collect()
    };
    let (failing, passing) = (patterns(wrong), patterns(right));
    (failing.len() <= MOST_LISTED && failing.is_disjoint(&passing)).then(|| {
        let list = Vec::from_iter(failing).join("  ");
        format!("The failing inputs found have these patterns of blanks (0), row by row: {list}")
    })
}

fn feature(words: impl Into<String>, holds: impl Fn(&Attempt) -> bool + 'static) -> Feature {
    let (words, holds) = (words.into(), Box::new(holds));
    Feature { words, holds }
}

fn blanks(attempt: &Attempt, line: usize) -> usize {
    let cells = LINES[line].iter();
    cells.filter(|&&cell| attempt.puzzle[cell] == 0).count()
}

/// Of those that fit equally well, the first is told.
fn of_blanks() -> Vec<Feature> {
    let count = |it: &Attempt| it.puzzle.iter().filter(|&&value| value == 0).count();
    let waits = |it: &Attempt, cell: usize| {
        it.puzzle[cell] == 0 && blanks(it, cell / 3) > 1 && blanks(it, 3 + cell % 3) > 1
    };
    let mut all = vec![
        feature("at least one blank", move |it| count(it) > 0),
        feature(
            "a whole diagonal erased, so that no line is complete",
            |it| (0..8).all(|line| blanks(it, line) > 0),
        ),
        feature("a blank in every row and every column", |it| {
            (0..6).all(|line| blanks(it, line) > 0)
        }),
        feature("a blank in every row", |it| {
            (0..3).all(|line| blanks(it, line) > 0)
        }),
        feature("a blank in every column", |it| {
            (3..6).all(|line| blanks(it, line) > 0)
        }),
        feature("a blank in each diagonal", |it| {
            (6..8).all(|line| blanks(it, line) > 0)
        }),
        feature(
            "a blank with another in its row and another in its column",
            move |it| (0..9).any(|cell| waits(it, cell)),
        ),
    ];
    for (lines, kind) in [
        (0..3, "row"),
        (3..6, "column"),
        (0..6, "row or column"),
        (0..8, "line"),
    ] {
        for (fewest, words) in [(3, "three"), (2, "two or more")] {
            let lines = lines.clone();
            let crowded = move |it: &Attempt| lines.clone().any(|line| blanks(it, line) >= fewest);
            all.push(feature(format!("{words} blanks in one {kind}"), crowded));
        }
    }
    for (line, name) in LINE_NAMES.into_iter().enumerate() {
        for (range, words) in [
            (3..4, "three blanks"),
            (2..4, "two or more blanks"),
            (1..4, "a blank"),
            (0..1, "no blank"),
        ] {
            all.push(feature(format!("{words} in {name}"), move |it| {
                range.contains(&blanks(it, line))
            }));
        }
    }
    for cell in 0..9 {
        all.push(feature(
            format!("a blank at {}", cell_name(cell)),
            move |it| it.puzzle[cell] == 0,
        ));
    }
    for (exactly, words) in ["no blank", "one blank", "two blanks", "three blanks"]
        .into_iter()
        .enumerate()
    {
        all.push(feature(words, move |it| count(it) == exactly));
    }
    all
}

fn of_values(wrong: &[Attempt]) -> Vec<Feature> {
    let sum = |it: &Attempt| 3 * it.answer[4];
    let largest_erased = |it: &Attempt| {
        (0..9)
            .map(|cell| it.answer[cell] - it.puzzle[cell])
            .fold(0, i64::max)
    };
    let values = |it: &Attempt| BTreeSet::from(it.answer).len();
    let mut all = vec![
        feature("a square whose values are not all the same", move |it| {
            values(it) > 1
        }),
        feature("a value twice in their square", move |it| values(it) < 9),
        feature("a 1 in their square", |it| it.answer.contains(&1)),
        feature("a given 1", |it| it.puzzle.contains(&1)),
        feature("an even line sum", move |it| sum(it) % 2 == 0),
        feature("an odd line sum", move |it| sum(it) % 2 == 1),
        feature("a line sum other than 15", move |it| sum(it) != 15),
    ];
    // A bound within the square of 1 to 9 only marks where shrinking stopped.
    if let Some(least) = wrong.iter().map(sum).min().filter(|&it| it > 15) {
        all.push(feature(
            format!("a line sum of {least} or more"),
            move |it| sum(it) >= least,
        ));
    }
    if let Some(least) = wrong.iter().map(largest_erased).min().filter(|&it| it > 9) {
        all.push(feature(
            format!("an erased value of {least} or more"),
            move |it| largest_erased(it) >= least,
        ));
    }
    all
}
