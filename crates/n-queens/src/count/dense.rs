//! Counting a colour of few queens, where compatible pairs are common: test every pair.
//!
//! Each byte of a block holds up to eight placements of one lane; a longer lane goes on in further
//! bytes. The population counts of the bytes, summed over the probes of one column set, are a row
//! of the tally. A block holds four *pieces*, each a byte of every lane of some strip:
//!
//! ```text
//! byte    0  1  2  3 .. 30 31 | 32 33 34 35 .. 62 63
//! piece   0  1  0  1 ..  0  1 |  2  3  2  3 ..  2  3
//! lane    0  0  1  1 .. 15 15 |  0  0  1  1 .. 15 15
//! ```

use std::ops::Range;

use super::band::Unsliced;
use super::class::{Class, Partial};
use super::lookup::{self, Lookup};
use super::memory::{self, OutOfMemory};
use super::simd::Simd;
use super::slices::{self, Block, Slices, BLOCK_BITS};
use super::tally::{Tally, LANES};

/// Blocks for each pass over the probes: as many as keep the tables in the L1 cache.
pub(crate) const WIDTH: usize = 2;
const PIECES: usize = BLOCK_BITS / (8 * LANES);
/// Each probe adds at most 8 to a byte.
const LONGEST_RUN: usize = u8::MAX as usize / 8;

#[derive(Debug)]
pub(crate) struct Sliced {
    slices: Slices,
    /// The strip of each piece.
    strips: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Probes {
    codes: Vec<[u8; 4]>,
    runs: Vec<Run>,
}

/// Probes of one tally row.
#[derive(Clone, Debug)]
struct Run {
    row: usize,
    codes: Range<usize>,
}

/// The most placements that a lane may have, given the lengths of all lanes, longest first.
pub(crate) fn longest_lane(lengths: &[usize], probe_queens: usize) -> usize {
    // A row has at most k! probes, so no cell can overflow.
    let safe = usize::from(u16::MAX) / (1..=probe_queens).product::<usize>();
    // The longest few lanes are far longer than the rest, and would pad their whole strip.
    let typical = lengths.get((LANES / 2).min(lengths.len() / 2));
    typical.map_or(safe, |len| len.next_multiple_of(8).min(safe / 8 * 8))
}

impl Sliced {
    #[inline(always)]
    pub(crate) fn new(n: usize, unsliced: &Unsliced) -> Result<Self, OutOfMemory> {
        // Each piece's strip, and how many placements of its lanes come before it.
        let mut pieces = Vec::new();
        for strip in 0..unsliced.lanes() / LANES {
            let longest = unsliced.lane(strip * LANES).len();
            pieces.extend((0..longest).step_by(8).map(|skipped| (strip, skipped)));
        }
        let padding = (0, usize::MAX);
        pieces.resize(pieces.len().next_multiple_of(WIDTH * PIECES), padding);

        let mut slices = Slices::with_capacity(n, pieces.len() / PIECES * BLOCK_BITS)?;
        for block in pieces.chunks(PIECES) {
            let mut bits = [0; BLOCK_BITS];
            for (piece, &(strip, skipped)) in block.iter().enumerate() {
                for lane in 0..LANES {
                    let byte = piece / 2 * 2 * LANES + 2 * lane + piece % 2;
                    let rest = unsliced.lane(strip * LANES + lane).get(skipped..);
                    for (bit, &used) in bits[8 * byte..][..8].iter_mut().zip(rest.unwrap_or(&[])) {
                        *bit = slices::free(used);
                    }
                }
            }
            slices.push(&bits);
        }
        let strips = pieces.into_iter().map(|(strip, _)| strip).collect();
        Ok(Self { slices, strips })
    }
}

impl Probes {
    /// `lists` has the placements of each tally row.
    pub(crate) fn new(lists: &[&[Partial]]) -> Result<Self, OutOfMemory> {
        let mut pieces = Vec::new();
        for (row, list) in lists.iter().enumerate() {
            pieces.extend(list.chunks(LONGEST_RUN).map(|piece| (row, piece)));
        }
        // Runs of one length in a row let the processor predict where each ends.
        pieces.sort_by_key(|(_, piece)| piece.len());
        let mut codes = memory::with_capacity(lists.iter().map(|list| list.len()).sum())?;
        let runs = pieces.into_iter().map(|(row, piece)| {
            let start = codes.len();
            codes.extend(piece.iter().map(|partial| partial.code::<4>()));
            Run {
                row,
                codes: start..codes.len(),
            }
        });
        let runs = runs.collect();
        Ok(Self { codes, runs })
    }
}

/// Fills the tally's rows from `first_row` on.
#[inline(always)]
pub(crate) fn count<S: Simd, const TABLES: usize>(
    simd: S,
    (sliced, probes): (&Sliced, &Probes),
    class: &Class,
    first_row: usize,
    lookup: &mut Lookup<WIDTH>,
    tally: &mut Tally,
) -> Result<(), OutOfMemory> {
    let tables = lookup.tables::<TABLES>()?;
    let runs = probes.runs.iter().filter(|run| run.row >= first_row);
    let runs: Vec<_> = runs
        .map(|run| (run.row, &probes.codes[run.codes.clone()]))
        .collect();
    for (pass, strips) in sliced.strips.chunks_exact(WIDTH * PIECES).enumerate() {
        let groups = std::array::from_fn(|part| sliced.slices.group(WIDTH * pass + part));
        lookup::fill(simd, tables, class, groups);
        let starts: [usize; WIDTH * PIECES] =
            std::array::from_fn(|piece| strips[piece] * tally.rows);
        let cells = &mut tally.cells[..];
        for &(row, codes) in &runs {
            let mut sums = [simd.load(&Block::default()); WIDTH];
            for code in codes {
                for (part, sum) in sums.iter_mut().enumerate() {
                    *sum = simd.add_ones(*sum, lookup::compatible(simd, tables, code, part));
                }
            }
            for (sum, starts) in sums.into_iter().zip(starts.chunks_exact(PIECES)) {
                for (piece, start) in starts.iter().enumerate() {
                    simd.add_piece(sum, piece, &mut cells[start + row]);
                }
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_lane_is_long_enough_to_overflow_a_cell() {
        for (probe_queens, most_probes) in [(0, 1), (4, 24), (5, 120), (6, 720)] {
            let longest = longest_lane(&[100_000; 40], probe_queens);
            assert!((1..=usize::from(u16::MAX)).contains(&(longest * most_probes)));
        }
    }
}
