//! A best play laid out for a reader: the board, then a line for each throw.

use std::fmt::{self, Display};

use crate::board::{Square, DIAGRAM};
use crate::game::{Game, Rule};
use crate::play::{Piece, Play, Turn};
use crate::solve::solve;

/// Solves `game` and lays out the play.
///
/// ```
/// use yut_nori::{explain, Rule};
///
/// let text = explain(&"1 1 1 1 1 1 1 1 1 1".parse()?, Rule::Strict).to_string();
/// assert!(text.contains("   6      1      1  10     13a        13     43"));
/// assert!(text.ends_with("Best score: 133"));
/// # Ok::<(), yut_nori::Error>(())
/// ```
#[must_use]
pub fn explain(game: &Game, rule: Rule) -> Explanation {
    Explanation {
        play: solve(game, rule),
        colour: false,
    }
}

/// The board and a best play, as ASCII text within 80 columns. Made by [`explain`].
///
/// The text is for people and may change; programs should read [`play`](Self::play).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Explanation {
    play: Play,
    colour: bool,
}

impl Explanation {
    /// The play that is shown.
    #[must_use]
    pub fn play(&self) -> &Play {
        &self.play
    }

    /// Whether ANSI codes give each piece a colour, in the list and where it stops on the board.
    #[must_use]
    pub fn with_colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    fn paint(&self, piece: Piece, text: impl Display) -> String {
        const CYAN_YELLOW_MAGENTA_GREEN: [u8; 4] = [36, 33, 35, 32];
        if !self.colour {
            return text.to_string();
        }
        let code = CYAN_YELLOW_MAGENTA_GREEN[usize::from(piece.number()) - 1];
        format!("\x1b[1;{code}m{text}\x1b[0m")
    }

    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_gap = |character: char| !character.is_ascii_alphanumeric();
        for word in DIAGRAM.trim_start_matches('\n').split_inclusive(is_gap) {
            let name = word.trim_end_matches(is_gap);
            let mut latest_first = self.play.turns().iter().rev();
            match latest_first.find(|turn| turn.to != Square::GOAL && turn.to.to_string() == name) {
                Some(turn) => write!(f, "{}{}", self.paint(turn.piece, name), &word[name.len()..])?,
                None => f.write_str(word)?,
            }
        }
        f.write_str("\nOnly a move that starts on a [corner] takes its shortcut, and it must.\n")?;
        f.write_str("Letters tell squares apart: 16 and 16a are two squares, each worth 16.\n")
    }

    fn write_turn(&self, f: &mut fmt::Formatter<'_>, number: usize, turn: &Turn) -> fmt::Result {
        let Turn {
            throw,
            piece,
            from,
            to,
            total,
        } = *turn;
        let action = if from == Square::GOAL {
            format!("{:>5}  {:<12}", "-", "pass")
        } else {
            self.paint(piece, format_args!("{piece:>5}  {from:<5}  {to:<5}"))
        };
        let points = to.points();
        writeln!(
            f,
            "{number:>4}  {throw:>5}  {action}  {points:>6}  {total:>5}"
        )
    }

    /// How many turns come before all four pieces have finished.
    fn turns_in_play(&self) -> usize {
        let turns = self.play.turns();
        let finishes = |turn: &Turn| turn.from != Square::GOAL && turn.to == Square::GOAL;
        let mut finishing = (1..).zip(turns).filter(|(_, turn)| finishes(turn));
        let last = finishing.nth(crate::position::PIECES - 1);
        last.map_or(turns.len(), |(number, _)| number)
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_board(f)?;
        writeln!(f, "\nturn  throw  piece  from   to     points  total")?;
        let (played, unused) = self.play.turns().split_at(self.turns_in_play());
        for (number, turn) in (1..).zip(played) {
            self.write_turn(f, number, turn)?;
        }
        let over = "All four pieces have finished, so the last";
        match unused.len() {
            0 => {}
            1 => writeln!(f, "{over} throw scores nothing.")?,
            count => writeln!(f, "{over} {count} throws score nothing.")?,
        }
        write!(f, "\nBest score: {}", self.play)
    }
}
