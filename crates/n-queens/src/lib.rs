//! Places n queens on an n×n board so that none attacks another.
//!
//! ```
//! let placement = n_queens::place(8)?.expect("eight queens fit");
//! assert_eq!(placement.to_string(), "2 4 6 8 3 1 7 5");
//! assert_eq!(n_queens::check(&placement), Ok(()));
//! # Ok::<(), n_queens::Error>(())
//! ```

mod bits;
mod board;
mod check;
mod complete;
mod error;
mod list;
mod place;
mod placement;
mod square;
#[cfg_attr(not(test), allow(dead_code))]
mod symmetric;

pub use board::{Board, Cell};
pub use check::{check, Attack};
pub use complete::{complete, count_completions};
pub use error::Error;
pub use list::{list, Placements};
pub use place::place;
pub use placement::Placement;
pub use square::Square;
