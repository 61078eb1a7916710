//! One colour's counts for a band: a cell for each slot and each column set of the probes.
//!
//! A *slot* is one `a` with one column set of the sliced class. A *strip* is the cells of all slots
//! for 32 column sets of the probes, and lies together in memory.
//!
//! On an even board up to a quarter of the cells are mirror images of others. They are filled all
//! the same: many mirror images have no weight, so whole slots and column sets spare only a tenth.

use std::ops::Range;

use super::memory::{self, OutOfMemory};
use crate::count::kernels::simd::{Cells, Simd, STRIP};

/// A cell stops here, and is then counted afresh by the product.
pub(crate) const FULL: u16 = u16::MAX;

/// A hit's tag has four more bits beside the number of a cell.
pub(crate) const MOST_CELLS: usize = 1 << 28;

#[derive(Default)]
pub(crate) struct Tally {
    cells: Vec<Cells>,
    slots: usize,
    /// The column sets that it holds. They start with a strip.
    pub(crate) sets: Range<usize>,
    /// The numbers of cells that are yet to go up by one.
    queue: Vec<u32>,
}

impl Tally {
    pub(crate) fn reset(&mut self, slots: usize, sets: Range<usize>) -> Result<(), OutOfMemory> {
        let len = sets.len().div_ceil(STRIP) * slots;
        assert!(len * STRIP <= MOST_CELLS, "the plan keeps bands small");
        (self.slots, self.sets) = (slots, sets);
        self.cells.clear();
        memory::grow(&mut self.cells, len)
    }

    pub(crate) fn strip_bytes(&self) -> usize {
        self.slots * std::mem::size_of::<Cells>()
    }

    /// The strip that has this column set.
    #[inline(always)]
    pub(crate) fn strip(&mut self, set: usize) -> &mut [Cells] {
        let first = self.first_of_strip(set);
        &mut self.cells[first..][..self.slots]
    }

    /// The number of a column set's cell in slot 0.
    #[inline(always)]
    pub(crate) fn offset(&self, set: usize) -> u32 {
        (self.first_of_strip(set) * STRIP + set % STRIP) as u32
    }

    /// The number of a cell, from its slot and the [`offset`](Self::offset) of its column set.
    #[inline(always)]
    pub(crate) fn cell(slot: u32, offset: u32) -> u32 {
        slot * STRIP as u32 + offset
    }

    pub(crate) fn add(&mut self, number: u32, count: u16) {
        let cell = &mut Cells::flatten(&mut self.cells)[number as usize];
        *cell = cell.saturating_add(count);
    }

    /// Has each of these cells go up by one. They wait for [`settle`](Self::settle), which leaves
    /// time to prefetch them: a sparse tally is larger than the L2 cache.
    #[inline(always)]
    pub(crate) fn queue(&mut self, simd: impl Simd, numbers: impl Iterator<Item = u32>) {
        let first = self.cells.as_ptr().cast::<u16>();
        let fetch = |number: u32| {
            simd.prefetch(first.wrapping_add(number as usize));
            number
        };
        self.queue.extend(numbers.map(fetch));
    }

    pub(crate) fn settle(&mut self) {
        let cells = Cells::flatten(&mut self.cells);
        for number in self.queue.drain(..) {
            cells[number as usize] = cells[number as usize].saturating_add(1);
        }
    }

    /// The cells of 32 slots, in the strip that has this column set.
    #[inline(always)]
    pub(crate) fn square(&self, first_slot: usize, set: usize) -> &[Cells; STRIP] {
        let cells = self.cells[self.first_of_strip(set) + first_slot..].first_chunk();
        cells.expect("each `a` has a multiple of 32 slots")
    }

    #[inline(always)]
    fn first_of_strip(&self, set: usize) -> usize {
        (set - self.sets.start) / STRIP * self.slots
    }
}
