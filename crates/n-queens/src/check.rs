//! Finds two queens that attack each other, in one pass that marks the lines already taken.

use std::fmt;

use crate::{Placement, Square};

/// Two queens that share a row, a column or a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Attack {
    /// The queen that comes earlier in reading order.
    pub first: Square,
    /// The queen that comes later.
    pub second: Square,
}

/// Confirms that no queen attacks another, in time and memory linear in n.
///
/// # Errors
///
/// The topmost queen that is attacked from above, with the topmost queen that attacks it.
///
/// ```
/// let attack = n_queens::check(&"1 3 4 2".parse()?).unwrap_err();
/// assert_eq!(
///     attack.to_string(),
///     "the queens at row 2, column 3 and row 3, column 4 share a diagonal"
/// );
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn check(placement: &Placement) -> Result<(), Attack> {
    check_queens(placement.size(), placement.queens())
}

/// The same for any `queens` of an `n`×`n` board, given in reading order.
pub(crate) fn check_queens(
    n: usize,
    queens: impl Iterator<Item = Square> + Clone,
) -> Result<(), Attack> {
    // One numbering for n rows, n columns, and up to 2n diagonals each way.
    let lines = |Square { row, column }| {
        let (falling, rising) = (n + column - row, row + column);
        [row, n + column, 2 * n + falling, 4 * n + rising]
    };
    let mut taken = vec![false; 6 * n];
    for second in queens.clone() {
        let own = lines(second);
        if own.iter().any(|&line| taken[line]) {
            let attacks = |&queen: &Square| lines(queen).iter().any(|line| own.contains(line));
            let first = queens.clone().find(attacks).expect("a queen took the line");
            return Err(Attack { first, second });
        }
        own.iter().for_each(|&line| taken[line] = true);
    }
    Ok(())
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, second } = self;
        let line = if first.row == second.row {
            "row"
        } else if first.column == second.column {
            "column"
        } else {
            "diagonal"
        };
        write!(f, "the queens at {first} and {second} share a {line}")
    }
}

impl std::error::Error for Attack {}
