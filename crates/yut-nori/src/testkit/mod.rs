//! What tests, benchmarks and `cargo xtask` know about this problem. No part of the stable API.

pub mod baseline;
mod facts;
pub mod flawed;
pub mod generate;
pub mod mistakes;
pub mod oracle;
mod score;
mod shrink;
mod suspects;
mod tables;

use std::num::NonZeroUsize;

use judge_io::testkit::{Case, Mistake, Outcome};

use crate::{Game, Rule, Throw};
use score::Score;

/// The crate's manifest, which has the problem's limits, for a judge with the problem built in.
pub const MANIFEST: &str = include_str!("../../Cargo.toml");

/// The lesson in English and in Korean, for the same judge.
pub const LESSONS: [&str; 2] = [
    include_str!("../../docs/lesson.md"),
    include_str!("../../docs/lesson.ko.md"),
];

/// The game with these throws.
///
/// # Panics
///
/// A throw is outside 1 to 5.
pub fn game(throws: &[u8]) -> Game {
    let throw = |&steps: &u8| Throw::new(steps).expect("a throw is 1 to 5");
    throws.iter().map(throw).collect()
}

fn line(value: impl std::fmt::Display) -> String {
    format!("{value}\n")
}

/// This problem's side of the protocol with the runner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kit {
    rule: Rule,
}

impl judge_io::testkit::Kit for Kit {
    fn generate(&self, seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new(generate::games(seed).map(line))
    }

    fn shrink(&self, input: &str) -> Outcome<Vec<String>> {
        Ok(shrink::simpler(&input.parse()?).iter().map(line).collect())
    }

    fn oracle(&self, input: &str) -> Outcome<String> {
        Ok(line(oracle::best_score(&input.parse()?, self.rule)))
    }

    fn solve(&self, input: &str, _threads: NonZeroUsize) -> Outcome<String> {
        Ok(line(crate::solve(&input.parse()?, self.rule)))
    }

    fn baseline(&self, input: &str) -> Outcome<Option<String>> {
        let game = input.parse()?;
        Ok((self.rule == Rule::Strict).then(|| line(baseline::best_score(&game))))
    }

    fn bench_inputs(&self) -> Vec<String> {
        let samples = [
            "1 2 3 4 1 2 3 4 1 2",
            "1 1 1 1 1 1 1 1 1 1",
            "5 1 2 3 4 5 5 3 2 4",
            "5 5 5 5 5 5 5 5 5 5",
        ];
        samples.map(line).into()
    }

    fn mistakes(&self) -> Vec<Mistake> {
        let known = mistakes::known(self.rule).into_iter();
        known.flat_map(suspects::in_dialects).collect()
    }

    fn suspects(&self, cases: &[Case]) -> Vec<Mistake> {
        if cases.is_empty() {
            let slips = mistakes::slips(self.rule).flat_map(suspects::in_dialects);
            return self.mistakes().into_iter().chain(slips).collect();
        }
        suspects::of(&Score::of(cases), self.rule)
    }

    fn probes(&self, seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new(generate::probes(seed).map(line))
    }

    fn facts(&self, cases: &[Case]) -> Vec<String> {
        facts::facts(&Score::of(cases), self.rule)
    }

    fn variant(&self, name: &str) -> Option<Box<dyn judge_io::testkit::Kit>> {
        let rule = (name == "allow-pass").then_some(Rule::AllowPass)?;
        Some(Box::new(Self { rule }))
    }
}
