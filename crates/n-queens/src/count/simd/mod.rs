//! The few vector operations that the algorithm is written in. A kernel implements them.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(all(target_arch = "x86_64", feature = "avx512"))]
pub(crate) mod avx512;
pub(crate) mod portable;

use super::product::{self, Tile};
use super::slices::Block;
use super::tally::Cells;

/// Holding a value proves that the processor has the instructions, so the methods are safe.
pub(crate) trait Simd: Copy + Send + Sync {
    /// A block in registers.
    type Vector: Copy;

    /// Runs `code` with the instructions enabled. They reach only what is inlined into it, so
    /// the closure and all that it calls on the way to these methods are `#[inline(always)]`.
    fn enable<R>(self, code: impl FnOnce() -> R) -> R;

    fn load(self, block: &Block) -> Self::Vector;

    fn store(self, vector: Self::Vector) -> Block;

    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector;

    /// Adds the number of ones in each byte of `bits` to that byte of `sums`.
    fn add_ones(self, sums: Self::Vector, bits: Self::Vector) -> Self::Vector;

    /// Adds the 16 bytes of a piece, as the dense count lays them out, to `cells`.
    fn add_piece(self, sums: Self::Vector, piece: usize, cells: &mut Cells);

    /// A bit for each word that is not zero.
    fn nonzero_words(self, vector: Self::Vector) -> u8;

    /// The same as [`product::tile_sum`].
    #[inline(always)]
    fn tile_sum(self, white: Tile<'_>, black: Tile<'_>) -> u64 {
        product::tile_sum(white, black)
    }
}
