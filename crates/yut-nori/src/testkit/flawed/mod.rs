//! A learner's table-driven solution, into which flaws can be put.

mod careless;
mod every_game;
mod position;
mod search;
mod solver;

use crate::Game;
pub use every_game::{game_number, GAMES};
pub use solver::Solver;
pub(super) use solver::{Flaw, Lapse};

impl Solver {
    /// What this solver prints for `game`.
    pub fn best_score(&self, game: &Game) -> i32 {
        let throws: Vec<u8> = game.throws().iter().map(|it| it.steps()).collect();
        match self.flaw {
            Some(Flaw::Careless(lapse)) => careless::best_score(self, lapse, &throws),
            _ => search::best_score(self, &throws),
        }
    }

    /// What it prints for each of Baekjoon's games, in the order of [`game_number`].
    ///
    /// # Panics
    ///
    /// It is careless.
    pub fn every_score(&self) -> Vec<i16> {
        assert!(
            !self.is_careless(),
            "games share no work under {:?}",
            self.flaw
        );
        every_game::best_scores(self)
    }

    /// Whether one branch of its search changes what the next one sees. Such a solver takes a hundred
    /// times as long as the others.
    pub fn is_careless(&self) -> bool {
        matches!(self.flaw, Some(Flaw::Careless(_)))
    }
}
