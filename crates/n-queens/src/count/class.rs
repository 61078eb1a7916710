//! The placements of one class on given rows, grouped by the columns they use.
//!
//! Rows are added one at a time. The placements on a column set are those on each set with one
//! column fewer, plus a queen in that column, so they come out grouped and without backtracking.

use std::ops::Range;

use super::layer::{Colour, Layer, Side};
use super::lines::{LineSet, Lines};
use super::memory::{self, OutOfMemory};
use crate::bits::members;

/// Queens of one class that do not attack each other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Partial {
    /// A bit for each diagonal that holds a queen, numbered by [`Class::diagonals`].
    pub(crate) diagonals: u64,
    /// A byte for each pair of rows: `first column × columns + second column`.
    code: u64,
}

impl Partial {
    /// The bytes of the code that a class of up to `2 × BYTES` rows needs.
    pub(crate) fn code<const BYTES: usize>(self) -> [u8; BYTES] {
        std::array::from_fn(|index| self.code.to_le_bytes()[index])
    }
}

/// The squares of one class on some rows.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    n: usize,
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Lines,
}

/// Lists of placements, kept from one use to the next for their memory.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    partials: Vec<Partial>,
    shorter: Vec<Partial>,
    /// Where each column set's list is, by the set's bits.
    spans: Vec<Range<usize>>,
    sets_by_size: Vec<Vec<u16>>,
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

    /// What a queen adds to a placement, as the one at `depth` in the rows.
    fn queen(&self, depth: usize, column_index: usize) -> Partial {
        let [rising, falling] = self.diagonals(self.rows[depth], column_index);
        let opens_pair = depth % 2 == 0 && depth + 1 < self.rows.len();
        let scale = if opens_pair { self.columns.count() } else { 1 };
        Partial {
            diagonals: 1 << rising | 1 << falling,
            code: ((column_index * scale) as u64) << (depth / 2 * 8),
        }
    }
}

impl Lists {
    /// Lists the placements on each of the column sets `wanted`.
    pub(crate) fn build(
        &mut self,
        class: &Class,
        wanted: impl Iterator<Item = LineSet>,
    ) -> Result<(), OutOfMemory> {
        let columns = class.columns.count();
        if self.spans.len() != 1 << columns {
            self.spans = vec![0..0; 1 << columns];
            let sets = |size| class.columns.sets(size).map(|set| set.bits).collect();
            self.sets_by_size = (0..=columns).map(sets).collect();
        }
        let wanted: Vec<u16> = wanted.map(|set| set.bits).collect();
        memory::grow(&mut self.partials, 1)?;
        self.partials[0] = Partial::default();
        self.spans[0] = 0..1;
        for depth in 0..class.rows.len() {
            std::mem::swap(&mut self.partials, &mut self.shorter);
            let queens: Vec<_> = (0..columns)
                .map(|index| class.queen(depth, index))
                .collect();
            let is_last = depth + 1 == class.rows.len();
            let sets = if is_last {
                &wanted
            } else {
                &self.sets_by_size[depth + 1]
            };
            let mut end = 0;
            for &set in sets {
                let start = end;
                for column in members(set.into()) {
                    let shorter = &self.shorter[self.spans[usize::from(set ^ 1 << column)].clone()];
                    memory::grow(&mut self.partials, end + shorter.len())?;
                    end += extend(shorter, queens[column], &mut self.partials[end..]);
                }
                self.spans[usize::from(set)] = start..end;
            }
        }
        Ok(())
    }

    pub(crate) fn on(&self, columns: LineSet) -> &[Partial] {
        &self.partials[self.spans[usize::from(columns.bits)].clone()]
    }
}

/// Adds `queen` to each placement that does not attack it, and returns how many those are.
fn extend(shorter: &[Partial], queen: Partial, out: &mut [Partial]) -> usize {
    let mut kept = 0;
    for partial in shorter {
        // Writing regardless avoids a branch that no predictor could learn.
        out[kept] = Partial {
            diagonals: partial.diagonals | queen.diagonals,
            code: partial.code + queen.code,
        };
        kept += usize::from(partial.diagonals & queen.diagonals == 0);
    }
    kept
}
