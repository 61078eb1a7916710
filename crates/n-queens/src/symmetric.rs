//! Counts the placements that a turn of the board leaves unchanged.
//!
//! Such a placement is made of whole *orbits*: a queen with its images under the turn. So the
//! search places two or four queens at a step and is half or a quarter as deep as a full one.

use crate::{bits, Square};

/// Both directions have 2n − 1 diagonals, which must fit in 64 bits.
const MAX_SIZE: usize = 32;

/// How many placements of `n` queens a turn by 180° leaves unchanged.
pub(crate) fn half_turn(n: usize) -> u128 {
    count_fixed(n, |square| {
        Square::new(n - 1 - square.row, n - 1 - square.column)
    })
}

/// How many placements of `n` queens a turn by 90° leaves unchanged.
pub(crate) fn quarter_turn(n: usize) -> u128 {
    count_fixed(n, |square| Square::new(square.column, n - 1 - square.row))
}

fn count_fixed(n: usize, turn: impl Fn(Square) -> Square) -> u128 {
    assert!(n <= MAX_SIZE, "the caller checks the size");
    if n < 2 {
        return 1;
    }
    let mut search = Search {
        n,
        orbits: [[Taken::default(); MAX_SIZE]; MAX_SIZE],
        usable: [0; MAX_SIZE],
    };
    for (row, column) in (0..n / 2).flat_map(|row| (0..n).map(move |column| (row, column))) {
        if let Some(orbit) = orbit(n, Square::new(row, column), &turn) {
            search.orbits[row][column] = orbit;
            search.usable[row] |= 1 << column;
        }
    }
    // A mirror pairs these placements off, so one row's queen is kept to the left half.
    search.usable[n / 2 - 1] &= bits::first(n / 2);
    // The middle row's queen has to be its own image.
    let centre = (n % 2 == 1).then(|| Taken::by(n, Square::new(n / 2, n / 2)));
    2 * search.count(centre.unwrap_or_default())
}

/// The lines that queens stand on.
#[derive(Clone, Copy, Default)]
struct Taken {
    rows: u64,
    columns: u64,
    /// Bit column − row + n − 1.
    falling: u64,
    /// Bit column + row.
    rising: u64,
}

impl Taken {
    fn by(n: usize, Square { row, column }: Square) -> Self {
        Self {
            rows: 1 << row,
            columns: 1 << column,
            falling: 1 << (column + n - 1 - row),
            rising: 1 << (column + row),
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            falling: self.falling | other.falling,
            rising: self.rising | other.rising,
        }
    }

    /// The columns of `row` that are attacked.
    fn attacked(self, n: usize, row: usize) -> u64 {
        if self.rows >> row & 1 == 1 {
            return u64::MAX;
        }
        self.columns | self.falling >> (n - 1 - row) | self.rising >> row
    }
}

/// The lines of `start` and its images; `None` if these attack each other.
fn orbit(n: usize, start: Square, turn: impl Fn(Square) -> Square) -> Option<Taken> {
    let mut taken = Taken::by(n, start);
    let mut image = turn(start);
    while image != start {
        if taken.attacked(n, image.row) >> image.column & 1 == 1 {
            return None;
        }
        taken = taken.and(Taken::by(n, image));
        image = turn(image);
    }
    Some(taken)
}

/// Tables for the upper half of the board, whose orbits fill the lower half.
struct Search {
    n: usize,
    orbits: [[Taken; MAX_SIZE]; MAX_SIZE],
    /// For each row, the columns whose orbit may be placed.
    usable: [u64; MAX_SIZE],
}

impl Search {
    /// `taken` is itself symmetric, so the images of a safe square are safe too.
    fn count(&self, taken: Taken) -> u128 {
        // From the middle outward, since the middle rows' diagonals are the longest.
        let Some(row) = (bits::first(self.n / 2) & !taken.rows).checked_ilog2() else {
            return 1;
        };
        let row = row as usize;
        bits::members(self.usable[row] & !taken.attacked(self.n, row))
            .map(|column| self.count(taken.and(self.orbits[row][column])))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::{half_turn, quarter_turn};

    #[test]
    fn agrees_with_turning_every_placement() {
        for n in 0..=13 {
            let (mut half, mut quarter) = (0, 0);
            for placement in crate::list(n).unwrap() {
                let column: Vec<usize> = placement.queens().map(|queen| queen.column).collect();
                half += u128::from((0..n).all(|row| column[n - 1 - row] == n - 1 - column[row]));
                quarter += u128::from((0..n).all(|row| column[column[row]] == n - 1 - row));
            }
            assert_eq!((half_turn(n), quarter_turn(n)), (half, quarter), "n = {n}");
        }
    }

    /// All placements (OEIS A000170) and the distinct ones (A002562) fix the symmetric ones.
    #[test]
    fn agrees_with_the_published_distinct_counts() {
        let published: [(usize, u128, u128); 7] = [
            (14, 365_596, 45_752),
            (15, 2_279_184, 285_053),
            (16, 14_772_512, 1_846_955),
            (17, 95_815_104, 11_977_939),
            (18, 666_090_624, 83_263_591),
            (19, 4_968_057_848, 621_012_754),
            (20, 39_029_188_884, 4_878_666_808),
        ];
        for (n, all, distinct) in published {
            assert_eq!(
                all + half_turn(n) + 2 * quarter_turn(n),
                8 * distinct,
                "n = {n}"
            );
        }
    }
}
