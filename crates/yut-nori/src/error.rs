//! Why a text could not be answered.

use std::fmt;

/// Why a text could not be answered. Every well-formed game has an answer.
///
/// ```
/// let error = yut_nori::judge("1 2 3 6").unwrap_err();
/// assert_eq!(
///     error.to_string(),
///     "line 1, column 7: throw 4 must be between 1 and 5, found 6"
/// );
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The text is not ten throws.
    Input(judge_io::Error),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

impl From<judge_io::Error> for Error {
    fn from(error: judge_io::Error) -> Self {
        Self::Input(error)
    }
}
