//! Baekjoon's text in, Baekjoon's text out.

use crate::error::Error;
use crate::solve::solve;

/// Answers Baekjoon's input, a grid with 0 for each blank, with the completed square.
///
/// # Errors
///
/// The input is not nine values within range, or it has no completion, or several.
///
/// ```
/// let output = magic_square::judge("0 12 12\n16 10 0\n8 8 14\n")?;
/// assert_eq!(output, "6 12 12\n16 10 4\n8 8 14\n");
/// # Ok::<(), magic_square::Error>(())
/// ```
pub fn judge(input: &str) -> Result<String, Error> {
    Ok(format!("{}\n", solve(&input.parse()?).into_unique()?))
}
