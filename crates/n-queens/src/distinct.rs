//! Counting up to rotation and reflection, by Burnside's lemma.

use crate::symmetric::{half_turn, quarter_turn};
use crate::{count, Counter, Error};

/// How many placements of a board a turn leaves unchanged, from [`count_symmetric`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetric {
    /// Those that a turn by 180° leaves unchanged.
    pub half_turn: u128,
    /// Those that a turn by 90° leaves unchanged.
    pub quarter_turn: u128,
    /// Those that a given mirror leaves unchanged: none from n = 2 up.
    mirror: u128,
    /// n!, since a placement is an order of the columns.
    arrangements: u128,
}

impl Symmetric {
    /// The number of distinct placements, given the `total` of all. `None` proves that total wrong,
    /// and seven in eight wrong totals give it.
    pub fn distinct(self, total: u128) -> Option<u128> {
        let fixed = total.checked_add(self.fixed())?;
        let is_possible = self.half_turn <= total && total <= self.arrangements;
        (is_possible && fixed % 8 == 0).then_some(fixed / 8)
    }

    /// Summed over the seven symmetries that move the board.
    fn fixed(self) -> u128 {
        self.half_turn + 2 * self.quarter_turn + 4 * self.mirror
    }
}

/// Counts the symmetric placements of `n` queens. That takes under a second up to n = 24, and
/// about two minutes at n = 30.
///
/// # Errors
///
/// [`Error::TooLarge`] above [`Counter::MAX_SIZE`].
///
/// ```
/// let symmetric = n_queens::count_symmetric(8)?;
/// assert_eq!((symmetric.distinct(92), symmetric.distinct(96)), (Some(12), None));
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count_symmetric(n: usize) -> Result<Symmetric, Error> {
    Error::check_size(n, Counter::MAX_SIZE)?;
    Ok(Symmetric {
        half_turn: half_turn(n),
        quarter_turn: quarter_turn(n),
        mirror: u128::from(n <= 1),
        arrangements: (1..=n as u128).product(),
    })
}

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
/// [`Error::TooLarge`] above [`Counter::MAX_SIZE`], and [`Error::WrongTotal`] where
/// [`Symmetric::distinct`] proves `total` wrong.
///
/// ```
/// use n_queens::{distinct_from_total, Error};
///
/// assert_eq!(distinct_from_total(8, 92)?, 12);
/// assert!(matches!(distinct_from_total(8, 96), Err(Error::WrongTotal { .. })));
/// # Ok::<(), Error>(())
/// ```
pub fn distinct_from_total(n: usize, total: u128) -> Result<u128, Error> {
    let distinct = count_symmetric(n)?.distinct(total);
    distinct.ok_or(Error::WrongTotal { n, total })
}
