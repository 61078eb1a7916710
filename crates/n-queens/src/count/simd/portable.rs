//! The kernel for any processor: plain Rust, on 64-bit words.

use super::Simd;
use crate::count::slices::{Block, BLOCK_WORDS};
use crate::count::tally::Cells;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Vector = Block;

    #[inline(never)]
    fn enable<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Block {
        *block
    }

    #[inline(always)]
    fn store(self, vector: Block) -> Block {
        vector
    }

    #[inline(always)]
    fn and(self, mut left: Block, right: Block) -> Block {
        for word in 0..BLOCK_WORDS {
            left.0[word] &= right.0[word];
        }
        left
    }

    #[inline(always)]
    fn add_ones(self, mut sums: Block, bits: Block) -> Block {
        for (sum, bits) in sums.0.iter_mut().zip(bits.0) {
            let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
            let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
            *sum += (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f;
        }
        sums
    }

    #[inline(always)]
    fn add_piece(self, sums: Block, piece: usize, cells: &mut Cells) {
        let words = &sums.0[piece / 2 * 4..];
        for (lane, cell) in cells.0.iter_mut().enumerate() {
            *cell += u16::from(words[lane / 4].to_le_bytes()[lane % 4 * 2 + piece % 2]);
        }
    }

    #[inline(always)]
    fn nonzero_words(self, vector: Block) -> u8 {
        let mut mask = 0;
        for word in 0..BLOCK_WORDS {
            mask |= u8::from(vector.0[word] != 0) << word;
        }
        mask
    }
}
