//! Finds the best play in dice yut-nori ([Baekjoon 17825](https://www.acmicpc.net/problem/17825)).
//!
//! Four pieces race round a board with three shortcuts. The throws are known in advance; each one
//! moves a piece, which scores the number where it stops. [`solve`] gives the highest total and a
//! play that reaches it, [`explain`] lays that play out for a reader, and [`judge`] speaks the
//! judge's format.
//!
//! ```
//! use yut_nori::{solve, Game, Rule};
//!
//! let game: Game = "1 2 3 4 1 2 3 4 1 2".parse()?;
//! let play = solve(&game, Rule::Strict);
//! assert_eq!(play.score(), 190);
//! assert_eq!(play.turns()[0].to.points(), 2);
//! # Ok::<(), yut_nori::Error>(())
//! ```

mod board;
mod bound;
#[cfg(any(feature = "cli", feature = "testkit"))]
#[doc(hidden)]
pub mod command;
mod dive;
mod error;
mod explain;
mod game;
mod judge;
mod play;
mod position;
mod solve;
mod sweep;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod testkit;

pub use board::Square;
pub use error::Error;
pub use explain::{explain, Explanation};
pub use game::{Game, Rule, Throw};
pub use judge::judge;
pub use play::{Piece, Play, Turn};
pub use solve::solve;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
