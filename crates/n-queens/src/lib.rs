//! Counts, lists, checks and completes placements of n queens of which none attacks another.
//!
//! ```
//! assert_eq!(n_queens::count(8)?, 92);
//!
//! let placement = n_queens::place(8)?.expect("eight queens fit");
//! assert_eq!(placement.to_string(), "2 4 6 8 3 1 7 5");
//! assert_eq!(n_queens::check(&placement), Ok(()));
//! # Ok::<(), n_queens::Error>(())
//! ```

mod bits;
mod board;
mod check;
#[cfg(any(feature = "cli", feature = "testkit"))]
#[doc(hidden)]
pub mod command;
mod complete;
mod count;
mod distinct;
mod error;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod estimate;
mod explain;
mod judge;
mod list;
mod place;
mod placement;
mod shard;
mod square;
mod symmetric;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod testkit;

pub use board::{Board, Cell};
pub use check::{check, Attack};
pub use complete::{complete, complete_with, count_completions, count_completions_with};
pub use count::{count, count_plainly, sum_plainly, Counter, Kernel, Progress, Unit, Work};
pub use distinct::{count_distinct, count_symmetric, distinct_from_total, Symmetric};
pub use error::Error;
pub use explain::{explain, Explanation};
pub use judge::judge;
pub use list::{list, Placements};
pub use place::place;
pub use placement::Placement;
pub use shard::Shard;
pub use square::Square;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
