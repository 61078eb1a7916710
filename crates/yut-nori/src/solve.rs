//! Chooses between the two searches.

use crate::game::{Game, Rule};
use crate::play::Play;
use crate::{bound, dive, sweep};

/// The highest score of `game`, with a play that reaches it.
///
/// Any number of throws will do. Up to ten take microseconds. Beyond that, a throw costs at most
/// one visit to each of the 41,979 positions. Which of several best plays is returned is not
/// specified.
///
/// ```
/// use yut_nori::{solve, Game, Rule, Square, Throw};
///
/// let game: Game = std::iter::repeat(Throw::new(5).unwrap()).take(100).collect();
/// let play = solve(&game, Rule::Strict);
/// assert_eq!(play.turns().len(), 100);
/// assert_eq!(play.turns()[99].from, Square::GOAL);
/// ```
#[must_use]
pub fn solve(game: &Game, rule: Rule) -> Play {
    let throws = game.throws();
    if throws.len() <= bound::MOST_THROWS {
        Play::new(throws, &dive::best_choices(throws, rule))
    } else {
        Play::new(throws, &sweep::best_choices(throws, rule))
    }
}
