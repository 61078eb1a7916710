//! The AVX-512 kernel: a block is one register, and counting ones is one instruction.
#![allow(unsafe_code)]
#![allow(clippy::incompatible_msrv, reason = "this feature needs Rust 1.89")]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::avx2::Avx2;
use super::Simd;
use crate::count::product::Tile;
use crate::count::slices::Block;
use crate::count::tally::Cells;

/// A tally's cells are 256 bits wide, so AVX2 serves for those.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512bitalg");
        Avx2::detect().filter(|_| present).map(Self)
    }
}

impl Simd for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn enable<R>(self, code: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512bitalg")]
        unsafe fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn load(self, block: &Block) -> __m512i {
        // SAFETY: both are 64 aligned bytes of plain integers.
        unsafe { *(block as *const Block).cast() }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Block {
        // SAFETY: both are 64 bytes of plain integers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, left: __m512i, right: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_and_si512(left, right) }
    }

    #[inline(always)]
    fn add_ones(self, sums: __m512i, bits: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 BW and BITALG.
        unsafe { _mm512_add_epi8(sums, _mm512_popcnt_epi8(bits)) }
    }

    #[inline(always)]
    fn add_piece(self, sums: __m512i, piece: usize, cells: &mut Cells) {
        // SAFETY: `self` proves AVX-512 F.
        let halves = unsafe {
            [
                _mm512_castsi512_si256(sums),
                _mm512_extracti64x4_epi64::<1>(sums),
            ]
        };
        self.0.add_piece(halves, piece, cells);
    }

    #[inline(always)]
    fn nonzero_words(self, vector: __m512i) -> u8 {
        // SAFETY: `self` proves AVX-512 F.
        unsafe { _mm512_test_epi64_mask(vector, vector) }
    }

    #[inline(always)]
    fn tile_sum(self, white: Tile<'_>, black: Tile<'_>) -> u64 {
        self.0.tile_sum(white, black)
    }
}
