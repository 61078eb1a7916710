//! Counting a colour whose compatible pairs are common, by adding up the ones of every test.
//!
//! Each group is tested against the probes that its anchors spare. The ones in each lane are summed
//! over the probes of one column set. These sums are then transposed, 32 column sets at a time, and
//! added to the lanes' slots in the tally.

use std::ops::Range;

use super::group::Group;
use super::runs::{DenseProbes, Runs};
use crate::count::kernels::processor::{vectorised, Processor};
use crate::count::kernels::simd::{Block, Cells, Simd, BLOCK_WORDS, QUARTER, STRIP};
use crate::count::steps::class::Class;
use crate::count::steps::memory::OutOfMemory;
use crate::count::steps::tables::{self, Table, Tables};
use crate::count::steps::tally::{Tally, FULL};

/// Blocks that meet each probe in one pass. One would pay twice as often for the ends of runs, and
/// the tables of three would crowd the L1 cache.
const WIDTH: usize = 2;
/// Cells up to this size stay in the L2 cache, so prefetching them would only cost time.
const CACHED_TALLY_BYTES: usize = 256 << 10;

/// For each block of a pass, and each lane of a byte: the sums of a strip's column sets.
type Sums = [[[Block; STRIP]; 2]; WIDTH];

/// One thread's buffers for the dense method.
#[derive(Default)]
pub(crate) struct Dense {
    tables: Tables<WIDTH>,
    /// The probes that a branch spares.
    picked: DenseProbes,
    runs: Runs,
    sums: Box<Sums>,
}

/// What to prefetch while the tests of a strip keep the vector units busy.
#[derive(Clone, Copy)]
struct Upcoming<'a> {
    /// Some slices of the next pass.
    slices: &'a [Block],
    /// The strip, and the slots in it that the sums will go to.
    strip: *const Cells,
    slots: &'a [[u32; QUARTER]],
}

impl Dense {
    /// Adds the pairs of a branch's `groups` and the probes of some column sets to the tally.
    pub(crate) fn count(
        &mut self,
        processor: Processor,
        groups: &[Group],
        (class, probes): (&Class, &DenseProbes),
        sets: &Range<usize>,
        tally: &mut Tally,
    ) -> Result<(), OutOfMemory> {
        let shared = groups.iter().fold(!0, |all, group| all & group.common);
        let is_picked = shared != 0 && groups.len() > 1;
        if is_picked {
            self.picked.pick(processor, (class, probes), sets, shared)?;
        }
        for (index, group) in groups.iter().enumerate() {
            let (probes, taken) = match is_picked {
                true => (&self.picked, group.common & !shared),
                false => (probes, group.common),
            };
            self.runs.choose(processor, probes, sets, taken)?;
            self.tables.prepare(class, 2, group.common)?;
            for first_block in (0..group.slices.len()).step_by(WIDTH) {
                let later = group.slices.some(first_block + WIDTH, WIDTH);
                let next = match (later, groups.get(index + 1)) {
                    ([], Some(next)) => next.slices.some(0, WIDTH),
                    _ => later,
                };
                self.pass(processor, (group, first_block), next, sets, tally);
            }
        }
        Ok(())
    }

    /// Counts up to `WIDTH` blocks of a group. `next` has the slices of the pass after this one.
    fn pass(
        &mut self,
        processor: Processor,
        (group, first_block): (&Group, usize),
        next: &[Block],
        sets: &Range<usize>,
        tally: &mut Tally,
    ) {
        let is_single = group.slices.len() - first_block == 1;
        let slices = |part| group.slices.get(first_block + part);
        match is_single {
            true => self.tables.fill(processor, [slices(0)]),
            false => self.tables.fill(processor, [slices(0), slices(1)]),
        }
        // The numbers of tables and blocks are constants in each copy of the loop.
        let test = match (self.tables.len(), is_single) {
            (2, true) => Self::test::<2, 1>,
            (2, false) => Self::test::<2, WIDTH>,
            (3, true) => Self::test::<3, 1>,
            (3, false) => Self::test::<3, WIDTH>,
            (_, true) => Self::test::<4, 1>,
            (_, false) => Self::test::<4, WIDTH>,
        };
        let per_byte = processor.lanes_per_byte();
        let slots = group.slots(first_block, WIDTH, per_byte);
        let is_cached = sets.len() * tally.strip_bytes() / STRIP <= CACHED_TALLY_BYTES;
        for (index, first_set) in sets.clone().step_by(STRIP).enumerate() {
            let upcoming = Upcoming {
                slices: next.get(2 * index * STRIP..).unwrap_or(&[]),
                strip: tally.strip(first_set).as_ptr(),
                slots: if is_cached { &[] } else { slots },
            };
            if !test(self, processor, index, upcoming) {
                self.recount_full_bytes(per_byte, slots, [index, first_set], tally);
            }
            // Past the last set the sums are stale, but there the cells have no weight.
            let (sums, strip, wanted) = (&*self.sums, tally.strip(first_set), sets.end - first_set);
            vectorised!(processor, |simd| add_sums(simd, sums, wanted, slots, strip));
        }
    }

    /// Sums the ones of each run of a strip. Returns whether all the sums are surely below 255.
    fn test<const TABLES: usize, const BLOCKS: usize>(
        &mut self,
        processor: Processor,
        strip: usize,
        upcoming: Upcoming<'_>,
    ) -> bool {
        let (tables, sums) = (self.tables.some(0), &mut *self.sums);
        let runs = self.runs.of_strip(strip);
        vectorised!(processor, |simd| test::<_, TABLES, BLOCKS>(
            simd, tables, runs, upcoming, sums
        ))
    }

    /// Counts again each lane whose sum stopped at 255, and adds what it lost to the tally.
    #[cold]
    fn recount_full_bytes(
        &self,
        per_byte: usize,
        slots: &[[u32; QUARTER]],
        [strip, first_set]: [usize; 2],
        tally: &mut Tally,
    ) {
        let (lane_bits, (codes, starts)) = (8 / per_byte, self.runs.of_strip(strip));
        let runs = starts
            .windows(2)
            .map(|ends| &codes[ends[0] as usize..ends[1] as usize]);
        for (set, run) in runs
            .enumerate()
            .filter(|(_, run)| run.len() * lane_bits > 255)
        {
            for (index, slots) in slots.iter().enumerate() {
                let (quarter, lane) = (index / per_byte, index % per_byte);
                let (part, mask) = (quarter / 4, u8::MAX >> (8 - lane_bits) << (4 * lane));
                let sums = &self.sums[part][lane][set];
                for (byte, &slot) in (quarter % 4 * QUARTER..).zip(slots) {
                    if sums.0[byte / 8].to_le_bytes()[byte % 8] == u8::MAX {
                        let fits = |code: &u32| {
                            self.tables.compatible_byte(&code.to_ne_bytes(), part, byte) & mask
                        };
                        let ones: u32 = run.iter().map(|code| fits(code).count_ones()).sum();
                        let cell = Tally::cell(slot, tally.offset(first_set + set));
                        tally.add(cell, (ones - 255).try_into().unwrap_or(FULL));
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn test<S: Simd, const TABLES: usize, const BLOCKS: usize>(
    simd: S,
    tables: &[Table<WIDTH>; TABLES],
    (codes, starts): (&[u32], &[u32]),
    upcoming: Upcoming<'_>,
    out: &mut Sums,
) -> bool {
    let zero = simd.load(&Block::default());
    let high_bits = simd.load(&Block([0x8080_8080_8080_8080; BLOCK_WORDS]));
    let mut are_small = true;
    // Each probe is loaded a turn before it is counted, so a mispredicted end of a run delays less.
    // Sorting the runs by length, to avoid that, costs as much as it saves.
    let mut fits = [zero; BLOCKS];
    for (part, fits) in fits.iter_mut().enumerate() {
        *fits = tables::compatible(simd, tables, &codes[starts[0] as usize].to_ne_bytes(), part);
    }
    for (set, ends) in (0..STRIP).zip(starts.windows(2)) {
        upcoming.prefetch(simd, set);
        let following = &codes[1..][ends[0] as usize..ends[1] as usize];
        let mut sums = [[zero; 2]; BLOCKS];
        for code in following {
            for (part, (sums, fits)) in sums.iter_mut().zip(&mut fits).enumerate() {
                for (lane, sum) in sums[..S::LANES_PER_BYTE].iter_mut().enumerate() {
                    *sum = simd.add(*sum, simd.ones(*fits, lane));
                }
                *fits = tables::compatible(simd, tables, &code.to_ne_bytes(), part);
            }
        }
        let is_long = following.len() * 8 / S::LANES_PER_BYTE > 255;
        for (sums, out) in sums.iter().zip(&mut *out) {
            for (&sum, out) in sums[..S::LANES_PER_BYTE].iter().zip(out) {
                out[set] = simd.store(sum);
                if is_long {
                    are_small &= simd.is_zero(simd.and(sum, high_bits));
                }
            }
        }
    }
    are_small
}

/// Adds each lane's sums for the first `wanted` column sets to its slot in the strip.
#[inline(always)]
fn add_sums<S: Simd>(
    simd: S,
    sums: &Sums,
    wanted: usize,
    slots: &[[u32; QUARTER]],
    strip: &mut [Cells],
) {
    for (index, slots) in slots.iter().enumerate() {
        let (quarter, lane) = (index / S::LANES_PER_BYTE, index % S::LANES_PER_BYTE);
        simd.add_transposed(&sums[quarter / 4][lane], wanted, quarter % 4, slots, strip);
    }
}

impl Upcoming<'_> {
    /// A little before each run, since the processor has few buffers for pending loads.
    #[inline(always)]
    fn prefetch(self, simd: impl Simd, run: usize) {
        if let Some([one, other, ..]) = self.slices.get(2 * run..) {
            simd.prefetch(one);
            simd.prefetch(other);
        }
        if let Some(slots) = self.slots.get(run) {
            for &slot in slots {
                simd.prefetch(self.strip.wrapping_add(slot as usize));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::steps::class::Partial;
    use crate::count::steps::slices::PADDING;
    use crate::count::units::layer::{Colour, Layer, Side};
    use crate::Kernel;

    /// Probes without queens fit every placement, so each adds a whole lane to the sum.
    #[test]
    fn sums_pass_a_byte_exactly_and_stop_at_a_full_cell() {
        const LANES: u32 = 300;
        let layer = Layer::all(4).last().unwrap();
        let class = Class::new(&layer, Colour::Black, Side::Probe, layer.b[0]);
        let lengths = [
            0, 1, 31, 32, 63, 64, 65, 255, 1000, 8191, 8192, 16_384, 40_320,
        ];
        let probes = vec![Partial::default(); 40_320];
        for processor in Kernel::available().filter_map(Kernel::processor) {
            let (lane_bits, slots) = (8 / processor.lanes_per_byte(), Vec::from_iter(0..LANES));
            let is_filled = |lane| lane % 37 == 0;
            let lane = |bit| {
                if is_filled(bit / lane_bits) {
                    0
                } else {
                    PADDING
                }
            };
            let placements: Vec<_> = (0..slots.len() * lane_bits).map(lane).collect();
            let group = Group::new(processor, 4, &placements, &slots).unwrap();
            let probes = DenseProbes::new(processor, &class, 0, &lengths.map(|len| &probes[..len]));
            let mut tally = Tally::default();
            tally.reset(slots.len(), 0..STRIP).unwrap();
            let probes = (&class, &probes.unwrap());
            Dense::default()
                .count(processor, &[group], probes, &(0..lengths.len()), &mut tally)
                .unwrap();
            let expected = lengths.map(|len| (len * lane_bits).try_into().unwrap_or(FULL));
            for (lane, cells) in tally.strip(0).iter().enumerate() {
                let expected = expected.map(|count| if is_filled(lane) { count } else { 0 });
                assert_eq!(cells.0[..lengths.len()], expected, "{processor:?}");
            }
        }
    }
}
