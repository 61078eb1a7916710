//! The usual solutions, with each of their tests for a blank in one place, where it can go wrong.

use super::flawed::total;
use super::{Grid, LINES};

/// Places in [`LINES`].
const THROUGH_CENTRE: [usize; 4] = [6, 4, 7, 1];
const DIAGONALS: [usize; 2] = [6, 7];

/// How a solution finds the line sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// From the first complete line, or else as half the total.
    CompleteLine,
    /// As half the total if a diagonal is erased, or else from the first complete line.
    ErasedDiagonal,
    /// From the centre or two opposite cells, or else from the total.
    OppositeCells,
    /// The same, and it fills in the centre at once.
    Centre,
}

/// Each method with the lines that it then fills, in order. Fewer visits leave less room for a
/// later one to make up for a slip.
#[rustfmt::skip]
pub(super) const RECIPES: [(Method, &[usize]); 9] = [
    (Method::CompleteLine,   &[0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]),
    (Method::CompleteLine,   &[0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5]),
    (Method::CompleteLine,   &[0, 1, 2, 3, 4, 5]),
    (Method::CompleteLine,   &[3, 4, 5, 0, 1, 2]),
    (Method::ErasedDiagonal, &[0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5]),
    (Method::OppositeCells,  &[0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]),
    (Method::Centre,         &[0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7]),
    (Method::Centre,         &[6, 4, 7, 1, 0, 2]),
    (Method::Centre,         &[6, 4, 7, 1, 3, 5]),
];

/// A solution that is right until a mask is set.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    method: Method,
    visits: &'static [usize],
    /// The tests that take a 1 for a blank while it finds the sum. Bit `3 * line + place` is for
    /// that cell of that line.
    pub(super) in_sum: u32,
    /// The same while it fills lines.
    pub(super) in_filling: u32,
}

impl Recipe {
    pub(super) fn sound((method, visits): (Method, &'static [usize])) -> Self {
        Self {
            method,
            visits,
            in_sum: 0,
            in_filling: 0,
        }
    }

    /// What it prints for a puzzle.
    pub(super) fn answer(&self, mut grid: Grid) -> Grid {
        let sum = self.line_sum(&grid);
        if self.method == Method::Centre {
            grid[4] = sum / 3;
        }
        for &line in self.visits {
            let blanks = blanks(&grid, line, self.in_filling);
            let mut places = (0..3).filter(|&place| blanks[place]);
            if let (Some(place), None) = (places.next(), places.next()) {
                grid[LINES[line][place]] += sum - total(&grid, LINES[line]);
            }
        }
        grid
    }

    fn line_sum(&self, grid: &Grid) -> i64 {
        let blanks = |line| blanks(grid, line, self.in_sum);
        let complete = (0..LINES.len()).find(|&line| blanks(line) == [false; 3]);
        let complete = complete.map(|line| total(grid, LINES[line]));
        let half = grid.iter().sum::<i64>() / 2;
        match self.method {
            Method::CompleteLine => complete.unwrap_or(half),
            Method::ErasedDiagonal if DIAGONALS.map(blanks).contains(&[true; 3]) => half,
            Method::ErasedDiagonal => complete.unwrap_or(0),
            Method::OppositeCells | Method::Centre if !blanks(THROUGH_CENTRE[0])[1] => 3 * grid[4],
            Method::OppositeCells | Method::Centre => {
                let has_ends = |&line: &usize| matches!(blanks(line), [false, _, false]);
                let line = THROUGH_CENTRE.into_iter().find(has_ends);
                let ends = line.map(|line| grid[LINES[line][0]] + grid[LINES[line][2]]);
                3 * ends.map_or(half / 3, |ends| ends / 2)
            }
        }
    }
}

/// Which of a line's cells are taken for blanks.
fn blanks(grid: &Grid, line: usize, wrong_tests: u32) -> [bool; 3] {
    let largest_blank = |place| i64::from(wrong_tests >> (3 * line + place) & 1);
    [0, 1, 2].map(|place| (0..=largest_blank(place)).contains(&grid[LINES[line][place]]))
}
