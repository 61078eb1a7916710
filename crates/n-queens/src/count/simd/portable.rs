//! The kernel for any processor: plain Rust, which the compiler vectorises as far as it can.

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
        // Counting over a flat array of bytes is what compiles to Arm's vector instruction for it.
        let mut ones = [0u8; 8 * BLOCK_WORDS];
        for (bytes, word) in ones.chunks_exact_mut(8).zip(bits.0) {
            bytes.copy_from_slice(&word.to_ne_bytes());
        }
        for byte in &mut ones {
            *byte = byte.count_ones() as u8;
        }
        for (sum, bytes) in sums.0.iter_mut().zip(ones.chunks_exact(8)) {
            *sum += u64::from_ne_bytes(std::array::from_fn(|index| bytes[index]));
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
