//! The placements of one class on given rows, grouped by the columns they use.
//!
//! Rows are added one at a time. The placements on a column set are those on each set with one
//! column fewer, plus a queen in that column, so they come out grouped and without backtracking.
//! Mirror images are listed like the rest, as listing takes too little time to repay deriving them.

use std::ops::Range;

use super::memory::{self, OutOfMemory};
use crate::bits::{first, members};
use crate::count::units::layer::{Colour, Layer, Side, MAX_SIZE};
use crate::count::units::lines::{LineSet, Lines};

/// About so many placements are listed in one go. A whole class can have hundreds of millions.
pub(crate) const LISTED_AT_ONCE: f64 = 2e6;

/// Queens of one class that do not attack each other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Partial {
    /// A bit for each diagonal that holds a queen, numbered by [`Class::diagonals`].
    pub(crate) diagonals: u64,
    /// A nibble for each of the class's rows: the index of its queen's column.
    pub(crate) columns: u64,
}

/// The squares of one class on some rows.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    pub(crate) n: usize,
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Lines,
}

/// Lists of placements, kept from one use to the next for their memory.
#[derive(Default)]
pub(crate) struct Lists {
    /// By their number of queens, which stand on the last rows of `class`.
    partials: [Vec<Partial>; MAX_SIZE.div_ceil(2) + 1],
    class: Option<Class>,
    /// Where each column set's list is, by the set's bits.
    spans: Vec<Range<usize>>,
    /// By their size, the column sets that were first wanted and all their subsets.
    sets: Vec<Vec<u16>>,
}

impl Class {
    /// `white_rows` is `a` for the sliced side and `b` for the probes.
    pub(crate) fn new(layer: &Layer, colour: Colour, side: Side, white_rows: LineSet) -> Self {
        Self {
            n: layer.n,
            rows: colour.share(white_rows).lines().collect(),
            columns: layer.columns(colour, side)[0].among,
        }
    }

    /// A square's two diagonals. A colour has at most `n` each way, numbered 0 to `2n`.
    pub(crate) fn diagonals(&self, row: usize, column_index: usize) -> [usize; 2] {
        let column = self.columns.line(column_index);
        [(row + column) / 2, self.n + (row + self.n - 1 - column) / 2]
    }

    /// The columns, as bits by index, whose squares in `row` lie on none of the diagonals `taken`.
    pub(crate) fn free_columns(&self, row: usize, taken: u64) -> u64 {
        // From column to column, one diagonal's number goes up and the other's down.
        let [rising, falling] = self.diagonals(row, 0);
        !(taken >> rising | taken.reverse_bits() >> (63 - falling)) & first(self.columns.count())
    }

    /// How many column sets to list in one go.
    pub(crate) fn sets_at_once(&self) -> usize {
        let queens = self.rows.len();
        (LISTED_AT_ONCE / arrangements(self.n, queens, queens)).ceil() as usize
    }

    /// On how many last rows, short of all, `other` has the same placements.
    fn shared_rows(&self, other: &Self) -> usize {
        let shape = |class: &Self| (class.n, class.columns, class.rows.len());
        let rows = self.rows.iter().zip(&other.rows).skip(1).rev();
        rows.take_while(|(one, another)| shape(self) == shape(other) && one == another)
            .count()
    }

    /// What a queen adds to a placement.
    fn queen(&self, row_index: usize, column_index: usize) -> Partial {
        let [rising, falling] = self.diagonals(self.rows[row_index], column_index);
        Partial {
            diagonals: 1 << rising | 1 << falling,
            columns: (column_index as u64) << (4 * row_index),
        }
    }
}

impl Lists {
    /// Lists the placements on each of the column sets `wanted`. The first row is added last, so
    /// each list is sorted by the first row's queen, then by the second's, and so on.
    pub(crate) fn build(
        &mut self,
        class: &Class,
        colour: Colour,
        wanted: &[LineSet],
    ) -> Result<Vec<&[Partial]>, OutOfMemory> {
        let columns = class.columns.count();
        let wanted: Vec<u16> = wanted.iter().map(|&set| colour.share(set).bits).collect();
        let listed = self.sets.get(class.rows.len());
        if !listed.is_some_and(|listed| listed.starts_with(&wanted)) {
            self.sets = subsets(&wanted, class.rows.len());
            self.class = None;
        }
        memory::grow(&mut self.spans, 1 << columns)?;
        memory::grow(&mut self.partials[0], 1)?;
        self.spans[0] = 0..1;
        // Consecutive row sets mostly differ in their first rows only.
        let kept = self.class.take().map_or(0, |last| last.shared_rows(class));
        for depth in kept..class.rows.len() {
            let row_index = class.rows.len() - 1 - depth;
            let mut queens = [Partial::default(); 16];
            for (column, queen) in queens[..columns].iter_mut().enumerate() {
                *queen = class.queen(row_index, column);
            }
            let sets = if row_index == 0 {
                &wanted
            } else {
                &self.sets[depth + 1]
            };
            let (before, after) = self.partials.split_at_mut(depth + 1);
            let (before, partials) = (&before[depth][..], &mut after[0]);
            let (spans, mut end) = (&mut self.spans[..], 0);
            for &set in sets {
                let start = end;
                for column in members(set.into()) {
                    let shorter = &before[spans[usize::from(set ^ 1 << column)].clone()];
                    memory::grow(partials, end + shorter.len())?;
                    end += extend(shorter, queens[column], &mut partials[end..]);
                }
                spans[usize::from(set)] = start..end;
            }
        }
        self.class = Some(class.clone());
        let partials = &self.partials[class.rows.len()];
        let list = |&set: &u16| &partials[self.spans[usize::from(set)].clone()];
        Ok(wanted.iter().map(list).collect())
    }
}

/// About how many ways there are to stand `queens` in peace on their rows of a class, in any of
/// so many `columns`.
pub(crate) fn arrangements(n: usize, columns: usize, queens: usize) -> f64 {
    let lines = (n as f64 / 2.0).max(4.0);
    // The chance that two queens attack. It is a little higher among queens already at peace.
    let attack = 2.0 * (2.0 * lines - 1.0) / (3.0 * lines * (lines - 1.0));
    let choices = |earlier: usize| {
        let attack = attack * (1.0 + 0.25 * attack * (earlier as f64 - 1.0));
        (columns - earlier) as f64 * (1.0 - attack).powi(earlier as i32)
    };
    (0..queens).map(choices).product()
}

/// The subsets of `sets`, which have `size` members, by their sizes. `sets` come last.
fn subsets(sets: &[u16], size: usize) -> Vec<Vec<u16>> {
    let mut by_size = vec![sets.to_vec()];
    for _ in 0..size {
        let shortened = |&set: &u16| members(set.into()).map(move |column| set ^ 1 << column);
        let mut smaller: Vec<_> = by_size[0].iter().flat_map(shortened).collect();
        smaller.sort_unstable();
        smaller.dedup();
        by_size.insert(0, smaller);
    }
    by_size
}

/// Adds `queen` to each placement that does not attack it, and returns how many those are.
fn extend(shorter: &[Partial], queen: Partial, out: &mut [Partial]) -> usize {
    let mut kept = 0;
    for partial in shorter {
        // Writing regardless avoids a branch that no predictor could learn.
        out[kept] = Partial {
            diagonals: partial.diagonals | queen.diagonals,
            columns: partial.columns | queen.columns,
        };
        kept += usize::from(partial.diagonals & queen.diagonals == 0);
    }
    kept
}
