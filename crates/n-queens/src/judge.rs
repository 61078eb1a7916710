//! Baekjoon's question, as text.

use crate::count::MAX_SIZE;
use crate::Error;

/// Reads n and gives the number of placements on a line.
///
/// With the default `parallel` feature this is [`count`](crate::count()). Without it, as in a
/// bundle, boards above n = 10 go to [`count_plainly`](crate::count_plainly). That is short enough
/// to submit, and takes a few hundredths of a second at Baekjoon's n = 14.
///
/// # Errors
///
/// [`Error::Input`] unless `input` is one number from 0 to 30, and those of the count.
///
/// ```
/// assert_eq!(n_queens::judge("8\n")?, "92\n");
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn judge(input: &str) -> Result<String, Error> {
    let n = judge_io::parse(input, |reader| reader.value("n", 0..=MAX_SIZE))?;
    #[cfg(feature = "parallel")]
    let placements = crate::count::count(n)?;
    #[cfg(not(feature = "parallel"))]
    let placements = crate::count::small::count_or(n, crate::count::count_plainly)?;
    Ok(format!("{placements}\n"))
}
