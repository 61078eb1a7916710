//! The search that a learner would write, row by row.

use std::fmt::{self, Display};

use crate::error::Error;
use crate::list::list;
use crate::placement::Placement;

/// Baekjoon's limit. Each further size has some six times as many partial placements to visit.
const LARGEST_EXPLAINED: usize = 14;

/// Runs plain backtracking on an n×n board, and lays out how much of it each row takes.
///
/// # Errors
///
/// [`Error::TooLarge`] above n = 14, since it visits every partial placement.
///
/// ```
/// let text = n_queens::explain(8)?.to_string();
/// assert!(text.starts_with("The first placement is 1 5 8 6 3 7 2 4:"));
/// assert!(text.ends_with("Placements: 92"));
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn explain(n: usize) -> Result<Explanation, Error> {
    Error::check_size(n, LARGEST_EXPLAINED)?;
    let mut survivors = vec![0; n + 1];
    visit(&mut survivors, (1 << n) - 1, 0, 0);
    let first = list(n)?.next();
    Ok(Explanation { first, survivors })
}

/// The first placement, and the size of the search in each row. Made by [`explain`].
///
/// The text is for people and may change; programs should call [`count`](crate::count()).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Explanation {
    first: Option<Placement>,
    /// The partial placements by number of queens, from the one placement of none.
    survivors: Vec<usize>,
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (survivors, n) = (&self.survivors, self.survivors.len() - 1);
        if n == 0 {
            return f
                .write_str("There is nothing to place, and one way to do that.\n\nPlacements: 1");
        }
        match &self.first {
            Some(first) => writeln!(f, "The first placement is {first}:\n\n{}", first.draw())?,
            None => writeln!(f, "There is no placement to draw.")?,
        }
        writeln!(
            f,
            "\nEach partial placement tries every square of the next row.\n\
             It survives on those that no queen above attacks.\n"
        )?;
        writeln!(f, "row  squares tried  survivors")?;
        for row in 1..=n {
            let tried = survivors[row - 1] * n;
            writeln!(f, "{row:>3}  {tried:>13}  {:>9}", survivors[row])?;
        }
        let tried = survivors[..n].iter().sum::<usize>() * n;
        let survived: usize = survivors[1..].iter().sum();
        writeln!(f, "all  {tried:>13}  {survived:>9}")?;
        write!(f, "\nPlacements: {}", survivors[n])
    }
}

/// Counts a partial placement and all that extend it. The sets are columns of its next row: those
/// with no queen, and those attacked along each diagonal.
fn visit(survivors: &mut [usize], free: u32, leftward: u32, rightward: u32) {
    survivors[0] += 1;
    let mut safe = free & !(leftward | rightward);
    while safe != 0 {
        let queen = 1 << safe.trailing_zeros();
        safe ^= queen;
        let (leftward, rightward) = ((leftward | queen) >> 1, (rightward | queen) << 1);
        visit(&mut survivors[1..], free ^ queen, leftward, rightward);
    }
}
