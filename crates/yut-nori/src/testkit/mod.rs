//! What tests, benchmarks and `cargo xtask` know about this problem. No part of the stable API.

pub mod baseline;
mod facts;
pub mod flawed;
pub mod generate;
pub mod mistakes;
pub mod oracle;
mod shrink;
mod tables;

use std::num::NonZeroUsize;
use std::rc::Rc;

use judge_io::testkit::{Case, Mistake, Outcome};

use crate::{Game, Rule, Throw};
use flawed::Solver;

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
        let other_rule = mistakes::other_rule(self.rule);
        let with_both = mistakes::all(other_rule.solver.rule).flat_map(with_dialects);
        let first = on_text(&other_rule, other_rule.solver.clone());
        let mut all = vec![first.combined(with_both.collect())];
        all.extend(mistakes::all(self.rule).flat_map(with_dialects));
        all
    }

    fn probes(&self, seed: u64) -> Box<dyn Iterator<Item = String>> {
        Box::new(generate::probes(seed).map(line))
    }

    fn facts(&self, cases: &[Case]) -> Vec<String> {
        facts::facts(cases, self.rule)
    }

    fn variant(&self, name: &str) -> Option<Box<dyn judge_io::testkit::Kit>> {
        let rule = (name == "allow-pass").then_some(Rule::AllowPass)?;
        Some(Box::new(Self { rule }))
    }
}

fn with_dialects(wrong: mistakes::Wrong) -> Vec<Mistake> {
    let solvers = [&wrong.solver].into_iter().chain(&wrong.dialects);
    solvers.map(|it| on_text(&wrong, it.clone())).collect()
}

fn on_text(wrong: &mistakes::Wrong, solver: Solver) -> Mistake {
    fn unnamed(name: &str, solver: Rc<Solver>) -> Mistake {
        Mistake::new(name, move |input| {
            Ok(line(solver.best_score(&input.parse()?)))
        })
    }
    let solver = Rc::new(solver);
    let mistake = unnamed(&wrong.name, solver.clone()).diagnosed(&wrong.does, &wrong.mend);
    mistake.taught_in(&wrong.section).near(move || {
        let neighbours = mistakes::neighbours(&solver).into_iter();
        neighbours.map(|it| unnamed("", it.into())).collect()
    })
}
