//! The judge's question, as text.

use crate::{count, Counter, Error};

/// Reads n and gives the number of placements on a line.
///
/// # Errors
///
/// [`Error::Input`] unless `input` is one number from 0 to [`Counter::MAX_SIZE`], and those of
/// [`count`](count()).
///
/// ```
/// assert_eq!(n_queens::judge("8\n")?, "92\n");
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn judge(input: &str) -> Result<String, Error> {
    let n = judge_io::parse(input, |reader| reader.value("n", 0..=Counter::MAX_SIZE))?;
    Ok(format!("{}\n", count(n)?))
}
