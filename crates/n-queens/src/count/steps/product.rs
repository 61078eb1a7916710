//! The last step: the weighted sum of white's count times black's.
//!
//! White's slots are sets `c` and its probes' column sets are sets `d`; black's are the other way
//! round. So each 32 × 32 square of one tally meets the transpose of a square of the other.
//! Column sets that one colour counts as 0 are too few, at most 2%, for the other to skip them.

use super::memory::OutOfMemory;
use super::slots::Slots;
use super::tally::{Tally, FULL};
use crate::count::kernels::processor::{vectorised, Processor};
use crate::count::kernels::simd::{Simd, Tile, STRIP};
use crate::count::units::layer::Colour;

/// Gives the true count of a full cell, from the indices of its sliced and its probes' column set.
pub(crate) type Recount<'a> = dyn FnMut(Colour, [usize; 2]) -> Result<u64, OutOfMemory> + 'a;

/// The sum for the band's `member`th `a`, over the cells that both tallies hold.
pub(crate) fn sum(
    processor: Processor,
    slots: [&Slots; 2],
    tallies: &[Tally; 2],
    member: usize,
    recount: &mut Recount<'_>,
) -> Result<u128, OutOfMemory> {
    let [(first_c, c_weights), (first_d, d_weights)] = slots.map(|slots| slots.of(member));
    let [d_sets, c_sets] = tallies
        .each_ref()
        .map(|tally| tally.sets.clone().step_by(STRIP));
    let mut total = 0;
    for d in d_sets.take_while(|d| d / STRIP < d_weights.len()) {
        for c in c_sets.clone().take_while(|c| c / STRIP < c_weights.len()) {
            let white = Tile {
                counts: tallies[0].square(first_c + c, d),
                weights: &c_weights[c / STRIP],
            };
            let black = Tile {
                counts: tallies[1].square(first_d + d, c),
                weights: &d_weights[d / STRIP],
            };
            total += products(processor, white, black, [c, d], recount)?;
        }
    }
    Ok(total)
}

/// What [`Simd::products`] gives, for counts of any size.
fn products(
    processor: Processor,
    white: Tile<'_>,
    black: Tile<'_>,
    [first_c, first_d]: [usize; 2],
    recount: &mut Recount<'_>,
) -> Result<u128, OutOfMemory> {
    if let Some(sum) = vectorised!(processor, |simd| simd.products(white, black)) {
        return Ok(sum.into());
    }
    let mut total = 0;
    for c in 0..STRIP {
        for d in 0..STRIP {
            let weight = white.weights.0[c].min(black.weights.0[d]);
            let mut exact = |cell, colour, sets| match cell {
                FULL if weight > 0 => recount(colour, sets),
                _ => Ok(u64::from(cell)),
            };
            let whites = exact(
                white.counts[c].0[d],
                Colour::White,
                [first_c + c, first_d + d],
            )?;
            let blacks = exact(
                black.counts[d].0[c],
                Colour::Black,
                [first_d + d, first_c + c],
            )?;
            total += u128::from(whites * u64::from(weight)) * u128::from(blacks);
        }
    }
    Ok(total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::kernels::simd::Cells;
    use crate::Kernel;

    #[test]
    fn large_counts_do_not_overflow() {
        for processor in Kernel::available().filter_map(Kernel::processor) {
            for count in [1, 2047, 2048, 40_000, 65_535, 65_536, 200_000u64] {
                let counts = &[Cells([count.try_into().unwrap_or(FULL); STRIP]); STRIP];
                let weights = &Cells([4; STRIP]);
                let tile = Tile { counts, weights };
                let sum = products(processor, tile, tile, [0, 0], &mut |_, _| Ok(count)).unwrap();
                assert_eq!(sum, 1024 * 4 * u128::from(count).pow(2), "{processor:?}");
            }
        }
    }
}
