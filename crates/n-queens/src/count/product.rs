//! The last step: the weighted sum of white's count times black's.
//!
//! White's lanes are sets `c` and its rows sets `d`; black's are the other way round. So a strip
//! of each picks out a 16 × 16 tile of both tallies, one the transpose of the other.

use std::ops::Range;

use super::simd::Simd;
use super::tally::{Cells, Strip, Tally, LANES};

/// One colour's tally, and which of its strips belong to one `a`.
pub(crate) struct Factor<'a> {
    pub(crate) tally: &'a Tally,
    pub(crate) strips: &'a [Strip],
    pub(crate) range: Range<usize>,
}

/// One strip and its cells in every row.
#[derive(Clone, Copy)]
pub(crate) struct Tile<'a> {
    pub(crate) strip: &'a Strip,
    pub(crate) cells: &'a [Cells],
}

#[inline(always)]
pub(crate) fn sum(simd: impl Simd, white: &Factor<'_>, black: &Factor<'_>) -> u128 {
    if white.tally.has_carries() || black.tally.has_carries() {
        return sum_with_carries(white, black);
    }
    let mut total = 0;
    for white_strip in white.range.clone() {
        for black_strip in black.range.clone() {
            total += u128::from(simd.tile_sum(white.tile(white_strip), black.tile(black_strip)));
        }
    }
    total
}

/// 256 products of two 16-bit counts and a weight of at most 4: below 2^42.
pub(crate) fn tile_sum(white: Tile<'_>, black: Tile<'_>) -> u64 {
    let black_rows = white.strip.columns.map(|c| &black.cells[usize::from(c)].0);
    let mut total = 0;
    for (lane, (&d, d_weight)) in black
        .strip
        .columns
        .iter()
        .zip(black.strip.weights)
        .enumerate()
    {
        let whites = white.cells[usize::from(d)]
            .0
            .iter()
            .zip(white.strip.weights);
        for ((&count, c_weight), blacks) in whites.zip(black_rows) {
            let weighted = u32::from(c_weight.min(d_weight)) * u32::from(count);
            total += u64::from(weighted) * u64::from(blacks[lane]);
        }
    }
    total
}

fn sum_with_carries(white: &Factor<'_>, black: &Factor<'_>) -> u128 {
    let mut total = 0;
    for (white_lane, c, c_weight) in white.lanes() {
        for (black_lane, d, d_weight) in black.lanes() {
            let product = white.tally.count(d, white_lane) * black.tally.count(c, black_lane);
            total += u128::from(c_weight.min(d_weight)) * product;
        }
    }
    total
}

impl Factor<'_> {
    #[inline(always)]
    fn tile(&self, index: usize) -> Tile<'_> {
        Tile {
            strip: &self.strips[index],
            cells: self.tally.strip(index),
        }
    }

    /// Each lane's number, column set and weight.
    fn lanes(&self) -> impl Iterator<Item = (usize, usize, u16)> + '_ {
        (self.range.start * LANES..self.range.end * LANES).map(|lane| {
            let Strip { columns, weights } = &self.strips[lane / LANES];
            (lane, columns[lane % LANES].into(), weights[lane % LANES])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::kernel::{Kernel, WithSimd};

    /// One strip a colour, every weight 4, with the same count in all cells.
    struct Uniform(u32);

    impl WithSimd for Uniform {
        type Output = u128;

        fn run(self, simd: impl Simd) -> u128 {
            let mut tally = Tally::default();
            tally.reset(1, 1, 0).unwrap();
            for lane in 0..LANES as u32 {
                tally.increment(&vec![lane; self.0 as usize]);
            }
            let (columns, weights) = ([0; LANES], [4; LANES]);
            let (tally, strips) = (&tally, &[Strip { columns, weights }]);
            let factor = Factor {
                tally,
                strips,
                range: 0..1,
            };
            sum(simd, &factor, &factor)
        }
    }

    #[test]
    fn large_counts_do_not_overflow() {
        for kernel in Kernel::available() {
            for count in [1, 2047, 2048, 40_000, 65_535, 65_536, 200_000] {
                let expected = 256 * 4 * u128::from(count).pow(2);
                assert_eq!(kernel.with(Uniform(count)), Some(expected), "{kernel}");
            }
        }
    }
}
