//! Why a puzzle has no completion.

use std::fmt;

use crate::grid::{Cell, Line};

/// Why a puzzle has no completion in positive integers. It displays as a clause.
///
/// The values named may be given, or follow from those given; [`explain`](crate::explain) shows how.
///
/// ```
/// use magic_square::{solve, Cell, Contradiction, Solution};
///
/// let Solution::Impossible(why) = solve(&"1 2 4  0 0 0  0 0 0".parse()?) else {
///     panic!("a line sum is a multiple of 3");
/// };
/// assert!(matches!(why, Contradiction::Fraction { cell: Cell::Centre, .. }));
/// assert_eq!(why.to_string(), "the centre would be 7/3, which is not a whole number");
/// # Ok::<(), magic_square::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contradiction {
    /// Two lines have different sums.
    #[non_exhaustive]
    LinesDisagree {
        /// The two lines.
        lines: [Line; 2],
        /// Their sums.
        sums: [u64; 2],
    },
    /// A line's sum is not three times the centre, as every line's must be.
    #[non_exhaustive]
    LineAndCentreDisagree {
        /// The line.
        line: Line,
        /// Its sum.
        sum: u64,
        /// The centre's value.
        centre: u64,
    },
    /// A corner is not the mean of the two side cells that do not touch it, as each must be.
    #[non_exhaustive]
    CornerAndSidesDisagree {
        /// The corner, then the two side cells.
        cells: [Cell; 3],
        /// Their values.
        values: [u64; 3],
    },
    /// A cell would not be a whole number.
    #[non_exhaustive]
    Fraction {
        /// The cell.
        cell: Cell,
        /// The numerator of its value.
        numerator: u64,
        /// The denominator of its value.
        denominator: u64,
    },
    /// A cell would be zero or negative.
    #[non_exhaustive]
    BelowOne {
        /// The cell.
        cell: Cell,
        /// Its value.
        value: i64,
    },
    /// The equations leave a choice, but every choice puts one of two cells below 1.
    #[non_exhaustive]
    EitherBelowOne {
        /// The two cells.
        cells: [Cell; 2],
    },
}

impl fmt::Display for Contradiction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::LinesDisagree {
                lines: [first, second],
                sums: [one, other],
            } => write!(
                f,
                "the {first} would sum to {one} but the {second} to {other}"
            ),
            Self::LineAndCentreDisagree { line, sum, centre } => write!(
                f,
                "the {line} would sum to {sum}, which is not three times the centre, {centre}"
            ),
            Self::CornerAndSidesDisagree {
                cells: [corner, first, second],
                values: [value, one, other],
            } => write!(
                f,
                "the {corner}, {value}, must be the mean of the {first}, {one}, \
                 and the {second}, {other}"
            ),
            Self::Fraction {
                cell,
                numerator,
                denominator,
            } => write!(
                f,
                "the {cell} would be {numerator}/{denominator}, which is not a whole number"
            ),
            Self::BelowOne { cell, value } => {
                write!(f, "the {cell} would be {value}, which is below 1")
            }
            Self::EitherBelowOne {
                cells: [first, second],
            } => write!(f, "either the {first} or the {second} would be below 1"),
        }
    }
}
