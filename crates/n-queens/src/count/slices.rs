//! Bit slicing: 512 placements side by side, one bit each, in a block for every diagonal.

use super::memory::{self, OutOfMemory};

pub(crate) const BLOCK_WORDS: usize = 8;
pub(crate) const BLOCK_BITS: usize = 64 * BLOCK_WORDS;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [u64; BLOCK_WORDS]);

/// Groups of 512 placements. In each, block `i` has those that leave diagonal `i` free, and one
/// more block has all that are present.
#[derive(Debug)]
pub(crate) struct Slices {
    blocks: Vec<Block>,
    diagonals: usize,
}

/// What a placement using `diagonals` puts in its bit of each block. Padding is 0 instead.
pub(crate) fn free(diagonals: u64) -> u64 {
    !diagonals
}

impl Slices {
    pub(crate) fn with_capacity(n: usize, placements: usize) -> Result<Self, OutOfMemory> {
        let diagonals = 2 * n;
        let blocks = memory::with_capacity(placements.div_ceil(BLOCK_BITS) * (diagonals + 1))?;
        Ok(Self { blocks, diagonals })
    }

    /// Adds a group, given the [`free`] diagonals of each placement.
    #[inline(always)]
    pub(crate) fn push(&mut self, placements: &[u64; BLOCK_BITS]) {
        let mut matrix = [Block::default(); 64];
        for word in 0..BLOCK_WORDS {
            for (bit, row) in matrix.iter_mut().enumerate() {
                row.0[word] = placements[64 * word + bit];
            }
        }
        transpose(&mut matrix);
        self.blocks.extend_from_slice(&matrix[..=self.diagonals]);
    }

    /// Adds as many groups as the placements fill, given the diagonals that each uses.
    #[inline(always)]
    pub(crate) fn extend(&mut self, used: impl Iterator<Item = u64>) {
        let mut used = used.peekable();
        while used.peek().is_some() {
            let mut placements = [0; BLOCK_BITS];
            for (placement, diagonals) in placements.iter_mut().zip(&mut used) {
                *placement = free(diagonals);
            }
            self.push(&placements);
        }
    }

    #[inline(always)]
    pub(crate) fn group(&self, index: usize) -> &[Block] {
        &self.blocks[index * (self.diagonals + 1)..][..=self.diagonals]
    }
}

/// Transposes eight 64 × 64 bit matrices at once, by swapping ever smaller corners.
#[inline(always)]
fn transpose(matrix: &mut [Block; 64]) {
    for size in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << size) + 1);
        for rows in matrix.chunks_exact_mut(2 * size) {
            let (upper, lower) = rows.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for word in 0..BLOCK_WORDS {
                    let change = (upper.0[word] >> size ^ lower.0[word]) & low_halves;
                    upper.0[word] ^= change << size;
                    lower.0[word] ^= change;
                }
            }
        }
    }
}
