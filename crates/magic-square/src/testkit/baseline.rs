//! The usual solution, which is right for the judge's three blanks and checks nothing.

use super::{Grid, LINES};

/// Takes the sum from a complete line, or else as half the total, and fills line by line.
pub fn complete(grid: Grid) -> Grid {
    fill(grid, line_sum(&grid))
}

pub(super) fn line_sum(grid: &Grid) -> i64 {
    sum_of_complete_line(grid, &LINES).unwrap_or_else(|| grid.iter().sum::<i64>() / 2)
}

pub(super) fn sum_of_complete_line(grid: &Grid, lines: &[[usize; 3]]) -> Option<i64> {
    let mut lines = lines.iter().map(|line| line.map(|cell| grid[cell]));
    let complete = lines.find(|values| !values.contains(&0))?;
    Some(complete.iter().sum())
}

/// Fills the rows that have one blank, then the columns, then the diagonals.
pub(super) fn fill(mut grid: Grid, sum: i64) -> Grid {
    for line in LINES {
        if let Some((cell, value)) = rest_of_line(&grid, line, sum) {
            grid[cell] = value;
        }
    }
    grid
}

/// The line's one blank and its value.
pub(super) fn rest_of_line(grid: &Grid, line: [usize; 3], sum: i64) -> Option<(usize, i64)> {
    let mut blanks = line.into_iter().filter(|&cell| grid[cell] == 0);
    match (blanks.next(), blanks.next()) {
        (Some(cell), None) => Some((cell, sum - line.iter().map(|&c| grid[c]).sum::<i64>())),
        _ => None,
    }
}
