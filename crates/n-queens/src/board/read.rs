//! A board's two text forms: a list of columns, and a grid.

use std::str::FromStr;

use judge_io::{Error, Reader, Symbol};

use super::{Board, Cell};
use crate::Square;

impl Board {
    /// Reads either n and then n columns, counted from 1 with 0 for an empty row, or a square
    /// grid of `.` (free), `*` (blocked) and `Q` (placed). A grid may have n before it.
    ///
    /// # Errors
    ///
    /// A value is missing or out of range, a character is unknown, or the grid is not square or
    /// is larger than [`MAX_SIZE`](Self::MAX_SIZE).
    pub fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let Some(start) = reader.peek()? else {
            let message = "expected n or a grid of '.', '*' and 'Q', found the end of the input";
            return Err(Error::invalid(reader.position(), message));
        };
        if !starts_number(start) {
            return read_grid(reader, None);
        }
        let n = reader.value("n", 0..=Self::MAX_SIZE)?;
        if n > 0 && reader.peek()?.and_then(cell).is_some() {
            return read_grid(reader, Some(n));
        }
        let mut board = Self::empty(n);
        for row in 0..n {
            let column = reader.value(format_args!("the column of row {}", row + 1), 0..=n)?;
            if column > 0 {
                board.put(Square::new(row, column - 1), Cell::Queen);
            }
        }
        Ok(board)
    }
}

impl FromStr for Board {
    type Err = crate::Error;

    fn from_str(text: &str) -> Result<Self, crate::Error> {
        Ok(judge_io::parse(text, Self::read)?)
    }
}

fn starts_number(character: char) -> bool {
    character.is_numeric() || matches!(character, '+' | '-')
}

fn cell(character: char) -> Option<Cell> {
    let cells = [Cell::Free, Cell::Blocked, Cell::Queen];
    cells.into_iter().find(|cell| cell.symbol() == character)
}

/// Without a `stated` size, the first row's length is the size.
fn read_grid(reader: &mut Reader<'_>, stated: Option<usize>) -> Result<Board, Error> {
    let first = reader.symbols()?.unwrap_or_default();
    let mut cells = row_cells(&first, 1)?;
    let n = stated.unwrap_or(first.len());
    if let Some(extra) = first.get(Board::MAX_SIZE) {
        let (greatest, found) = (Board::MAX_SIZE, first.len());
        let message = format!("row 1 must have at most {greatest} squares, found {found}");
        return Err(Error::invalid(extra.position, message));
    }
    check_length(reader, &first, 1, n)?;
    for row in 2..=n {
        let Some(symbols) = reader.symbols()? else {
            let message = format!("expected row {row} of {n}, found the end of the input");
            return Err(Error::invalid(reader.position(), message));
        };
        cells.extend(row_cells(&symbols, row)?);
        check_length(reader, &symbols, row, n)?;
    }
    Ok(Board { n, cells })
}

fn row_cells(symbols: &[Symbol], row: usize) -> Result<Vec<Cell>, Error> {
    let read = |symbol: &Symbol| {
        cell(symbol.character).ok_or_else(|| {
            let found = symbol.character;
            let message = format!("a square of row {row} must be '.', '*' or 'Q', found {found:?}");
            Error::invalid(symbol.position, message)
        })
    };
    symbols.iter().map(read).collect()
}

fn check_length(
    reader: &Reader<'_>,
    symbols: &[Symbol],
    row: usize,
    n: usize,
) -> Result<(), Error> {
    let found = symbols.len();
    if found == n {
        return Ok(());
    }
    let position = symbols
        .get(n)
        .map_or(reader.position(), |extra| extra.position);
    let plural = if n == 1 { "" } else { "s" };
    let message = format!("row {row} must have {n} square{plural}, found {found}");
    Err(Error::invalid(position, message))
}
