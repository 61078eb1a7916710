//! What tests, benchmarks and `cargo xtask` know about this problem. No part of the stable API.

pub mod baseline;
mod facts;
mod flawed;
pub mod generate;
pub mod mistakes;
pub mod oracle;
mod recipe;
mod shrink;
pub mod slips;

use std::num::NonZeroUsize;

use judge_io::testkit::{Case, Mistake, Outcome};

use crate::Puzzle;

/// The crate's manifest, which has the problem's limits, for a judge with the problem built in.
pub const MANIFEST: &str = include_str!("../../Cargo.toml");

/// The lesson in English and in Korean, for the same judge.
pub const LESSONS: [&str; 2] = [
    include_str!("../../docs/lesson.md"),
    include_str!("../../docs/lesson.ko.md"),
];

/// Nine values in reading order, where 0 is a blank.
pub type Grid = [i64; 9];

/// The rows, the columns and the diagonals, stated apart from the solver's.
#[rustfmt::skip]
pub const LINES: [[usize; 3]; 8] = [
    [0, 1, 2], [3, 4, 5], [6, 7, 8],
    [0, 3, 6], [1, 4, 7], [2, 5, 8],
    [0, 4, 8], [2, 4, 6],
];

/// Baekjoon's largest value, in the input and in the answer.
pub const JUDGE_MAX: i64 = 20_000;

/// Baekjoon's text for a grid.
pub fn text(grid: &Grid) -> String {
    let [a, b, c, d, e, f, g, h, i] = grid;
    format!("{a} {b} {c}\n{d} {e} {f}\n{g} {h} {i}\n")
}

/// The grid in Baekjoon's text.
pub fn grid(input: &str) -> Outcome<Grid> {
    Ok(input.parse::<Puzzle>()?.values)
}

/// This problem's side of the protocol with the runner.
#[derive(Clone, Copy, Debug)]
pub struct Kit;

impl judge_io::testkit::Kit for Kit {
    fn generate(&self, seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new(generate::cases(seed).map(|case| text(&case.puzzle())))
    }

    fn shrink(&self, input: &str) -> Outcome<Vec<String>> {
        let simpler = shrink::simpler(&input.parse()?)?;
        Ok(simpler.iter().map(|case| text(&case.puzzle())).collect())
    }

    fn oracle(&self, input: &str) -> Outcome<String> {
        let grid = grid(input)?;
        let blanks = grid.iter().filter(|&&value| value == 0).count();
        if blanks > 3 || grid.iter().any(|&value| value > JUDGE_MAX) {
            return Err("the oracle takes only inputs within Baekjoon's limits".into());
        }
        match oracle::completions(&grid, 3 * JUDGE_MAX)[..] {
            [square] if square.iter().all(|&value| value <= JUDGE_MAX) => Ok(text(&square)),
            _ => Err("the input has no single completion within Baekjoon's limits".into()),
        }
    }

    fn solve(&self, input: &str, _threads: NonZeroUsize) -> Outcome<String> {
        Ok(crate::judge(input)?)
    }

    fn baseline(&self, input: &str) -> Outcome<Option<String>> {
        Ok(Some(text(&baseline::complete(grid(input)?))))
    }

    fn bench_inputs(&self) -> Vec<String> {
        let (sample, erased_diagonal) = (
            [0, 12, 12, 16, 10, 0, 8, 8, 14],
            [0, 1, 6, 3, 0, 7, 4, 9, 0],
        );
        vec![text(&sample), text(&erased_diagonal)]
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let on_text = |wrong: mistakes::Wrong, order| {
            let solve = move |input: &str| Ok(text(&(wrong.solver)(grid(input)?, order)));
            Mistake::new(wrong.name, solve)
                .diagnosed(wrong.does, wrong.mend)
                .taught_in(wrong.section)
        };
        let dialects = |wrong| flawed::ORDERS.map(|order| on_text(wrong, order));
        mistakes::ALL.into_iter().flat_map(dialects).collect()
    }

    fn suspects(&self, _cases: &[Case]) -> Vec<Mistake> {
        let on_text = |recipe: recipe::Recipe| {
            let solve = move |input: &str| Ok(text(&recipe.answer(grid(input)?)));
            let showings = move || -> Box<dyn Iterator<Item = String>> {
                let shapes = generate::every_shape().iter();
                let shown = shapes.filter(move |case| slips::Slip::In(recipe).shows_on(case));
                Box::new(shown.map(|case| text(&case.puzzle())))
            };
            let mend = "Only 0 marks a blank. Look for `> 1` or `<= 1` among your tests.";
            Mistake::new("one-is-blank", solve)
                .diagnosed("takes a 1 for a blank", mend)
                .taught_in("values")
                .shown_by(showings)
        };
        let slips = slips::one_is_blank().rev().map(on_text);
        self.mistakes().into_iter().chain(slips).collect()
    }

    fn facts(&self, cases: &[Case]) -> Vec<String> {
        facts::facts(cases)
    }
}
