//! The wrong solvers that test cases and generators have to expose, by name.

use super::baseline::{complete, fill, line_sum, rest_of_line, sum_of_complete_line};
use super::{Grid, LINES};

/// From a puzzle to what is printed for it.
pub type Solver = fn(Grid) -> Grid;

/// Each is the usual solution with one thing wrong.
pub const ALL: [(&str, Solver); 10] = [
    ("no-rule-for-erased-diagonal", no_rule_for_erased_diagonal),
    (
        "no-rule-for-erased-anti-diagonal",
        no_rule_for_erased_anti_diagonal,
    ),
    ("sum-is-largest-line-plus-one", sum_is_largest_line_plus_one),
    (
        "sum-from-rows-and-columns-only",
        sum_from_rows_and_columns_only,
    ),
    ("single-pass", single_pass),
    ("rows-only", rows_only),
    ("sum-is-always-15", |grid| fill(grid, 15)),
    ("values-are-1-to-9", values_are_1_to_9),
    ("values-are-distinct", values_are_distinct),
    ("sum-in-16-bits", |grid| {
        fill(grid, (line_sum(&grid) as i16).into())
    }),
];

fn no_rule_for_erased_diagonal(grid: Grid) -> Grid {
    fill(grid, sum_of_complete_line(&grid, &LINES).unwrap_or(0))
}

fn no_rule_for_erased_anti_diagonal(grid: Grid) -> Grid {
    match [grid[0], grid[4], grid[8]] {
        [0, 0, 0] => complete(grid),
        _ => no_rule_for_erased_diagonal(grid),
    }
}

fn sum_is_largest_line_plus_one(grid: Grid) -> Grid {
    let sums = LINES.map(|line| line.iter().map(|&cell| grid[cell]).sum::<i64>());
    let guess = sums.into_iter().fold(0, i64::max) + 1;
    fill(grid, sum_of_complete_line(&grid, &LINES).unwrap_or(guess))
}

/// Overlooks a complete diagonal, and falls back on half the total.
fn sum_from_rows_and_columns_only(grid: Grid) -> Grid {
    let half = grid.iter().sum::<i64>() / 2;
    fill(
        grid,
        sum_of_complete_line(&grid, &LINES[..6]).unwrap_or(half),
    )
}

/// Visits each cell once, in reading order.
fn single_pass(mut grid: Grid) -> Grid {
    let sum = line_sum(&grid);
    for cell in 0..grid.len() {
        let mut rests = LINES
            .iter()
            .filter_map(|&line| rest_of_line(&grid, line, sum));
        if let Some((_, value)) = rests.find(|&(blank, _)| blank == cell) {
            grid[cell] = value;
        }
    }
    grid
}

fn rows_only(mut grid: Grid) -> Grid {
    let sum = line_sum(&grid);
    for &row in &LINES[..3] {
        if let Some((cell, value)) = rest_of_line(&grid, row, sum) {
            grid[cell] = value;
        }
    }
    grid
}

fn values_are_1_to_9(grid: Grid) -> Grid {
    search_among(grid, |value, _| value <= 9)
}

fn values_are_distinct(grid: Grid) -> Grid {
    search_among(grid, |value, square| {
        square.iter().filter(|&&v| v == value).count() == 1
    })
}

/// A search that offers a blank only `allowed` values finds the one completion or nothing.
fn search_among(grid: Grid, allowed: fn(i64, &Grid) -> bool) -> Grid {
    let square = complete(grid);
    let found = (0..grid.len()).all(|cell| grid[cell] != 0 || allowed(square[cell], &square));
    if found {
        square
    } else {
        grid
    }
}
