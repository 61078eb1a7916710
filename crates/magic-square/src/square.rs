//! The answer: a full magic square.

use std::fmt;

use crate::grid::{self, Cell, Values};

/// A magic square of positive integers. It displays as Baekjoon's output, less the last newline.
///
/// ```
/// use magic_square::{solve, Cell};
///
/// let square = solve(&"0 12 12  16 10 0  8 8 14".parse()?).into_unique()?;
/// assert_eq!(square.get(Cell::TopLeft), 6);
/// assert_eq!(square.line_sum(), 30);
/// assert_eq!(square.to_string(), "6 12 12\n16 10 4\n8 8 14");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub(crate) values: Values,
}

impl Square {
    /// The value of `cell`.
    #[must_use]
    pub fn get(&self, cell: Cell) -> u64 {
        self.values[cell as usize].unsigned_abs()
    }

    /// The values, row by row.
    #[must_use]
    pub fn rows(&self) -> [[u64; 3]; 3] {
        grid::rows(&self.values)
    }

    /// What each row, column and diagonal adds up to.
    #[must_use]
    pub fn line_sum(&self) -> u64 {
        3 * self.get(Cell::Centre)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write_rows(f, &self.values)
    }
}
