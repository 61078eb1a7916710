//! The line equations, solved once and for all.
//!
//! Eight equal sums leave three degrees of freedom. Every solution is
//!
//! ```text
//! c+a     c-a-b   c+b
//! c-a+b   c       c+a-b
//! c-b     c+a+b   c-a
//! ```
//!
//! Place each cell at the *point* given by its multiples of `a` and `b`. A magic square is then a
//! plane over those nine points, and three cells whose points are not in a row fix it.

use crate::grid::{Cell, Values};

#[rustfmt::skip]
const POINTS: [(i64, i64); 9] = [
    ( 1,  0), (-1, -1), ( 0,  1),
    (-1,  1), ( 0,  0), ( 1, -1),
    ( 0, -1), ( 1,  1), (-1,  0),
];

/// Twice the signed area of the triangle on three cells' points: 0 if they are in a row.
pub(crate) fn area(cells: [Cell; 3]) -> i64 {
    let [p, q, r] = cells.map(|cell| POINTS[cell as usize]);
    (q.0 - p.0) * (r.1 - p.1) - (q.1 - p.1) * (r.0 - p.0)
}

/// The magic square with these three values, of whatever sign, by Cramer's rule.
///
/// `None` if the cells do not fix a square, or if it has a fraction.
pub(crate) fn through(clues: [(Cell, i64); 3]) -> Option<Values> {
    let area = area(clues.map(|(cell, _)| cell));
    let divide = |value: i64| (value.checked_rem(area)? == 0).then(|| value / area);
    let [p, q, r] = clues.map(|(cell, _)| POINTS[cell as usize]);
    let [at_p, at_q, at_r] = clues.map(|(_, value)| value);
    let (rise_to_q, rise_to_r) = (at_q - at_p, at_r - at_p);
    let a = divide(rise_to_q * (r.1 - p.1) - rise_to_r * (q.1 - p.1))?;
    let b = divide(rise_to_r * (q.0 - p.0) - rise_to_q * (r.0 - p.0))?;
    Some(POINTS.map(|point| at_p + a * (point.0 - p.0) + b * (point.1 - p.1)))
}
