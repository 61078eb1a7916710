//! Counting a colour of many queens, where almost no pair is compatible: skip most tests.
//!
//! Blocks ignore lanes and hold placements with diagonals in common. The probes are sliced too,
//! so a few ANDs give the *survivors*: those that leave all of a block's common diagonals free.
//! Only they are tested against the block. Long lists of probes are clustered as well, which rules
//! out 512 of them at a time.

use std::ops::Range;

use super::band::Unsliced;
use super::bit_list::BitList;
use super::class::{Class, Partial};
use super::cluster::{self, cluster, Member};
use super::hits::{Batch, Hits, BATCH};
use super::lookup::{self, Lookup};
use super::memory::{self, OutOfMemory};
use super::simd::Simd;
use super::slices::{Slices, BLOCK_BITS};
use super::tally::Tally;
use crate::bits;

/// Probes that meet every block before the next ones start: few enough to number in 16 bits.
const SWEEP: usize = 126 * BLOCK_BITS;
/// Probes are clustered within about this many parts, so that a suffix of rows can still be cut off.
const PARTS: usize = 16;

#[derive(Debug)]
pub(crate) struct Sliced {
    slices: Slices,
    /// For each block, the diagonals that all its placements use.
    common: Vec<u64>,
    /// For each placement, its lane's first cell in the tally.
    cells: Vec<u32>,
}

#[derive(Debug)]
pub(crate) struct Probes {
    slices: Slices,
    common: Vec<u64>,
    list: Vec<Probe>,
    /// For each row, the start of the part that has its first probe.
    starts: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    code: [u8; 6],
    row: u16,
}

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    lookup: Lookup<1>,
    survivors: Vec<u16>,
    hits: Option<Box<(Batch, Hits)>>,
}

impl Sliced {
    #[inline(always)]
    pub(crate) fn new(n: usize, unsliced: &Unsliced, rows: usize) -> Result<Self, OutOfMemory> {
        let len = unsliced.placements();
        let mut members = memory::with_capacity(len)?;
        for lane in 0..unsliced.lanes() {
            let tag = Tally::index(rows, 0, lane) as u32;
            members.extend(
                unsliced
                    .lane(lane)
                    .iter()
                    .map(|&diagonals| Member { diagonals, tag }),
            );
        }
        cluster(n, &mut members);

        let mut slices = Slices::with_capacity(n, len)?;
        slices.extend(members.iter().map(|member| member.diagonals));
        let mut cells = memory::with_capacity(len)?;
        cells.extend(members.iter().map(|member| member.tag));
        let common = cluster::common(&members).collect();
        Ok(Self {
            slices,
            common,
            cells,
        })
    }
}

impl Probes {
    /// `lists` has the placements of each tally row.
    #[inline(always)]
    pub(crate) fn new(n: usize, lists: &[&[Partial]]) -> Result<Self, OutOfMemory> {
        let len: usize = lists.iter().map(|list| list.len()).sum();
        let part_len = (len / PARTS + 1).next_multiple_of(BLOCK_BITS);
        let (mut list, mut starts) = (memory::with_capacity(len)?, Vec::new());
        for (row, partials) in (0..).zip(lists) {
            starts.push(list.len() / part_len * part_len);
            list.extend(partials.iter().map(|partial| Probe {
                code: partial.code(),
                row,
            }));
        }

        let (mut slices, mut common) = (Slices::with_capacity(n, len)?, Vec::new());
        let mut used = lists
            .iter()
            .copied()
            .flatten()
            .map(|partial| partial.diagonals);
        for part in list.chunks_mut(part_len) {
            let members = (0..part.len() as u32).zip(&mut used);
            let mut members: Vec<_> = members
                .map(|(tag, diagonals)| Member { diagonals, tag })
                .collect();
            cluster(n, &mut members);
            slices.extend(members.iter().map(|member| member.diagonals));
            common.extend(cluster::common(&members));
            let ordered: Vec<_> = members
                .iter()
                .map(|member| part[member.tag as usize])
                .collect();
            part.copy_from_slice(&ordered);
        }
        Ok(Self {
            slices,
            common,
            list,
            starts,
        })
    }

    /// The probes of a sweep that use none of the diagonals `common`, numbered within the sweep.
    #[inline(always)]
    fn survivors<'a>(
        &self,
        simd: impl Simd,
        sweep: &Range<usize>,
        common: u64,
        buffer: &'a mut [u16],
    ) -> &'a [u16] {
        let mut survivors = BitList::new(buffer);
        for index in sweep.start / BLOCK_BITS..sweep.end.div_ceil(BLOCK_BITS) {
            if self.common[index] & common != 0 {
                survivors.skip(BLOCK_BITS as u16);
                continue;
            }
            let free = self.slices.group(index);
            let mut left = simd.load(&free[free.len() - 1]);
            for diagonal in bits::members(common) {
                left = simd.and(left, simd.load(&free[diagonal]));
            }
            for word in simd.store(left).0 {
                survivors.push(word.to_le_bytes());
            }
        }
        survivors.finish()
    }
}

/// Fills the tally's rows from `first_row` on, and part of a few before it.
#[inline(always)]
pub(crate) fn count<S: Simd, const TABLES: usize>(
    simd: S,
    (sliced, probes): (&Sliced, &Probes),
    class: &Class,
    first_row: usize,
    scratch: &mut Scratch,
    tally: &mut Tally,
) -> Result<(), OutOfMemory> {
    let tables = scratch.lookup.tables::<TABLES>()?;
    memory::grow(&mut scratch.survivors, SWEEP)?;
    let (batch, hits) = &mut **scratch.hits.get_or_insert_with(Box::default);
    for start in (probes.starts[first_row]..probes.list.len()).step_by(SWEEP) {
        let sweep = start..probes.list.len().min(start + SWEEP);
        let list = &probes.list[sweep.clone()];
        for (block, &common) in sliced.common.iter().enumerate() {
            let survivors = probes.survivors(simd, &sweep, common, &mut scratch.survivors);
            if survivors.is_empty() {
                continue;
            }
            lookup::fill(simd, tables, class, [sliced.slices.group(block)]);
            for survivors in survivors.chunks(BATCH) {
                for (test, &survivor) in (0..BATCH).zip(survivors) {
                    let probe = &list[usize::from(survivor)];
                    let left = lookup::compatible(simd, tables, &probe.code, 0);
                    batch.record(simd, test, probe.row, left);
                }
                hits.add(batch.drain(block), &sliced.cells, tally);
            }
        }
    }
    hits.finish(&sliced.cells, tally);
    Ok(())
}
