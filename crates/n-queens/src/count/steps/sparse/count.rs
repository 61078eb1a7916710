//! Counting a colour by skipping most tests, and picking out the few compatible pairs singly.
//!
//! A block is tested only against the probes that avoid its common diagonals. The probes are
//! clustered as well, which rules out 512 of them at a time.

use std::ops::Range;

use super::cluster::{Clusters, Probe};
use super::hits::{Hits, BATCH};
use crate::bits::members;
use crate::count::kernels::processor::{vectorised, Processor};
use crate::count::kernels::simd::{Block, Simd, BLOCK_BITS};
use crate::count::steps::class::Class;
use crate::count::steps::memory::{self, OutOfMemory};
use crate::count::steps::tables::{self, Tables};
use crate::count::steps::tally::Tally;

/// Blocks of probes that meet every sliced block before the next ones start: few enough to stay in
/// the L2 cache, and to number their probes in 16 bits.
const PORTION: usize = (1 << 16) / BLOCK_BITS;

/// One thread's buffers for the sparse method.
#[derive(Default)]
pub(crate) struct Sparse {
    tables: Tables<1>,
    /// The probes to test, by their numbers in the portion.
    spared: Vec<u16>,
    /// Space for the next `spared`.
    sifted: Vec<u16>,
    hits: Option<Box<Hits>>,
    /// Whether the last block had few enough hits to repay sifting its probes.
    hits_are_rare: bool,
}

impl Sparse {
    /// Adds the pairs of `sliced` and `probes` to the tally.
    pub(crate) fn count(
        &mut self,
        processor: Processor,
        sliced: &Clusters<u32>,
        (class, probes): (&Class, &Clusters<Probe>),
        tally: &mut Tally,
    ) -> Result<(), OutOfMemory> {
        let blocks = probes.common.len();
        let portion = blocks.div_ceil(blocks.div_ceil(PORTION).max(1)).max(1);
        memory::grow(&mut self.spared, portion * BLOCK_BITS)?;
        memory::grow(&mut self.sifted, portion * BLOCK_BITS)?;
        for first in (0..blocks).step_by(portion) {
            let portion = first..blocks.min(first + portion);
            let list = &probes.tags[first * BLOCK_BITS..];
            for (block, &taken) in sliced.common.iter().enumerate() {
                let out = &mut self.spared[..];
                let len = vectorised!(processor, |simd| spare(simd, probes, &portion, taken, out));
                if len == 0 {
                    continue;
                }
                self.tables.prepare(class, 3, taken)?;
                self.tables.fill(processor, [sliced.slices.get(block)]);
                let (slots, next) = (sliced.tags_of(block), sliced.slices.some(block + 1, 1));
                vectorised!(processor, |simd| prefetch(simd, next, slots));
                // The number of tables is a constant in each copy of the loop.
                let test = match self.tables.len() {
                    3 => Self::test::<3>,
                    4 => Self::test::<4>,
                    5 => Self::test::<5>,
                    _ => Self::test::<6>,
                };
                test(self, processor, len, list, slots, tally);
            }
        }
        tally.settle();
        Ok(())
    }

    /// Tests the first `len` spared probes.
    fn test<const TABLES: usize>(
        &mut self,
        processor: Processor,
        len: usize,
        list: &[Probe],
        slots: &[u32; BLOCK_BITS],
        tally: &mut Tally,
    ) {
        let mut left = len;
        if TABLES > 4 {
            // With so many queens, the six on the middle rows seldom leave any placement.
            left = self.sift::<1, 3>(processor, left, list);
        }
        if self.hits_are_rare {
            left = self.sift::<0, TABLES>(processor, left, list);
        }
        let tables = self.tables.some::<TABLES>(0);
        let hits = &mut **self.hits.get_or_insert_with(Box::default);
        let mut all_pieces = 0;
        vectorised!(
            processor,
            |simd| for batch in self.spared[..left].chunks(BATCH) {
                let mut pieces = 0;
                for &number in batch {
                    let probe = &list[usize::from(number)];
                    let bits = tables::compatible(simd, tables, &probe.code, 0);
                    let offset = tally.offset(probe.set.into());
                    pieces = hits.record(simd, pieces, offset, simd.store(bits));
                }
                all_pieces += pieces;
                hits.add_to(simd, pieces, slots, tally);
            }
        );
        self.hits_are_rare = all_pieces < 2 * len;
    }

    /// Drops those of `len` spared probes to which some of the tables leave no placement.
    fn sift<const FIRST: usize, const TABLES: usize>(
        &mut self,
        processor: Processor,
        len: usize,
        list: &[Probe],
    ) -> usize {
        let tables = self.tables.some::<TABLES>(FIRST);
        let (numbers, out) = (&self.spared[..len], &mut self.sifted[..]);
        let len = vectorised!(processor, |simd| {
            let mut len = 0;
            for (word, numbers) in (0..).zip(numbers.chunks(64)) {
                // A word of bits needs no unpredictable branch, and no store that waits on each test.
                let mut hitting = 0u64;
                for &number in numbers.iter().rev() {
                    let code = &list[usize::from(number)].code[FIRST..];
                    let bits = tables::compatible(simd, tables, code, 0);
                    hitting = 2 * hitting + u64::from(!simd.is_zero(bits));
                }
                let out = out[len..].first_chunk_mut().expect("a place for each");
                simd.positions(hitting, 64 * word, out);
                len += hitting.count_ones() as usize;
            }
            len
        });
        for place in &mut out[..len] {
            *place = numbers[usize::from(*place)];
        }
        std::mem::swap(&mut self.spared, &mut self.sifted);
        len
    }
}

/// Lists the probes of a portion that avoid the diagonals `taken`, and returns how many.
#[inline(always)]
fn spare(
    simd: impl Simd,
    probes: &Clusters<Probe>,
    portion: &Range<usize>,
    taken: u64,
    out: &mut [u16],
) -> usize {
    let (mut len, commons) = (0, &probes.common[portion.clone()]);
    for (first, commons) in (0..).step_by(64).zip(commons.chunks(64)) {
        let mut open = 0;
        for (bit, common) in commons.iter().enumerate() {
            open |= u64::from(common & taken == 0) << bit;
        }
        for block in members(open).map(|bit| first + bit) {
            let left = probes.slices.avoiding(simd, portion.start + block, taken);
            for (word, bits) in left.0.into_iter().enumerate() {
                let out = out[len..].first_chunk_mut().expect("a place for each");
                simd.positions(bits, (block * BLOCK_BITS + word * 64) as u16, out);
                len += bits.count_ones() as usize;
            }
        }
    }
    len
}

/// A slab is larger than the L2 cache, and a block's tests leave time to fetch what comes after.
#[inline(always)]
fn prefetch(simd: impl Simd, next_slices: &[Block], slots: &[u32; BLOCK_BITS]) {
    for block in next_slices {
        simd.prefetch(block);
    }
    for line in slots.chunks_exact(16) {
        simd.prefetch(line.as_ptr());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::steps::{class::Partial, slots::Slots};
    use crate::count::units::layer::{Colour, Layer, Side};
    use crate::Kernel;

    /// Black has no queen here, so each probe is a hit.
    #[test]
    fn probes_past_a_16_bit_index_are_each_counted_once() {
        let layer = Layer::all(4).last().unwrap();
        let class = Class::new(&layer, Colour::Black, Side::Probe, layer.b[0]);
        let slots = Slots::new(&layer, Colour::Black, &layer.a);
        let (lengths, probes) = (
            [65_534u16, 3, 60_000, 9000],
            vec![Partial::default(); 65_534],
        );
        let probes = lengths.map(|len| &probes[..usize::from(len)]);
        for processor in Kernel::available().filter_map(Kernel::processor) {
            let (mut sparse, mut tally, mut lists) = <(Sparse, Tally, _)>::default();
            let sliced = Clusters::of_band(processor, &layer, &slots, &mut lists).unwrap();
            let probes = Clusters::of_probes(processor, &class, 0, &probes).unwrap();
            tally.reset(slots.len(), 0..lengths.len()).unwrap();
            let counted = sparse.count(processor, &sliced, (&class, &probes), &mut tally);
            assert!(counted.is_ok() && tally.strip(0)[0].0[..4] == lengths);
        }
    }
}
