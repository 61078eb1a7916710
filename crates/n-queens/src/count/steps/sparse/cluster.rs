//! Ordering placements so that those in one block have diagonals in common.
//!
//! A probe on any such diagonal attacks the whole block, and need not be tested against it.

use crate::count::kernels::processor::Processor;
use crate::count::kernels::simd::BLOCK_BITS;
use crate::count::steps::class::{Class, Lists, Partial};
use crate::count::steps::memory::{self, OutOfMemory};
use crate::count::steps::slices::Slices;
use crate::count::steps::slots::Slots;
use crate::count::steps::tables;
use crate::count::units::layer::Layer;

/// Placements in that order, each with a tag.
pub(crate) struct Clusters<T> {
    pub(super) slices: Slices,
    /// For each block, the diagonals that all its placements use.
    pub(super) common: Vec<u64>,
    pub(super) tags: Vec<T>,
}

/// The tag of a probe.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    pub(super) code: [u8; 6],
    pub(super) set: u16,
}

/// A placement's diagonals and its tag, without padding: a band has a hundred million.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Member<T: Copy>(u64, T);

impl Clusters<u32> {
    /// A band's placements, tagged with their slots.
    pub(crate) fn of_band(
        processor: Processor,
        layer: &Layer,
        slots: &Slots,
        lists: &mut Lists,
    ) -> Result<Self, OutOfMemory> {
        let mut members = Vec::new();
        slots.list(
            layer,
            0..slots.band.len(),
            &[],
            lists,
            &mut |slot, placements| {
                memory::reserve(&mut members, placements.len())?;
                members.extend(
                    placements
                        .iter()
                        .map(|partial| Member(partial.diagonals, slot)),
                );
                Ok(())
            },
        )?;
        Self::new(processor, layer.n, members)
    }
}

impl Clusters<Probe> {
    /// `lists` has the placements of each column set from `first_set` on.
    pub(crate) fn of_probes(
        processor: Processor,
        class: &Class,
        first_set: usize,
        lists: &[&[Partial]],
    ) -> Result<Self, OutOfMemory> {
        let mut members = memory::with_capacity(lists.iter().map(|list| list.len()).sum())?;
        for (set, list) in (first_set as u16..).zip(lists) {
            members.extend(list.iter().map(|partial| {
                let [code @ .., _, _] = tables::code(class, partial);
                Member(partial.diagonals, Probe { code, set })
            }));
        }
        Self::new(processor, class.n, members)
    }
}

impl<T: Copy + Default> Clusters<T> {
    fn new(
        processor: Processor,
        n: usize,
        mut members: Vec<Member<T>>,
    ) -> Result<Self, OutOfMemory> {
        cluster(n, &mut members);
        let mut tags = memory::with_capacity(members.len() + BLOCK_BITS)?;
        tags.extend(members.iter().map(|member| member.1));
        tags.resize(members.len().next_multiple_of(BLOCK_BITS), T::default());
        let common = |block: &[Member<T>]| block.iter().fold(!0, |all, member| all & member.0);
        let mut slices = Slices::default();
        slices.fill(processor, n, &members, |member| member.0)?;
        Ok(Self {
            slices,
            common: members.chunks(BLOCK_BITS).map(common).collect(),
            tags,
        })
    }

    pub(super) fn tags_of(&self, block: usize) -> &[T; BLOCK_BITS] {
        let tags = self.tags[block * BLOCK_BITS..].first_chunk();
        tags.expect("the last block is padded")
    }
}

/// Splits on the diagonal that rules out most pairs, and again within both parts.
fn cluster<T: Copy>(n: usize, mut members: &mut [Member<T>]) {
    // Diagonals on which the sample misled: they split nothing off.
    let mut rejected = 0;
    while members.len() > BLOCK_BITS {
        let Some(diagonal) = busiest(n, members, rejected) else {
            return;
        };
        let users = move_users_first(members, diagonal);
        if users == members.len() || users < BLOCK_BITS {
            rejected |= 1 << diagonal;
            continue;
        }
        // The users that do not fill a block stay with the rest, so that no block needs padding.
        let (using, rest) = members.split_at_mut(users / BLOCK_BITS * BLOCK_BITS);
        cluster(n, using);
        members = rest;
    }
}

/// The diagonal with most users in a sample, weighted by how often a probe will stand on it.
fn busiest<T: Copy>(n: usize, members: &[Member<T>], rejected: u64) -> Option<usize> {
    const SAMPLE: usize = 255;
    // Byte `j` of `counters[i]` counts diagonal `8j + i`.
    let mut counters = [0u64; 8];
    for member in members.iter().step_by(members.len() / SAMPLE).take(SAMPLE) {
        for (shift, counter) in counters.iter_mut().enumerate() {
            *counter += member.0 >> shift & 0x0101_0101_0101_0101;
        }
    }
    let users = |diagonal: usize| usize::from(counters[diagonal % 8].to_le_bytes()[diagonal / 8]);
    let length = |diagonal: usize| n - (2 * (diagonal % n)).abs_diff(n - 1);
    (0..2 * n)
        .filter(|&diagonal| rejected >> diagonal & 1 == 0 && users(diagonal) < SAMPLE)
        .filter(|&diagonal| users(diagonal) * members.len() >= BLOCK_BITS * SAMPLE)
        .max_by_key(|&diagonal| users(diagonal) * length(diagonal))
}

fn move_users_first<T: Copy>(members: &mut [Member<T>], diagonal: usize) -> usize {
    let mut users = 0;
    for index in 0..members.len() {
        // Swapping regardless avoids an unpredictable branch.
        let (member, other) = (members[index], members[users]);
        (members[index], members[users]) = (other, member);
        users += (member.0 >> diagonal & 1) as usize;
    }
    users
}
