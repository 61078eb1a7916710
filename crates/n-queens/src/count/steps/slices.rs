//! Bit slicing: 512 placements side by side, one bit each, in a block for every diagonal.

use super::memory::{self, OutOfMemory};
use crate::bits::members;
use crate::count::kernels::processor::{vectorised, Processor};
use crate::count::kernels::simd::{Block, Simd, BLOCK_BITS, BLOCK_WORDS};

/// Stands for no placement: it uses every diagonal, and is not present.
pub(crate) const PADDING: u64 = !0;

/// For each 512 placements, block `i` has those that leave diagonal `i` free, and one more block
/// has all that are present.
#[derive(Default)]
pub(crate) struct Slices {
    blocks: Vec<Block>,
    stride: usize,
}

impl Slices {
    /// Slices `placements`, given the diagonals that each uses.
    pub(crate) fn fill<T>(
        &mut self,
        processor: Processor,
        n: usize,
        placements: &[T],
        diagonals: impl Fn(&T) -> u64,
    ) -> Result<(), OutOfMemory> {
        self.stride = 2 * n + 1;
        self.blocks.clear();
        let blocks = placements.len().div_ceil(BLOCK_BITS) * self.stride;
        memory::reserve(&mut self.blocks, blocks)?;
        for placements in placements.chunks(BLOCK_BITS) {
            let mut matrix = [Block::default(); 64];
            for (word, placements) in (0..BLOCK_WORDS).zip(placements.chunks(64)) {
                for (row, placement) in matrix.iter_mut().zip(placements) {
                    row.0[word] = !diagonals(placement);
                }
            }
            transpose(processor, &mut matrix);
            self.blocks.extend_from_slice(&matrix[..self.stride]);
        }
        Ok(())
    }

    /// How many times 512 placements there are.
    pub(crate) fn len(&self) -> usize {
        self.blocks.len() / self.stride
    }

    /// The blocks of the `index`th 512 placements.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> &[Block] {
        &self.blocks[index * self.stride..][..self.stride]
    }

    /// The blocks of up to `count` times 512 placements, from the `index`th on.
    pub(crate) fn some(&self, index: usize, count: usize) -> &[Block] {
        let at = |index: usize| self.blocks.len().min(index * self.stride);
        &self.blocks[at(index)..at(index + count)]
    }

    /// Those of the `index`th 512 placements that use none of `diagonals`.
    #[inline(always)]
    pub(crate) fn avoiding(&self, simd: impl Simd, index: usize, diagonals: u64) -> Block {
        let free = self.get(index);
        let mut left = simd.load(&free[self.stride - 1]);
        for diagonal in members(diagonals) {
            left = simd.and(left, simd.load(&free[diagonal]));
        }
        simd.store(left)
    }
}

/// Transposes eight 64 × 64 bit matrices at once, by swapping ever smaller corners.
fn transpose(processor: Processor, matrix: &mut [Block; 64]) {
    vectorised!(processor, |_simd| {
        for size in [32, 16, 8, 4, 2, 1] {
            let low_halves = u64::MAX / ((1 << size) + 1);
            // The compiler vectorises a counted loop across its turns, at several times the cost.
            for row in members(low_halves) {
                let (mut upper, mut lower) = (matrix[row % 64], matrix[(row + size) % 64]);
                for word in 0..BLOCK_WORDS {
                    let change = (upper.0[word] >> size ^ lower.0[word]) & low_halves;
                    upper.0[word] ^= change << size;
                    lower.0[word] ^= change;
                }
                (matrix[row % 64], matrix[(row + size) % 64]) = (upper, lower);
            }
        }
    })
}
