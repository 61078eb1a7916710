//! A program's answers as numbers.

use judge_io::testkit::Case;

use super::flawed::Solver;
use crate::Game;

/// A game, and the number that the program printed for it.
pub(super) struct Score {
    pub(super) game: Game,
    pub(super) printed: i32,
    pub(super) best: i32,
}

impl Score {
    /// For each case whose output is one number.
    pub(super) fn of(cases: &[Case]) -> Vec<Self> {
        let score = |case: &Case| {
            Some(Self {
                game: case.input.parse().ok()?,
                printed: case.output.trim().parse().ok()?,
                best: case.expected.trim().parse().ok()?,
            })
        };
        cases.iter().filter_map(score).collect()
    }

    pub(super) fn is_given_by(&self, solver: &Solver) -> bool {
        solver.best_score(&self.game) == self.printed
    }
}
