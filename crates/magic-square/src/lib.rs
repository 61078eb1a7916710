//! Completes a 3×3 magic square ([Baekjoon 2045](https://www.acmicpc.net/problem/2045)).
//!
//! The cells are positive integers, which may repeat, and the three rows, three columns and two
//! diagonals all have one sum. Any number of cells may be blank. [`solve`] tells apart one
//! completion, none and several, [`explain`] gives the reasoning, and [`judge`] speaks Baekjoon's
//! format.
//!
//! ```
//! use magic_square::{solve, Puzzle, Solution};
//!
//! let puzzle: Puzzle = "0 1 6  3 0 7  4 9 0".parse()?;
//! let Solution::Unique(square) = solve(&puzzle) else {
//!     panic!("six cells are plenty");
//! };
//! assert_eq!(square.rows(), [[8, 1, 6], [3, 5, 7], [4, 9, 2]]);
//! # Ok::<(), magic_square::Error>(())
//! ```

#[cfg(any(feature = "cli", feature = "testkit"))]
#[doc(hidden)]
pub mod command;
mod contradiction;
mod deduce;
mod error;
mod explain;
mod family;
mod grid;
mod judge;
mod plane;
mod puzzle;
mod solution;
mod solve;
mod square;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod testkit;

pub use contradiction::Contradiction;
pub use error::Error;
pub use explain::{explain, Explanation};
pub use grid::{Cell, Line};
pub use judge::judge;
pub use puzzle::Puzzle;
pub use solution::Solution;
pub use solve::solve;
pub use square::Square;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
