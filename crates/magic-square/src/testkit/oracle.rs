//! Brute force that knows only the definition: every line has the same sum.

use super::{Grid, LINES};

/// Up to two completions in positive integers whose line sum is at most `largest_sum`.
pub fn completions(grid: &Grid, largest_sum: i64) -> Vec<Grid> {
    let mut found = Vec::new();
    for sum in 3..=largest_sum {
        search(*grid, sum, &mut found);
    }
    found
}

/// Whether all eight lines have one sum.
pub fn is_magic(grid: &Grid) -> bool {
    let sum = |line: [usize; 3]| line.iter().map(|&cell| grid[cell]).sum::<i64>();
    LINES.into_iter().all(|line| sum(line) == sum(LINES[0]))
}

/// Tries every value of a blank; a line with one blank leaves it only one to try.
fn search(mut grid: Grid, sum: i64, found: &mut Vec<Grid>) {
    if found.len() == 2 {
        return;
    }
    let mut choice = grid
        .iter()
        .position(|&v| v == 0)
        .map(|cell| (cell, 1..=sum));
    for line in LINES {
        let missing = sum - line.iter().map(|&cell| grid[cell]).sum::<i64>();
        let mut blanks = line.into_iter().filter(|&cell| grid[cell] == 0);
        match (blanks.next(), blanks.next()) {
            (None, _) if missing != 0 => return,
            (Some(_), _) if missing < 1 => return,
            (Some(cell), None) => choice = Some((cell, missing..=missing)),
            _ => {}
        }
    }
    let Some((cell, values)) = choice else {
        return found.push(grid);
    };
    for value in values {
        grid[cell] = value;
        search(grid, sum, found);
    }
}
