//! One colour's counts, by the column sets of its two classes.
//!
//! A *lane* is one `a` with one column set of the sliced class, and a *strip* is 16 lanes. A tally
//! has a row for each column set of the probes.

use std::collections::BTreeMap;

use super::memory::{self, OutOfMemory};

pub(crate) const LANES: usize = 16;

/// The counts of one strip in one row.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Cells(pub(crate) [u16; LANES]);

/// What the lanes of a strip stand for. Padding has weight 0.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Strip {
    /// Indices of column sets, which are rows in the other colour's tally.
    pub(crate) columns: [u16; LANES],
    pub(crate) weights: [u16; LANES],
}

#[derive(Debug, Default)]
pub(crate) struct Tally {
    /// Strip by strip, then row by row.
    pub(crate) cells: Vec<Cells>,
    pub(crate) rows: usize,
    /// How often each cell, by its [`Tally::index`], has wrapped round.
    carries: BTreeMap<usize, u64>,
}

impl Tally {
    /// Makes room for the counts and zeroes those from `first_row` on; no others are read.
    pub(crate) fn reset(
        &mut self,
        strips: usize,
        rows: usize,
        first_row: usize,
    ) -> Result<(), OutOfMemory> {
        memory::grow(&mut self.cells, strips * rows)?;
        self.rows = rows;
        self.carries.clear();
        for strip in self.cells.chunks_exact_mut(rows).take(strips) {
            strip[first_row..].fill(Cells::default());
        }
        Ok(())
    }

    /// A cell's number. It is the sum of that of its lane in row 0 and that of its row in lane 0.
    #[inline(always)]
    pub(crate) fn index(rows: usize, row: usize, lane: usize) -> usize {
        (lane / LANES * rows + row) * LANES + lane % LANES
    }

    /// Adds one to each cell, by its [`Tally::index`].
    pub(crate) fn increment(&mut self, indices: &[u32]) {
        #[cold]
        fn carry(carries: &mut BTreeMap<usize, u64>, index: usize) {
            *carries.entry(index).or_default() += 1;
        }
        let cells = &mut self.cells[..];
        for &index in indices {
            let index = index as usize;
            let cell = &mut cells[index / LANES].0[index % LANES];
            *cell = cell.wrapping_add(1);
            if *cell == 0 {
                carry(&mut self.carries, index);
            }
        }
    }

    pub(crate) fn has_carries(&self) -> bool {
        !self.carries.is_empty()
    }

    #[inline(always)]
    pub(crate) fn strip(&self, strip: usize) -> &[Cells] {
        &self.cells[strip * self.rows..][..self.rows]
    }

    pub(crate) fn count(&self, row: usize, lane: usize) -> u128 {
        let index = Self::index(self.rows, row, lane);
        let carries = self.carries.get(&index).copied().unwrap_or(0);
        u128::from(carries) << u16::BITS | u128::from(self.cells[index / LANES].0[index % LANES])
    }
}
