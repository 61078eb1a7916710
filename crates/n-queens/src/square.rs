//! A square of the board.

use std::fmt;

/// A square, counted from 0 at the top left. Like all text of this crate, it prints from 1.
///
/// ```
/// assert_eq!(n_queens::Square::new(0, 2).to_string(), "row 1, column 3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The row, counted from 0 at the top.
    pub row: usize,
    /// The column, counted from 0 at the left.
    pub column: usize,
}

impl Square {
    /// The square at `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Widened, because an error may name a square at `usize::MAX`.
        let (row, column) = (self.row as u128 + 1, self.column as u128 + 1);
        write!(f, "row {row}, column {column}")
    }
}
