//! Baekjoon's text in, Baekjoon's text out.

use crate::error::Error;
use crate::game::Rule;
use crate::solve::solve;

/// Answers Baekjoon's input, ten throws, with the best score on a line.
///
/// # Errors
///
/// The input is not ten whole numbers from 1 to 5.
///
/// ```
/// assert_eq!(yut_nori::judge("5 1 2 3 4 5 5 3 2 4\n")?, "214\n");
/// # Ok::<(), yut_nori::Error>(())
/// ```
pub fn judge(input: &str) -> Result<String, Error> {
    Ok(format!("{}\n", solve(&input.parse()?, Rule::Strict)))
}
