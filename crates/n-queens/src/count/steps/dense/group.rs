//! The sliced class, as the dense method lays it out.
//!
//! A *lane* is a byte (on AVX2 a nibble) of placements with one slot and the same *anchors*: the
//! queens on a few chosen rows. The lanes that have the same anchors make a *group*, which need be
//! tested only against the probes that those anchors spare. With no anchors, every pair is tested.
//!
//! ```text
//! present in a group    | 1 1 1 1 1 1 1 1 | 1 1 1 0 0 0 0 0 | 1 1 1 1 1 0 0 0 | …
//! slot of each lane              17                17                23
//! ```

use crate::count::kernels::processor::Processor;
use crate::count::kernels::simd::QUARTER;
use crate::count::steps::class::{Lists, Partial};
use crate::count::steps::memory::{self, OutOfMemory};
use crate::count::steps::method::{Family, DEEPEST};
use crate::count::steps::slices::{Slices, PADDING};
use crate::count::steps::slots::Slots;
use crate::count::units::layer::Layer;

pub(crate) struct Group {
    /// The diagonals that all its placements use.
    pub(super) common: u64,
    pub(super) slices: Slices,
    /// For each quarter of a block, the slots of its bytes; or of its low and then its high nibbles.
    slots: Vec<[u32; QUARTER]>,
}

impl Group {
    /// Sorts a family's placements into groups, and slices them. The deepest groups are so many
    /// that they make a branch for each first anchor.
    pub(crate) fn branches(
        processor: Processor,
        layer: &Layer,
        slots: &Slots,
        family: &Family,
        lists: &mut Lists,
    ) -> Result<Vec<Vec<Self>>, OutOfMemory> {
        let (anchors, per_byte) = (&family.anchors, processor.lanes_per_byte());
        let (keys, lane_bits) = (1 << (4 * anchors.len()), 8 / per_byte);
        let key = |partial: &Partial| partial.columns as usize & (keys - 1);
        let mut groups = vec![(Vec::new(), Vec::new()); keys];
        slots.list(
            layer,
            family.members.clone(),
            anchors,
            lists,
            &mut |slot, placements| {
                for alike in placements.chunk_by(|one, other| key(one) == key(other)) {
                    let (diagonals, slots) = &mut groups[key(&alike[0])];
                    let lanes = slots.len() + alike.len().div_ceil(lane_bits);
                    memory::reserve(diagonals, alike.len() + lane_bits)?;
                    diagonals.extend(alike.iter().map(|partial| partial.diagonals));
                    diagonals.resize(lanes * lane_bits, PADDING);
                    slots.resize(lanes, slot);
                }
                Ok(())
            },
        )?;
        let count = if anchors.len() == DEEPEST { 16 } else { 1 };
        let mut branches: Vec<_> = (0..count).map(|_| Vec::new()).collect();
        for (key, (diagonals, slots)) in groups.into_iter().enumerate() {
            if !slots.is_empty() {
                branches[key % count].push(Self::new(processor, layer.n, &diagonals, &slots)?);
            }
        }
        Ok(branches)
    }

    /// The slots of the lanes of up to `blocks` blocks, on a kernel with so many lanes `per_byte`.
    pub(super) fn slots(
        &self,
        first_block: usize,
        blocks: usize,
        per_byte: usize,
    ) -> &[[u32; QUARTER]] {
        let slots = &self.slots[4 * first_block * per_byte..];
        &slots[..slots.len().min(4 * blocks * per_byte)]
    }

    pub(super) fn new(
        processor: Processor,
        n: usize,
        diagonals: &[u64],
        slots: &[u32],
    ) -> Result<Self, OutOfMemory> {
        let per_byte = processor.lanes_per_byte();
        let mut ordered = memory::with_capacity(slots.len() / QUARTER + per_byte)?;
        for slots in slots.chunks(QUARTER * per_byte) {
            // Padding adds nothing, so any slot will do.
            let slot = |lane| *slots.get(lane).unwrap_or(&slots[0]);
            ordered.extend(
                (0..per_byte).map(|lane| std::array::from_fn(|byte| slot(byte * per_byte + lane))),
            );
        }
        let mut slices = Slices::default();
        slices.fill(processor, n, diagonals, |&used| used)?;
        Ok(Self {
            common: diagonals.iter().fold(!0, |all, used| all & used),
            slices,
            slots: ordered,
        })
    }
}
