//! Every placement in lexicographic order: backtracking by rows, paused at each answer.

use std::iter::FusedIterator;

use crate::{bits, Error, Placement};

/// Every placement of `n` queens in lexicographic order, each found only when asked for.
///
/// Memory is linear in `n`. The wait for the first grows exponentially: see [`place`](crate::place)
/// when any placement will do.
///
/// # Errors
///
/// `n` is greater than [`Placements::MAX_SIZE`].
///
/// ```
/// let all: Vec<String> = n_queens::list(4)?.map(|found| found.to_string()).collect();
/// assert_eq!(all, ["2 4 1 3", "3 1 4 2"]);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn list(n: usize) -> Result<Placements, Error> {
    Error::check_size(n, Placements::MAX_SIZE)?;
    let top = Row {
        untried: bits::first(n),
        columns: bits::first(n),
        ..Row::default()
    };
    Ok(Placements { n, rows: vec![top] })
}

/// The iterator that [`list`] returns.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Placements {
    n: usize,
    /// Every row but the last has its queen. Empty once the search is over.
    rows: Vec<Row>,
}

/// A row's sets of columns, given the queens above it.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    queen: u32,
    untried: u64,
    /// Without a queen so far.
    columns: u64,
    /// Attacked along a diagonal that runs down to the left.
    leftward: u64,
    /// Attacked along a diagonal that runs down to the right.
    rightward: u64,
}

impl Row {
    /// Moves the queen to its next column and gives the row below.
    fn advance(&mut self) -> Option<Row> {
        self.queen = bits::members(self.untried).next()? as u32;
        let bit = 1 << self.queen;
        self.untried ^= bit;
        let columns = self.columns ^ bit;
        let (leftward, rightward) = ((self.leftward | bit) >> 1, (self.rightward | bit) << 1);
        Some(Row {
            queen: 0,
            untried: columns & !(leftward | rightward),
            columns,
            leftward,
            rightward,
        })
    }
}

impl Placements {
    /// The largest board that is listed. Soon after it, even the first placement is a long wait.
    pub const MAX_SIZE: usize = 32;
}

impl Iterator for Placements {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        while self.rows.len() <= self.n {
            match self.rows.last_mut()?.advance() {
                Some(below) => self.rows.push(below),
                None => drop(self.rows.pop()),
            }
        }
        self.rows.pop();
        let columns = self.rows.iter().map(|row| row.queen).collect();
        Some(Placement { columns })
    }
}

impl FusedIterator for Placements {}
