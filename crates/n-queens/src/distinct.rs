//! Counting up to rotation and reflection, by Burnside's lemma.

use crate::symmetric::{half_turn, quarter_turn};
use crate::{count, Counter, Error};

/// How many placements of `n` queens there are, when turned and mirrored ones count as the same.
///
/// # Errors
///
/// Those of [`count`](count()).
///
/// ```
/// assert_eq!(n_queens::count_distinct(8)?, 12);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count_distinct(n: usize) -> Result<u128, Error> {
    distinct_from_total(n, count(n)?)
}

/// The same as [`count_distinct`], for a caller who already has the `total` of all placements.
///
/// It counts only the symmetric placements, which takes a small part of the total's time.
///
/// # Errors
///
/// [`Error::TooLarge`] above [`Counter::MAX_SIZE`].
///
/// ```
/// assert_eq!(n_queens::distinct_from_total(8, 92)?, 12);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn distinct_from_total(n: usize, total: u128) -> Result<u128, Error> {
    Error::check_size(n, Counter::MAX_SIZE)?;
    // Only on these boards is a placement its own mirror image.
    if n <= 1 {
        return Ok(total);
    }
    Ok(total.saturating_add(half_turn(n) + 2 * quarter_turn(n)) / 8)
}
