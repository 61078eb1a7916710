//! A *band* is a few consecutive sets `a`, whose placements are sliced together.

use std::ops::Range;

use super::class::{Class, Lists, Partial};
use super::memory::OutOfMemory;
use crate::count::kernels::simd::{Cells, STRIP};
use crate::count::units::layer::{Colour, Layer, Side};
use crate::count::units::lines::LineSet;

/// Which slot of a colour's tally belongs to which `a` and column set.
pub(crate) struct Slots {
    pub(crate) colour: Colour,
    pub(crate) band: Vec<LineSet>,
    /// Where each `a` starts in `weights`, and where the last one ends.
    starts: Vec<usize>,
    /// The weight of each slot's column set. Padding has 0.
    weights: Vec<Cells>,
}

/// Takes a slot and its placements.
type Visit<'a> = dyn FnMut(u32, &[Partial]) -> Result<(), OutOfMemory> + 'a;

impl Slots {
    pub(crate) fn new(layer: &Layer, colour: Colour, band: &[LineSet]) -> Self {
        let (mut starts, mut weights) = (vec![0], Vec::new());
        for &a in band {
            for sets in layer.weighted(colour, Side::Sliced, a).chunks(STRIP) {
                let weight = |&set| layer.symmetry.column_weight(a, set);
                weights.push(Cells(std::array::from_fn(|index| {
                    sets.get(index).map_or(0, weight)
                })));
            }
            starts.push(weights.len());
        }
        let band = band.to_vec();
        Self {
            colour,
            band,
            starts,
            weights,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.weights.len() * STRIP
    }

    /// The first slot of the band's `member`th `a`, and the weights of all its slots.
    pub(crate) fn of(&self, member: usize) -> (usize, &[Cells]) {
        let (start, end) = (self.starts[member], self.starts[member + 1]);
        (start * STRIP, &self.weights[start..end])
    }

    /// Hands `visit` each slot of some members with its placements, sorted by the rows `anchors`.
    pub(crate) fn list(
        &self,
        layer: &Layer,
        members: Range<usize>,
        anchors: &[usize],
        lists: &mut Lists,
        visit: &mut Visit<'_>,
    ) -> Result<(), OutOfMemory> {
        for member in members {
            let (colour, a) = (self.colour, self.band[member]);
            let mut class = Class::new(layer, colour, Side::Sliced, a);
            class.rows.retain(|row| !anchors.contains(row));
            class.rows = [anchors, &class.rows].concat();
            let sets = layer.weighted(colour, Side::Sliced, a);
            let mut slots = self.of(member).0 as u32..;
            for sets in sets.chunks(class.sets_at_once()) {
                for (placements, slot) in lists.build(&class, colour, sets)?.iter().zip(&mut slots)
                {
                    visit(slot, placements)?;
                }
            }
        }
        Ok(())
    }
}
