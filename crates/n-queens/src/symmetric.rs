//! Counts the placements that a turn of the board leaves unchanged.
//!
//! Such a placement is made of whole *orbits*: a queen with its images under the turn. So the
//! search places two or four queens at a step and is half or a quarter as deep as a full one.

use crate::{bits, Square};

/// Both directions have 2n − 1 diagonals, which must fit in 64 bits.
const MAX_SIZE: usize = 32;
/// The white squares of row 0.
const WHITE: u64 = 0x5555_5555_5555_5555;

/// How many placements of `n` queens a turn by 180° leaves unchanged.
///
/// This turn keeps each square's colour. So, as in the count of all placements, the two colours
/// are searched apart and their ways are multiplied.
pub(crate) fn half_turn(n: usize) -> u128 {
    if n < 2 {
        return 1;
    }
    let search = Search::new(n, |square| {
        Square::new(n - 1 - square.row, n - 1 - square.column)
    });
    // An orbit has one line in each half of the board, so the first half names its columns.
    let half = bits::first(n / 2);
    let (mut total, mut ways) = (0, vec![0u64; 1 << (n / 2)]);
    for white_rows in 0..=half {
        ways.fill(0);
        search.fill(white_rows, WHITE, search.start, &mut |columns| {
            ways[(columns & half) as usize] += 1
        });
        search.fill(half ^ white_rows, !WHITE, search.start, &mut |columns| {
            total += u128::from(ways[(!columns & half) as usize]);
        });
    }
    2 * total
}

/// How many placements of `n` queens a turn by 90° leaves unchanged.
pub(crate) fn quarter_turn(n: usize) -> u128 {
    if n < 2 {
        return 1;
    }
    let search = Search::new(n, |square| Square::new(square.column, n - 1 - square.row));
    let mut total = 0;
    search.fill(bits::first(n / 2), u64::MAX, search.start, &mut |_| {
        total += 1
    });
    2 * total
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
    /// The middle row's queen, which has to be its own image.
    start: Taken,
}

impl Search {
    /// A search that finds one of each placement and its mirror image.
    fn new(n: usize, turn: impl Fn(Square) -> Square) -> Self {
        assert!(n <= MAX_SIZE, "the caller checks the size");
        let centre = (n % 2 == 1).then(|| Taken::by(n, Square::new(n / 2, n / 2)));
        let mut search = Self {
            n,
            orbits: [[Taken::default(); MAX_SIZE]; MAX_SIZE],
            usable: [0; MAX_SIZE],
            start: centre.unwrap_or_default(),
        };
        for (row, column) in (0..n / 2).flat_map(|row| (0..n).map(move |column| (row, column))) {
            if let Some(orbit) = orbit(n, Square::new(row, column), &turn) {
                search.orbits[row][column] = orbit;
                search.usable[row] |= 1 << column;
            }
        }
        search.usable[n / 2 - 1] &= bits::first(n / 2);
        search
    }

    /// Fills `rows` in every way, on the colour that has the columns `colour` in row 0. `found`
    /// hears the columns of each way. `taken` is symmetric, so a safe square's images are safe too.
    fn fill(&self, rows: u64, colour: u64, taken: Taken, found: &mut impl FnMut(u64)) {
        // From the middle outward, since the middle rows' diagonals are the longest.
        let Some(row) = (rows & !taken.rows).checked_ilog2() else {
            return found(taken.columns);
        };
        let (squares, row) = (colour.rotate_left(row), row as usize);
        for column in bits::members(squares & self.usable[row] & !taken.attacked(self.n, row)) {
            self.fill(rows, colour, taken.and(self.orbits[row][column]), found);
        }
    }
}

#[cfg(test)]
mod tests {
    use judge_io::testkit::sweep;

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

    /// OEIS A032522, from n = 14.
    #[test]
    fn agrees_with_the_published_half_turn_counts() {
        let published = [
            420,
            1240,
            3000,
            8152,
            18104,
            44184,
            144620,
            375664,
            1250692,
            3581240,
            11675080,
            34132592,
            115718268,
            320403024,
            1250901440,
            3600075088,
            14589438024,
        ];
        for (n, count) in (14..=sweep(22, 30)).zip(published) {
            assert_eq!(half_turn(n), count, "n = {n}");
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
