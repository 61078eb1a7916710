//! One placement without any search.
//!
//! Queens a knight's move apart never attack each other, so two such staircases fill the board:
//! the even columns from the top, then the odd ones. They meet on a diagonal only when n leaves
//! 2 or 3 on division by 6, and moving up to three queens mends that.

use crate::{Error, Placement};

/// One placement of `n` queens, in linear time and four bytes a queen; `None` for 2 and 3.
///
/// # Errors
///
/// `n` is greater than [`Placement::MAX_SIZE`].
///
/// ```
/// assert_eq!(n_queens::place(6)?.unwrap().to_string(), "2 4 6 1 3 5");
/// assert_eq!(n_queens::place(3)?, None);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn place(n: usize) -> Result<Option<Placement>, Error> {
    Error::check_size(n, Placement::MAX_SIZE)?;
    if n == 2 || n == 3 {
        return Ok(None);
    }
    let staircase = |start: u32| (start..n as u32).step_by(2);
    let mut columns: Vec<u32> = staircase(1).chain(staircase(0)).collect();
    // Named, and shown below, by their columns counted from 1.
    let (evens, odds) = columns.split_at_mut(n / 2);
    match n % 6 {
        // 2 4 6 …, then 3 1 7 9 … 5
        2 => {
            odds.swap(0, 1);
            odds[2..].rotate_left(1);
        }
        // 4 6 8 … 2, then 5 7 9 … 1 3
        3 => {
            evens.rotate_left(1);
            odds.rotate_left(2);
        }
        _ => {}
    }
    Ok(Some(Placement { columns }))
}
