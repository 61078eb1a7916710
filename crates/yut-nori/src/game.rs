//! What is given: the throws, and the rule for finished pieces.

use std::fmt;
use std::str::FromStr;

use judge_io::Reader;

use crate::error::Error;

/// How far a piece moves in one turn: 1 to 5 squares.
///
/// ```
/// use yut_nori::Throw;
///
/// assert_eq!(Throw::new(5).map(Throw::steps), Some(5));
/// assert_eq!(Throw::new(6), None);
/// assert_eq!(Throw::ALL.map(u8::from), [1, 2, 3, 4, 5]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Throw(u8);

impl Throw {
    pub(crate) const LONGEST: u8 = 5;

    /// All five, shortest first.
    pub const ALL: [Self; Self::LONGEST as usize] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// A throw of `steps` squares, or `None` outside 1 to 5.
    #[must_use]
    pub const fn new(steps: u8) -> Option<Self> {
        match steps {
            1..=Self::LONGEST => Some(Self(steps)),
            _ => None,
        }
    }

    /// The number of squares.
    #[must_use]
    pub const fn steps(self) -> u8 {
        self.0
    }
}

impl From<Throw> for u8 {
    fn from(throw: Throw) -> Self {
        throw.0
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether a piece at the goal may be chosen.
///
/// ```
/// use yut_nori::{solve, Rule};
///
/// let game = "5 5 5 5 5 5 5 1 1 1".parse()?;
/// assert_eq!(solve(&game, Rule::Strict).score(), 138);
/// assert_eq!(solve(&game, Rule::AllowPass).score(), 178);
/// # Ok::<(), yut_nori::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Baekjoon's rule: it may not, so every throw is played while a piece is left.
    #[default]
    Strict,
    /// It may, which passes the throw. Many published solutions play this way.
    AllowPass,
}

/// The throws of one game, in order.
///
/// Parsing takes Baekjoon's ten. For any other number, collect [`Throw`]s or use
/// [`read_turns`](Self::read_turns).
///
/// ```
/// use yut_nori::{Game, Throw};
///
/// let game: Option<Game> = [5, 4, 3].into_iter().map(Throw::new).collect();
/// assert_eq!(game.unwrap().to_string(), "5 4 3");
/// assert!("5 4 3".parse::<Game>().is_err());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Game {
    throws: Vec<Throw>,
}

impl Game {
    /// The number of throws in Baekjoon's game.
    pub const JUDGE_TURNS: usize = 10;

    /// The game whose throws are of these many squares, or `None` if one is outside 1 to 5.
    ///
    /// ```
    /// use yut_nori::{Game, Throw};
    ///
    /// let mut game = Game::from_steps([5, 4]).unwrap();
    /// game.extend(Throw::new(3));
    /// assert_eq!(game.to_string(), "5 4 3");
    /// assert_eq!(Game::from_steps([5, 6]), None);
    /// ```
    #[must_use]
    pub fn from_steps(steps: impl IntoIterator<Item = u8>) -> Option<Self> {
        steps.into_iter().map(Throw::new).collect()
    }

    /// Reads Baekjoon's ten throws, and leaves what follows unread.
    ///
    /// # Errors
    ///
    /// A throw is missing or is not a whole number from 1 to 5, or the reader fails.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, judge_io::Error> {
        Self::read_turns(reader, Self::JUDGE_TURNS)
    }

    /// Reads `turns` throws, and leaves what follows unread.
    ///
    /// # Errors
    ///
    /// Those of [`read`](Self::read).
    ///
    /// ```
    /// use yut_nori::Game;
    ///
    /// let game = judge_io::parse("5, 4, 3", |reader| Game::read_turns(reader, 3))?;
    /// assert_eq!(game.throws().len(), 3);
    /// # Ok::<(), judge_io::Error>(())
    /// ```
    pub fn read_turns(reader: &mut Reader<'_>, turns: usize) -> Result<Self, judge_io::Error> {
        let steps = reader.values("throw", turns, 1..=Throw::LONGEST)?;
        Ok(steps.into_iter().map(Throw).collect())
    }

    /// The throws, in order.
    #[must_use]
    pub fn throws(&self) -> &[Throw] {
        &self.throws
    }
}

impl FromIterator<Throw> for Game {
    fn from_iter<I: IntoIterator<Item = Throw>>(throws: I) -> Self {
        let throws = throws.into_iter().collect();
        Self { throws }
    }
}

impl Extend<Throw> for Game {
    fn extend<I: IntoIterator<Item = Throw>>(&mut self, throws: I) {
        self.throws.extend(throws);
    }
}

impl FromStr for Game {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(judge_io::parse(text, Self::read)?)
    }
}

/// The throws on one line, as Baekjoon gives them.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (turn, throw) in self.throws.iter().enumerate() {
            let space = if turn == 0 { "" } else { " " };
            write!(f, "{space}{throw}")?;
        }
        Ok(())
    }
}
