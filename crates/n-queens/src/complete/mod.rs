//! Completing a board, which is NP-complete.
//!
//! A *line* is a row or a column, and each needs one queen. A *candidate* is a square that is
//! neither blocked nor attacked. The search always branches on a line with the fewest candidates,
//! so a line with one is filled at once and a line with none ends the branch.
//!
//! | Module | Job |
//! |---|---|
//! | `candidates` | The state: placing a queen and taking it back |
//! | `branch` | Which line to fill next, and how promising a square is |
//! | `matching` | Refutes boards with too few columns or diagonals for their rows, unsearched |
//! | `find` | The search for one completion |
//! | `count` | The search for all |

mod branch;
mod candidates;
mod count;
mod find;
mod matching;

use crate::{Board, Placement};
use candidates::Candidates;

/// A placement that keeps the queens of `board` and avoids its blocked squares, if there is one.
///
/// The same board gives the same placement on every run, though perhaps not in every release.
/// Queens that already attack each other give `None`; [`Board::check`] names them. The worst case
/// takes exponential time.
///
/// ```
/// let board = "*...\n..*.\n....\n...*".parse()?;
/// assert!(n_queens::complete(&board).is_some());
///
/// let board = "4  0 1 0 0".parse()?;
/// assert_eq!(n_queens::complete(&board).unwrap().to_string(), "3 1 4 2");
///
/// let corner = "4  1 0 0 0".parse()?;
/// assert_eq!(n_queens::complete(&corner), None);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn complete(board: &Board) -> Option<Placement> {
    find::find(start(board)?)
}

/// How many placements keep the queens of `board` and avoid its blocked squares.
///
/// Each one is visited, so the time is at least in proportion to the answer.
///
/// ```
/// let corner = "8  1 0 0 0 0 0 0 0".parse()?;
/// assert_eq!(n_queens::count_completions(&corner), 4);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count_completions(board: &Board) -> u128 {
    start(board).map_or(0, |mut candidates| count::count(&mut candidates))
}

/// Where a search starts, unless the board plainly has no completion.
fn start(board: &Board) -> Option<Candidates> {
    board.check().ok()?;
    Some(Candidates::new(board)).filter(matching::has_room)
}
