//! The AVX2 kernel: a block is two 256-bit registers.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::Simd;
use crate::count::product::{self, Tile};
use crate::count::slices::Block;
use crate::count::tally::Cells;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Looks up the ones in each nibble.
    #[inline(always)]
    fn add_half_ones(self, sums: __m256i, bits: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble = _mm256_set1_epi8(0x0f);
            let low = _mm256_and_si256(bits, nibble);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(bits), nibble);
            let both = _mm256_add_epi8(
                _mm256_shuffle_epi8(ones, low),
                _mm256_shuffle_epi8(ones, high),
            );
            _mm256_add_epi8(sums, both)
        }
    }

    /// Transposes the 8 × 8 words in each half of the registers, by three perfect shuffles.
    #[inline(always)]
    fn transpose(self, mut rows: [__m256i; 8]) -> [__m256i; 8] {
        for _ in 0..3 {
            let before = rows;
            for index in 0..4 {
                // SAFETY: `self` proves AVX2.
                unsafe {
                    rows[2 * index] = _mm256_unpacklo_epi16(before[index], before[index + 4]);
                    rows[2 * index + 1] = _mm256_unpackhi_epi16(before[index], before[index + 4]);
                }
            }
        }
        rows
    }
}

impl Simd for Avx2 {
    type Vector = [__m256i; 2];

    #[inline(always)]
    fn enable<R>(self, code: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        unsafe fn enabled<R>(code: impl FnOnce() -> R) -> R {
            code()
        }
        // SAFETY: `self` proves these features.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Vector {
        // SAFETY: both are 64 bytes of plain integers.
        unsafe { *(block as *const Block).cast() }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Block {
        // SAFETY: both are 64 bytes of plain integers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, left: Self::Vector, right: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe {
            [
                _mm256_and_si256(left[0], right[0]),
                _mm256_and_si256(left[1], right[1]),
            ]
        }
    }

    #[inline(always)]
    fn add_ones(self, sums: Self::Vector, bits: Self::Vector) -> Self::Vector {
        [
            self.add_half_ones(sums[0], bits[0]),
            self.add_half_ones(sums[1], bits[1]),
        ]
    }

    #[inline(always)]
    fn add_piece(self, sums: Self::Vector, piece: usize, cells: &mut Cells) {
        // SAFETY: `self` proves AVX2; `Cells` is 32 bytes of plain integers.
        unsafe {
            let bytes = match piece % 2 {
                0 => _mm256_and_si256(sums[piece / 2], _mm256_set1_epi16(0xff)),
                _ => _mm256_srli_epi16::<8>(sums[piece / 2]),
            };
            let sum = _mm256_add_epi16(transmute::<Cells, __m256i>(*cells), bytes);
            *cells = transmute::<__m256i, Cells>(sum);
        }
    }

    #[inline(always)]
    fn nonzero_words(self, [low, high]: Self::Vector) -> u8 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let zero = _mm256_setzero_si256();
            let low = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(low, zero)));
            let high = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(high, zero)));
            !(low | high << 4) as u8
        }
    }

    #[inline(always)]
    fn tile_sum(self, white: Tile<'_>, black: Tile<'_>) -> u64 {
        // With counts below 2^11 and weights of at most 4, the 256 products sum to less than 2^32.
        const TOO_LARGE: i16 = -1 << 11;
        // SAFETY: `self` proves AVX2; every transmutation is between plain integers of one size.
        unsafe {
            let weights = transmute::<[u16; 16], __m256i>(white.strip.weights);
            let (mut sums, mut seen) = (_mm256_setzero_si256(), _mm256_setzero_si256());
            for half in 0..2 {
                let mut rows = [_mm256_setzero_si256(); 8];
                for (c, row) in rows.iter_mut().enumerate() {
                    let low = &black.cells[usize::from(white.strip.columns[c])];
                    let high = &black.cells[usize::from(white.strip.columns[c + 8])];
                    *row = _mm256_set_m128i(
                        *(high as *const Cells).cast::<__m128i>().add(half),
                        *(low as *const Cells).cast::<__m128i>().add(half),
                    );
                }
                for (offset, blacks) in self.transpose(rows).into_iter().enumerate() {
                    let d = 8 * half + offset;
                    let whites = transmute::<Cells, __m256i>(
                        white.cells[usize::from(black.strip.columns[d])],
                    );
                    let weight =
                        _mm256_min_epu16(weights, _mm256_set1_epi16(black.strip.weights[d] as i16));
                    let products = _mm256_madd_epi16(_mm256_mullo_epi16(whites, weight), blacks);
                    sums = _mm256_add_epi32(sums, products);
                    seen = _mm256_or_si256(seen, _mm256_or_si256(whites, blacks));
                }
            }
            if _mm256_testz_si256(seen, _mm256_set1_epi16(TOO_LARGE)) == 0 {
                return product::tile_sum(white, black);
            }
            transmute::<__m256i, [u32; 8]>(sums)
                .iter()
                .sum::<u32>()
                .into()
        }
    }
}
