//! The judge's question, as text.

use crate::count::{count_plainly, MAX_SIZE};
use crate::Error;

/// Reads n and gives the number of placements on a line.
///
/// It runs the portable kernel on one thread, which takes milliseconds up to the judge's n = 14.
/// For larger boards use [`count`](crate::count()).
///
/// # Errors
///
/// [`Error::Input`] unless `input` is one number from 0 to 28, and [`Error::OutOfMemory`].
///
/// ```
/// assert_eq!(n_queens::judge("8\n")?, "92\n");
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn judge(input: &str) -> Result<String, Error> {
    let n = judge_io::parse(input, |reader| reader.value("n", 0..=MAX_SIZE))?;
    Ok(format!("{}\n", count_plainly(n)?))
}
