//! The wrong solvers that the test cases have to expose, with their diagnoses.

use super::backtrack::{count_with, first_attempt, middle};

#[derive(Clone, Copy)]
pub(super) struct Wrong {
    pub(super) name: &'static str,
    pub(super) count: fn(usize) -> u64,
    /// The largest board that it counts in a few hundredths of a second.
    pub(super) largest: usize,
    /// The end of the sentence "Your answers match a solver that".
    pub(super) does: &'static str,
    pub(super) mend: &'static str,
    /// A heading of the lesson.
    pub(super) section: &'static str,
}

/// The two diagonals are mirror images, so no answer tells which is missing. This one speaks for both.
const ONE_DIAGONAL: Wrong = Wrong {
    name: "one-diagonal-only",
    count: |n| count_with(n, |rows, above, below| above + rows == below),
    largest: 9,
    does: "checks only one of the two diagonals",
    mend: "Queens attack where row + column is the same, and also where row - column is.",
    section: "one-diagonal-only",
};

pub(super) const ALL: [Wrong; 7] = [
    ONE_DIAGONAL,
    Wrong {
        count: |n| count_with(n, |rows, above, below| below + rows == above),
        ..ONE_DIAGONAL
    },
    Wrong {
        name: "never-undoes",
        count: first_attempt,
        largest: 14,
        does: "never takes a queen's marks back, or never tries another column",
        mend: "After the recursive call, clear the column and both diagonals, and try the next column.",
        section: "never-undoes",
    },
    Wrong {
        name: "every-order-counted",
        count: |n| right(n) * (1..=n as u64).product::<u64>(),
        largest: 14,
        does: "counts a placement once for each order of placing its queens",
        mend: "Do not try every square for every queen. Put the first in row 1, the next in row 2.",
        section: "every-order-counted",
    },
    Wrong {
        name: "middle-column-doubled",
        count: |n| right(n) + middle(n),
        largest: 14,
        does: "mirrors the first row, and doubles the middle column of an odd board too",
        mend: "The middle column is its own mirror image. Count it once.",
        section: "middle-column",
    },
    Wrong {
        name: "middle-column-dropped",
        count: |n| right(n) - middle(n),
        largest: 14,
        does: "mirrors the first row, and leaves out the middle column of an odd board",
        mend: "Double the count of the left half, then add that of the middle column once.",
        section: "middle-column",
    },
    Wrong {
        name: "one-queen",
        count: |n| if n < 4 { 0 } else { right(n) },
        largest: 14,
        does: "finds no placement on the 1×1 board",
        mend: "A lone queen attacks nothing, so the answer is 1. Only 2 and 3 have no placement.",
        section: "one-queen",
    },
];

/// Backtracking would be too slow for a diagnosis.
fn right(n: usize) -> u64 {
    let count = crate::count(n).expect("Baekjoon's sizes can be counted");
    count.try_into().expect("their counts are small")
}
