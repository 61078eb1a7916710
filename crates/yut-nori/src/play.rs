//! The answer: which piece takes each throw.

use std::fmt;

use crate::board::Square;
use crate::game::Throw;
use crate::position::PIECES;

/// One of the four pieces, numbered in the order in which they leave the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(u8);

impl Piece {
    /// The piece's number, from 1 to 4.
    #[must_use]
    pub const fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What is done with one throw.
///
/// A throw that moves nothing, being passed or left over when all four pieces have finished, is
/// given to a finished piece and goes from the goal to the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// The throw.
    pub throw: Throw,
    /// The piece that takes it.
    pub piece: Piece,
    /// Where the piece stood.
    pub from: Square,
    /// Where it stops, which scores [`Square::points`].
    pub to: Square,
    /// The score so far, this turn included.
    pub total: u32,
}

/// A way to play a whole game. It displays as its score, which is Baekjoon's answer.
///
/// ```
/// use yut_nori::{solve, Rule};
///
/// let play = solve(&"1 1 1 1 1 1 1 1 1 1".parse()?, Rule::Strict);
/// let points: u32 = play.turns().iter().map(|turn| turn.to.points()).sum();
/// assert_eq!((points, play.score()), (133, 133));
/// assert_eq!(play.to_string(), "133");
/// # Ok::<(), yut_nori::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    turns: Vec<Turn>,
}

impl Play {
    /// The total of all turns.
    #[must_use]
    pub fn score(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.total)
    }

    /// One turn for each throw, in order.
    #[must_use]
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Numbers the pieces, given the square that each throw is played from.
    pub(crate) fn new(throws: &[Throw], choices: &[Square]) -> Self {
        let mut pieces = [Square::START; PIECES];
        let mut total = 0;
        let turns = throws.iter().zip(choices).map(|(&throw, &from)| {
            let piece = pieces.iter().position(|&square| square == from);
            let piece = piece.expect("a search only chooses squares that hold a piece");
            let to = from.after(throw);
            pieces[piece] = to;
            total += to.points();
            Turn {
                throw,
                piece: Piece(piece as u8 + 1),
                from,
                to,
                total,
            }
        });
        let turns = turns.collect();
        Self { turns }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.score().fmt(f)
    }
}
