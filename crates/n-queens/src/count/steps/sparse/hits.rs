//! From the results of sparse tests to the tally. A *hit* is a compatible pair: a set bit.
//!
//! Hits fall at random, so a loop over a block's bits would mispredict all the time. Instead each
//! 32-bit piece that has hits gives up one, and stays for another round if it has more.

use crate::count::kernels::simd::{Block, Pieces, Simd, Tags, BLOCK_BITS, PIECES};
use crate::count::steps::tally::Tally;

/// Tests whose results are kept at once: few enough to stay in the L1 cache.
pub(super) const BATCH: usize = 128;
const PLACES: usize = (BATCH + 1) * PIECES;

/// The pieces that have hits, from some tests against one block.
pub(super) struct Hits {
    bits: [u32; PLACES],
    /// The probe's offset in the tally × 16 + the piece's number in the block.
    tags: [u32; PLACES],
    /// For the hits of one round: the placement's number, and the probe's offset.
    placements: [u32; PLACES],
    offsets: [u32; PLACES],
}

impl Hits {
    /// Puts the pieces of one test after the first `len`, and returns the new length.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        simd: impl Simd,
        len: usize,
        offset: u32,
        bits: Block,
    ) -> usize {
        self.keep(simd, len, bits.pieces(), Tags::From(offset * PIECES as u32))
    }

    /// Queues the hits of the first `len` pieces, given the slot of each placement of the block.
    #[inline(always)]
    pub(super) fn add_to(
        &mut self,
        simd: impl Simd,
        mut len: usize,
        slots: &[u32; BLOCK_BITS],
        tally: &mut Tally,
    ) {
        tally.settle();
        while len > 0 {
            *at(&mut self.bits, len) = [0; PIECES];
            let mut left = 0;
            for first in (0..len).step_by(PIECES) {
                let (mut bits, tags) = (*at(&mut self.bits, first), *at(&mut self.tags, first));
                let (mut placements, mut offsets) = (tags, tags);
                for piece in 0..PIECES {
                    placements[piece] = tags[piece] << 5 | take_lowest(&mut bits[piece]);
                    offsets[piece] = tags[piece] / PIECES as u32;
                }
                *at(&mut self.placements, first) = placements;
                *at(&mut self.offsets, first) = offsets;
                left = self.keep(simd, left, bits, Tags::Each(tags));
            }
            let hits = self.placements[..len].iter().zip(&self.offsets);
            let slot = |placement| slots[placement as usize % BLOCK_BITS];
            let cells = hits.map(|(&placement, &offset)| Tally::cell(slot(placement), offset));
            tally.queue(simd, cells);
            len = left;
        }
    }

    #[inline(always)]
    fn keep(&mut self, simd: impl Simd, len: usize, bits: Pieces, tags: Tags) -> usize {
        let out = [at(&mut self.bits, len), at(&mut self.tags, len)];
        len + simd.keep_nonzero(bits, tags, out)
    }
}

/// Clears the lowest one, and returns its position. That is read from a float's exponent, since
/// vector units convert to floats but do not count zeros.
#[inline(always)]
fn take_lowest(bits: &mut u32) -> u32 {
    let lowest = *bits & bits.wrapping_neg();
    *bits ^= lowest;
    ((lowest as i32 as f32).to_bits() >> 23).wrapping_sub(127) % 32
}

#[inline(always)]
fn at(places: &mut [u32; PLACES], first: usize) -> &mut Pieces {
    places[first..].first_chunk_mut().expect("a place for each")
}

impl Default for Hits {
    fn default() -> Self {
        Self {
            bits: [0; PLACES],
            tags: [0; PLACES],
            placements: [0; PLACES],
            offsets: [0; PLACES],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::kernels::processor::{vectorised, Processor};
    use crate::count::kernels::simd::{BLOCK_WORDS, STRIP};
    use crate::count::steps::tally::{FULL, MOST_CELLS};
    use crate::Kernel;

    /// Counts batches of so many tests, which all have these hits and the last column set.
    fn cells(
        processor: Processor,
        slots: [u32; BLOCK_BITS],
        batches: &[(usize, Block)],
    ) -> Vec<u16> {
        let (mut hits, mut tally) = <(Hits, Tally)>::default();
        tally.reset(BLOCK_BITS, 0..2 * STRIP).unwrap();
        let offset = tally.offset(2 * STRIP - 1);
        for &(tests, bits) in batches {
            vectorised!(processor, |simd| {
                let len = (0..tests).fold(0, |len, _| hits.record(simd, len, offset, bits));
                hits.add_to(simd, len, &slots, &mut tally);
            });
        }
        tally.settle();
        tally
            .strip(STRIP)
            .iter()
            .map(|cells| cells.0[STRIP - 1])
            .collect()
    }

    #[test]
    fn each_bit_reaches_its_own_slot() {
        let slots = std::array::from_fn(|bit| bit as u32);
        let bits = Block([
            0,
            1,
            1 << 31,
            1 << 32,
            1 << 63,
            !0,
            0,
            0x8421_0000_f00d_0000,
        ]);
        let expected = Vec::from_iter(
            (0..BLOCK_BITS).map(|bit| 3 * (bits.0[bit / 64] >> (bit % 64) & 1) as u16),
        );
        for processor in Kernel::available().filter_map(Kernel::processor) {
            assert_eq!(
                cells(processor, slots, &[(3, bits)]),
                expected,
                "{processor:?}"
            );
        }
    }

    #[test]
    #[should_panic = "the plan keeps bands small"]
    fn a_tag_holds_the_last_cell_and_a_tally_has_no_more() {
        let (mut hits, mut tally) = <(Hits, Tally)>::default();
        let (last, bits) = (MOST_CELLS as u32 - 1, Block([1; BLOCK_WORDS]));
        for processor in Kernel::available().filter_map(Kernel::processor) {
            vectorised!(processor, |simd| hits.record(simd, 0, last, bits));
            assert_eq!(hits.tags[7], u32::MAX - 1);
        }
        tally.reset(MOST_CELLS / STRIP + 1, 0..STRIP).unwrap();
    }

    #[test]
    fn the_fullest_batches_lose_no_hit_until_a_cell_is_full() {
        let slots = std::array::from_fn(|bit| u32::from(bit < 64));
        let batches = [(32, 0b111), (BATCH, !0), (BATCH, !0)]
            .map(|(tests, word)| (tests, Block([word; BLOCK_WORDS])));
        for processor in Kernel::available().filter_map(Kernel::processor) {
            assert_eq!(
                cells(processor, slots, &batches)[..2],
                [FULL, 32 * 3 + 2 * BATCH as u16 * 64]
            );
        }
    }
}
