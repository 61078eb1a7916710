//! The usual solution with one thing wrong.

use super::baseline::complete;
use super::{Grid, LINES};

/// The order in which a program fills lines, as places in [`LINES`]. It is beside the point, but
/// with a wrong sum it decides what is printed.
pub(super) type Order = &'static [usize];

/// Rows first, which is the usual order; columns first; diagonals first; and no diagonals.
pub(super) const ORDERS: [Order; 4] = [
    &[0, 1, 2, 3, 4, 5, 6, 7],
    &[3, 4, 5, 0, 1, 2, 6, 7],
    &[6, 7, 0, 1, 2, 3, 4, 5],
    &[0, 1, 2, 3, 4, 5],
];

pub(super) fn no_rule_for_erased_diagonal(grid: Grid, order: Order) -> Grid {
    fill(
        grid,
        order,
        sum_of_complete_line(&grid, &LINES).unwrap_or(0),
    )
}

pub(super) fn erased_diagonal_left_blank(grid: Grid, order: Order) -> Grid {
    sum_of_complete_line(&grid, &LINES).map_or(grid, |sum| fill(grid, order, sum))
}

pub(super) fn no_rule_for_erased_anti_diagonal(grid: Grid, order: Order) -> Grid {
    match [grid[0], grid[4], grid[8]] {
        [0, 0, 0] => complete(grid),
        _ => no_rule_for_erased_diagonal(grid, order),
    }
}

pub(super) fn no_rule_for_erased_main_diagonal(grid: Grid, order: Order) -> Grid {
    match [grid[2], grid[4], grid[6]] {
        [0, 0, 0] => complete(grid),
        _ => no_rule_for_erased_diagonal(grid, order),
    }
}

pub(super) fn sum_is_largest_line(grid: Grid, order: Order) -> Grid {
    fill(grid, order, largest_line(&grid))
}

pub(super) fn sum_is_largest_line_plus_one(grid: Grid, order: Order) -> Grid {
    let guess = largest_line(&grid) + 1;
    fill(
        grid,
        order,
        sum_of_complete_line(&grid, &LINES).unwrap_or(guess),
    )
}

/// Overlooks a complete diagonal, and falls back on half the total.
pub(super) fn sum_from_rows_and_columns_only(grid: Grid, order: Order) -> Grid {
    let half = grid.iter().sum::<i64>() / 2;
    fill(
        grid,
        order,
        sum_of_complete_line(&grid, &LINES[..6]).unwrap_or(half),
    )
}

/// Visits each cell once, in reading order.
pub(super) fn single_pass(mut grid: Grid, order: Order) -> Grid {
    let sum = line_sum(&grid);
    for cell in 0..grid.len() {
        let mut rests = order
            .iter()
            .filter_map(|&line| rest_of_line(&grid, LINES[line], sum));
        if let Some((_, value)) = rests.find(|&(blank, _)| blank == cell) {
            grid[cell] = value;
        }
    }
    grid
}

/// Fills a blank from its row or column, whichever comes first, and else from the other regardless.
pub(super) fn fills_too_early(mut grid: Grid, order: Order) -> Grid {
    let sum = line_sum(&grid);
    for cell in 0..grid.len() {
        let mut lines = [cell / 3, 3 + cell % 3];
        lines.sort_by_key(|line| order.iter().position(|it| it == line));
        let [first, second] = lines.map(|line| LINES[line]);
        if grid[cell] == 0 {
            let regardless = sum - total(&grid, second);
            grid[cell] = rest_of_line(&grid, first, sum).map_or(regardless, |(_, value)| value);
        }
    }
    grid
}

/// Visits each line once: the first row, the first column, the second row and so on.
pub(super) fn fixed_order(grid: Grid, _: Order) -> Grid {
    let lines = [0, 3, 1, 4, 2, 5, 6, 7].map(|line| LINES[line]);
    fill_along(grid, &lines, line_sum(&grid))
}

pub(super) fn rows_only(grid: Grid, _: Order) -> Grid {
    fill_along(grid, &LINES[..3], line_sum(&grid))
}

pub(super) fn sum_is_always_15(grid: Grid, order: Order) -> Grid {
    fill(grid, order, 15)
}

pub(super) fn sum_in_16_bits(grid: Grid, order: Order) -> Grid {
    fill(grid, order, (line_sum(&grid) as i16).into())
}

pub(super) fn values_are_1_to_9(grid: Grid, _: Order) -> Grid {
    search_among(grid, |value, _| value <= 9)
}

pub(super) fn values_are_distinct(grid: Grid, _: Order) -> Grid {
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

pub(super) fn total(grid: &Grid, line: [usize; 3]) -> i64 {
    line.iter().map(|&cell| grid[cell]).sum()
}

fn largest_line(grid: &Grid) -> i64 {
    let sums = LINES.map(|line| total(grid, line));
    sums.into_iter().fold(0, i64::max)
}

fn line_sum(grid: &Grid) -> i64 {
    sum_of_complete_line(grid, &LINES).unwrap_or_else(|| grid.iter().sum::<i64>() / 2)
}

fn sum_of_complete_line(grid: &Grid, lines: &[[usize; 3]]) -> Option<i64> {
    let mut lines = lines.iter().map(|line| line.map(|cell| grid[cell]));
    let complete = lines.find(|values| !values.contains(&0))?;
    Some(complete.iter().sum())
}

/// Fills each line that has one blank when its turn comes, in two rounds.
fn fill(grid: Grid, order: Order, sum: i64) -> Grid {
    let lines = Vec::from_iter(order.iter().map(|&line| LINES[line]));
    fill_along(grid, &lines.repeat(2), sum)
}

fn fill_along(mut grid: Grid, lines: &[[usize; 3]], sum: i64) -> Grid {
    for &line in lines {
        if let Some((cell, value)) = rest_of_line(&grid, line, sum) {
            grid[cell] = value;
        }
    }
    grid
}

/// The line's one blank and its value.
fn rest_of_line(grid: &Grid, line: [usize; 3], sum: i64) -> Option<(usize, i64)> {
    let mut blanks = line.into_iter().filter(|&cell| grid[cell] == 0);
    match (blanks.next(), blanks.next()) {
        (Some(cell), None) => Some((cell, sum - total(grid, line))),
        _ => None,
    }
}
