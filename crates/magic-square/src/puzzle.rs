//! What is given: a grid with blanks.

use std::fmt;
use std::str::FromStr;

use judge_io::Reader;

use crate::error::Error;
use crate::grid::{self, Cell, Values, BLANK};

/// A 3×3 grid with any number of blanks. It parses from, and displays as, Baekjoon's input.
///
/// ```
/// use magic_square::{Cell, Puzzle};
///
/// let puzzle = Puzzle::new([[0, 1, 6], [3, 0, 7], [4, 9, 0]])?;
/// assert_eq!(puzzle, "0 1 6\n3 0 7\n4 9 0\n".parse()?);
/// assert_eq!(puzzle.get(Cell::TopRight), Some(6));
/// assert_eq!(puzzle.get(Cell::Centre), None);
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) values: Values,
}

impl Puzzle {
    /// The largest value that may be given: 10^15. A completion's other cells may be larger.
    pub const MAX_VALUE: u64 = grid::MAX_VALUE;

    /// The puzzle with these rows, where 0 is a blank.
    ///
    /// # Errors
    ///
    /// A value is above [`MAX_VALUE`](Self::MAX_VALUE).
    pub fn new(rows: [[u64; 3]; 3]) -> Result<Self, Error> {
        Self::from_fn(|cell| match rows[cell.row()][cell.column()] {
            value @ 0..=Self::MAX_VALUE => Ok(value),
            value => Err(Error::TooLarge { cell, value }),
        })
    }

    /// Reads nine values row by row, where 0 is a blank, and leaves what follows unread.
    ///
    /// # Errors
    ///
    /// A value is missing or is not a whole number from 0 to [`MAX_VALUE`](Self::MAX_VALUE), or
    /// the reader fails.
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, judge_io::Error> {
        Self::from_fn(|cell| reader.value(format_args!("the {cell} cell"), 0..=Self::MAX_VALUE))
    }

    /// The value given for `cell`, or `None` for a blank.
    #[must_use]
    pub fn get(&self, cell: Cell) -> Option<u64> {
        let value = self.values[cell as usize];
        (value != BLANK).then_some(value.unsigned_abs())
    }

    /// This puzzle with `value` in `cell`, where 0 is a blank.
    ///
    /// # Errors
    ///
    /// Those of [`new`](Self::new).
    ///
    /// ```
    /// use magic_square::{Cell, Puzzle};
    ///
    /// let puzzle = Puzzle::try_from([[8, 1, 6], [0; 3], [0; 3]])?;
    /// let changed = puzzle.with(Cell::TopRight, 0)?.with(Cell::Centre, 5)?;
    /// assert_eq!(changed.rows(), [[8, 1, 0], [0, 5, 0], [0; 3]]);
    /// assert!(puzzle.with(Cell::Centre, u64::MAX).is_err());
    /// # Ok::<(), magic_square::Error>(())
    /// ```
    pub fn with(&self, cell: Cell, value: u64) -> Result<Self, Error> {
        let mut rows = self.rows();
        rows[cell.row()][cell.column()] = value;
        Self::new(rows)
    }

    /// The values row by row, where 0 is a blank.
    #[must_use]
    pub fn rows(&self) -> [[u64; 3]; 3] {
        grid::rows(&self.values)
    }

    fn from_fn<E>(mut checked_value: impl FnMut(Cell) -> Result<u64, E>) -> Result<Self, E> {
        let mut values = [BLANK; 9];
        for cell in Cell::ALL {
            values[cell as usize] = checked_value(cell)? as i64;
        }
        Ok(Self { values })
    }
}

impl TryFrom<[[u64; 3]; 3]> for Puzzle {
    type Error = Error;

    fn try_from(rows: [[u64; 3]; 3]) -> Result<Self, Error> {
        Self::new(rows)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(judge_io::parse(text, Self::read)?)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write_rows(f, &self.values)
    }
}
