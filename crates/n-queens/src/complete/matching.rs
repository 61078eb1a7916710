//! The pigeonhole test.
//!
//! Twenty rows whose candidates lie in nineteen columns cannot all have queens, yet backtracking
//! tries nearly every order of them first. A bipartite matching sees it at once: each open row
//! needs a column of its own, and each open line a diagonal of its own in both directions.

use super::candidates::{falling, rising, Candidates, Line};
use crate::{bits, Square};

/// False only for a board that has no completion.
pub(super) fn has_room(candidates: &Candidates) -> bool {
    let rows: Vec<Line> = bits::members(candidates.open_rows())
        .map(Line::row)
        .collect();
    let open_columns = rows
        .iter()
        .fold(0, |all, &row| all | candidates.places(row));
    let columns: Vec<Line> = bits::members(open_columns).map(Line::column).collect();
    let matched = |lines: &[Line], hole: fn(Square) -> usize| {
        let holes = |&line: &Line| {
            let squares = candidates.squares(line);
            squares.fold(0, |holes, square| holes | 1 << hole(square))
        };
        each_gets_a_hole(&lines.iter().map(holes).collect::<Vec<u128>>())
    };
    matched(&rows, |square| square.column)
        && [falling, rising]
            .into_iter()
            .all(|diagonal| matched(&rows, diagonal) && matched(&columns, diagonal))
}

/// Whether every pigeon can have to itself one of the holes that it `wants`.
fn each_gets_a_hole(wants: &[u128]) -> bool {
    let mut occupants = [None; u128::BITS as usize];
    (0..wants.len()).all(|pigeon| settle(pigeon, wants, &mut occupants, &mut 0))
}

/// Finds `pigeon` a hole, moving others along an augmenting path.
fn settle(
    pigeon: usize,
    wants: &[u128],
    occupants: &mut [Option<usize>],
    tried: &mut u128,
) -> bool {
    while wants[pigeon] & !*tried != 0 {
        let hole = (wants[pigeon] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << hole;
        if occupants[hole].map_or(true, |other| settle(other, wants, occupants, tried)) {
            occupants[hole] = Some(pigeon);
            return true;
        }
    }
    false
}
