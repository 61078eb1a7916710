//! The colour split, for a reader who knows only backtracking. It shares no code with the engine.
//!
//! A diagonal has one colour, so a queen on a white square and a queen on a black square can clash
//! only by row or column. Agree which rows and columns are white's, and the colours are two small
//! puzzles apart: with `W` ways to solve one and `B` ways to solve the other, there are `W × B`
//! placements. Backtracking would walk through all `W × B`; this walks through `W + B`.

use super::units::{layer::MAX_SIZE, work::Unit};
use crate::Error;

/// Rows, columns or diagonals, one bit each. The top-left square, in row 0 and column 0, is white.
type Lines = u32;
const EVEN: Lines = 0x5555_5555;

/// The number of placements, by backtracking on each colour. One thread takes about a second at
/// n = 16, and some five times longer for each further size.
///
/// # Errors
///
/// [`Error::TooLarge`] above n = 30.
///
/// ```
/// assert_eq!(n_queens::count_plainly(10)?, 724);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count_plainly(n: usize) -> Result<u128, Error> {
    let split = Split::new(n)?;
    Ok((0..=split.all).map(|rows| split.sum(rows)).sum())
}

/// The sum of one unit of the `n`×`n` board, by the method of [`count_plainly`]. It must equal
/// what a [`Counter`](crate::Counter) reports. A unit that this board does not have gives 0.
///
/// # Errors
///
/// Those of [`count_plainly`].
pub fn sum_plainly(n: usize, unit: Unit) -> Result<u128, Error> {
    Ok(Split::new(n)?.sum(unit.white_rows()))
}

struct Split {
    n: usize,
    all: Lines,
}

impl Split {
    fn new(n: usize) -> Result<Self, Error> {
        Error::check_size(n, MAX_SIZE)?;
        let all = (1 << n) - 1;
        Ok(Self { n, all })
    }

    /// The placements whose white queens are in these rows, or in a mirror image of them.
    fn sum(&self, white_rows: Lines) -> u128 {
        let (n, all) = (self.n, self.all);
        // Even rows and even columns hold equally many queens, which forces this balance.
        let is_balanced =
            (white_rows & EVEN).count_ones() == (white_rows & !EVEN).count_ones() + n as u32 % 2;
        if !is_balanced || white_rows > all || white_rows != self.first_image(white_rows) {
            return 0;
        }
        let white_columns = |half: Lines| subsets(all & half, (white_rows & half).count_ones());
        let (odds, mut sum) = (white_columns(!EVEN), 0);
        for even in white_columns(EVEN) {
            let weight = |odd: Lines| self.weight(white_rows, even | odd);
            if odds.iter().all(|&odd| weight(odd) == 0) {
                continue;
            }
            let white = self.ways(white_rows, EVEN, even);
            let black = self.ways(all ^ white_rows, !EVEN, all & EVEN & !even);
            for &odd in &odds {
                // Each colour leaves unused the odd columns of the other.
                let whites = u128::from(white[self.index(all & !EVEN & !odd)]);
                let ways = whites * u128::from(black[self.index(odd)]);
                if ways > 0 {
                    sum += u128::from(weight(odd)) * ways;
                }
            }
        }
        let images = self.images(white_rows);
        sum * 4 / images.iter().filter(|&&rows| rows == white_rows).count() as u128
    }

    /// The ways of one colour to fill `rows` and the `even` columns, by the odd columns that they
    /// leave unused. The colour is given by the columns of its squares in row 0.
    fn ways(&self, rows: Lines, colour: Lines, even: Lines) -> Vec<u64> {
        let mut ways = vec![0; 1 << ((self.n / 2) | 1)];
        let free = even | self.all & !EVEN;
        place((rows, colour), free, 0, 0, &mut |unused| {
            ways[self.index(unused)] += 1
        });
        ways
    }

    /// A short number for a set of odd columns: its upper half moves into the gaps of the lower.
    fn index(&self, odd: Lines) -> usize {
        let half = (self.n / 2) | 1;
        (odd | odd >> half) as usize % (1 << half)
    }

    /// Swapping rows with columns pairs the placements up, so one of a pair counts for both.
    fn weight(&self, white_rows: Lines, white_columns: Lines) -> u32 {
        let (row_key, key) = (white_rows & EVEN, self.first_image(white_columns) & EVEN);
        u32::from(key >= row_key) + u32::from(key > row_key)
    }

    /// White's lines as they are and in the board's three mirror images.
    fn images(&self, lines: Lines) -> [Lines; 4] {
        let reversed = (u64::from(lines.reverse_bits()) >> (32 - self.n)) as Lines;
        // On an even board, one mirror turns white squares black.
        let swap = if self.n % 2 == 0 { self.all } else { 0 };
        [lines, reversed, lines ^ swap, reversed ^ swap]
    }

    /// The image that stands for all four: most lines, then least even lines, then least odd.
    fn first_image(&self, lines: Lines) -> Lines {
        let order = |&image: &Lines| (image.count_zeros(), image & EVEN, image & !EVEN);
        self.images(lines)
            .into_iter()
            .min_by_key(order)
            .unwrap_or(lines)
    }
}

/// Every choice of `size` of these lines.
fn subsets(lines: Lines, size: u32) -> Vec<Lines> {
    let all = std::iter::successors(Some(lines), |&set| Some(set.checked_sub(1)? & lines));
    all.filter(|set| set.count_ones() == size).collect()
}

/// Tries every way to put a queen in each of `rows`, on one colour's squares and in `free` columns.
/// `found` hears which columns each way leaves unused.
fn place(
    (rows, colour): (Lines, Lines),
    free: Lines,
    rising: u64,
    falling: u64,
    found: &mut impl FnMut(Lines),
) {
    if rows == 0 {
        return found(free);
    }
    // The rows that stand on even columns have least choice, and go first.
    let first = rows & colour;
    let row = if first == 0 { rows } else { first }.trailing_zeros();
    let attacked = (rising >> row | falling >> (31 - row)) as Lines;
    let mut safe = free & colour.rotate_left(row) & !attacked;
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        let rising = rising | u64::from(queen) << row;
        let falling = falling | u64::from(queen) << (31 - row);
        place(
            (rows ^ 1 << row, colour),
            free ^ queen,
            rising,
            falling,
            found,
        );
    }
}
