//! The AVX2 kernel: a block is two 256-bit registers, and ones are looked up a nibble at a time.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::simd::{Block, Cells, Pieces, Simd, Tags, Tile, QUARTER, SMALL_COUNT, STRIP};

/// For each byte, the positions of its ones. Widening them on the way would slow a test by 4%.
macro_rules! positions {
    ($number:ty) => {{
        let mut table: [[$number; 8]; 256] = [[0; 8]; 256];
        let mut byte = 1usize;
        while byte < 256 {
            let [a, b, c, d, e, f, g, _] = table[byte & (byte - 1)];
            table[byte] = [byte.trailing_zeros() as $number, a, b, c, d, e, f, g];
            byte += 1;
        }
        // SAFETY: a row is as large as the register, and both are plain integers.
        unsafe { transmute::<[[$number; 8]; 256], [_; 256]>(table) }
    }};
}
static POSITIONS: [__m128i; 256] = positions!(u16);
/// As a permutation, these move the chosen items to the front.
static ORDERS: [__m256i; 256] = positions!(u32);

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

    /// Transposes one quarter of 16 rows, as 16-bit words, by three perfect shuffles.
    /// Each half of the result holds eight of the rows.
    #[inline(always)]
    fn transpose(self, rows: &[[__m128i; 4]], quarter: usize) -> [__m256i; 8] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let mut out = [_mm256_setzero_si256(); 8];
            for row in 0..8 {
                out[row] = _mm256_set_m128i(rows[row + 8][quarter], rows[row][quarter]);
            }
            for _ in 0..3 {
                let before = out;
                for index in 0..4 {
                    out[2 * index] = _mm256_unpacklo_epi16(before[index], before[index + 4]);
                    out[2 * index + 1] = _mm256_unpackhi_epi16(before[index], before[index + 4]);
                }
            }
            out
        }
    }
}

impl Simd for Avx2 {
    type Vector = [__m256i; 2];

    const LANES_PER_BYTE: usize = 2;
    const TEST_CYCLES: f64 = 6.0;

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
        unsafe { transmute(*block) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Block {
        // SAFETY: both are 64 bytes of plain integers.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn and(self, [a, b]: Self::Vector, [c, d]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_and_si256(a, c), _mm256_and_si256(b, d)] }
    }

    #[inline(always)]
    fn is_zero(self, [low, high]: Self::Vector) -> bool {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let either = _mm256_or_si256(low, high);
            _mm256_testz_si256(either, either) != 0
        }
    }

    #[inline(always)]
    fn keep_nonzero(self, bits: Pieces, tags: Tags, out: [&mut Pieces; 2]) -> usize {
        let mut len = 0;
        for half in 0..2 {
            // SAFETY: `self` proves AVX2. Eight plain integers are moved, and `len ≤ 8`.
            unsafe {
                let bits = transmute::<Pieces, [__m256i; 2]>(bits)[half];
                let zero = _mm256_cmpeq_epi32(bits, _mm256_setzero_si256());
                let nonzero = !_mm256_movemask_ps(_mm256_castsi256_ps(zero)) as u8;
                let order = ORDERS[usize::from(nonzero)];
                let tags = match tags {
                    Tags::From(first) => {
                        _mm256_add_epi32(order, _mm256_set1_epi32((first + 8 * half as u32) as i32))
                    }
                    Tags::Each(tags) => _mm256_permutevar8x32_epi32(
                        transmute::<Pieces, [__m256i; 2]>(tags)[half],
                        order,
                    ),
                };
                let bits = _mm256_permutevar8x32_epi32(bits, order);
                _mm256_storeu_si256(out[0].as_mut_ptr().add(len).cast(), bits);
                _mm256_storeu_si256(out[1].as_mut_ptr().add(len).cast(), tags);
                len += nonzero.count_ones() as usize;
            }
        }
        len
    }

    #[inline(always)]
    fn prefetch<T>(self, item: *const T) {
        // SAFETY: every x86-64 processor has this instruction, and it takes any address.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(item.cast()) }
    }

    /// Carry-save adders would count less often, but runs are too short to repay them.
    #[inline(always)]
    fn ones(self, mut bits: Self::Vector, lane: usize) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            for half in &mut bits {
                let shifted = [*half, _mm256_srli_epi16::<4>(*half)][lane];
                let nibbles = _mm256_and_si256(shifted, _mm256_set1_epi8(0x0f));
                *half = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(ones), nibbles);
            }
        }
        bits
    }

    #[inline(always)]
    fn add(self, [a, b]: Self::Vector, [c, d]: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_adds_epu8(a, c), _mm256_adds_epu8(b, d)] }
    }

    #[inline(always)]
    fn select(self, chosen: u64, items: &[u32; 64], out: &mut [u32; 64]) {
        let mut len = 0;
        for (index, byte) in chosen.to_le_bytes().into_iter().enumerate() {
            // SAFETY: `self` proves AVX2. Eight items are moved, and `len ≤ 8 × index ≤ 56`.
            unsafe {
                let eight = _mm256_loadu_si256(items.as_ptr().add(8 * index).cast());
                let front = _mm256_permutevar8x32_epi32(eight, ORDERS[usize::from(byte)]);
                _mm256_storeu_si256(out.as_mut_ptr().add(len).cast(), front);
            }
            len += byte.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn positions(self, chosen: u64, first: u16, out: &mut [u16; 64]) {
        let mut len = 0;
        for (index, byte) in (0..).zip(chosen.to_le_bytes()) {
            // SAFETY: `self` proves AVX2. Eight items are written, and `len ≤ 8 × index ≤ 56`.
            unsafe {
                let first = _mm_add_epi16(_mm_set1_epi16(first as i16), _mm_set1_epi16(8 * index));
                let bits = POSITIONS[usize::from(byte)];
                _mm_storeu_si128(out.as_mut_ptr().add(len).cast(), _mm_add_epi16(first, bits));
            }
            len += byte.count_ones() as usize;
        }
    }

    #[inline(always)]
    fn add_transposed(
        self,
        sums: &[Block; STRIP],
        wanted: usize,
        quarter: usize,
        slots: &[u32; QUARTER],
        strip: &mut [Cells],
    ) {
        // SAFETY: `self` proves AVX2; blocks and cells are 64 aligned bytes of plain integers.
        unsafe {
            let sums = transmute::<&[Block; STRIP], &[[__m128i; 4]; STRIP]>(sums);
            for half in 0..2 {
                if wanted <= 16 * half {
                    break;
                }
                let pairs = self.transpose(&sums[16 * half..], quarter);
                for byte in 0..QUARTER {
                    let wide = match byte % 2 {
                        0 => _mm256_and_si256(pairs[byte / 2], _mm256_set1_epi16(0xff)),
                        _ => _mm256_srli_epi16::<8>(pairs[byte / 2]),
                    };
                    let cells = transmute::<&mut Cells, &mut [__m256i; 2]>(
                        &mut strip[slots[byte] as usize],
                    );
                    cells[half] = _mm256_adds_epu16(cells[half], wide);
                }
            }
        }
    }

    #[inline(always)]
    fn products(self, white: Tile<'_>, black: Tile<'_>) -> Option<u64> {
        // SAFETY: `self` proves AVX2; cells are 64 aligned bytes of plain integers.
        unsafe {
            let whites = transmute::<&[Cells; STRIP], &[[__m256i; 2]; STRIP]>(white.counts);
            let blacks = transmute::<&[Cells; STRIP], &[[__m128i; 4]; STRIP]>(black.counts);
            let d_weights = transmute::<&Cells, &[__m256i; 2]>(black.weights);
            let (mut sums, mut seen) = (_mm256_setzero_si256(), _mm256_setzero_si256());
            for part in 0..8 {
                let (quarter, half) = (part / 2, part % 2);
                if white.weights.0[8 * quarter] == 0 || black.weights.0[16 * half] == 0 {
                    continue;
                }
                let columns = self.transpose(&blacks[16 * half..], quarter);
                for (index, &blacks) in columns.iter().enumerate() {
                    let c = 8 * quarter + index;
                    let weights = _mm256_set1_epi16(white.weights.0[c] as i16);
                    let weighted =
                        _mm256_mullo_epi16(blacks, _mm256_min_epu16(weights, d_weights[half]));
                    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, whites[c][half]));
                    seen = _mm256_or_si256(seen, _mm256_or_si256(blacks, whites[c][half]));
                }
            }
            let is_small = _mm256_testz_si256(seen, _mm256_set1_epi16(-(SMALL_COUNT as i16))) != 0;
            is_small.then_some(
                transmute::<__m256i, [u32; 8]>(sums)
                    .map(u64::from)
                    .iter()
                    .sum(),
            )
        }
    }
}
