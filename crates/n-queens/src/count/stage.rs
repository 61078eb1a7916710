//! One layer of a run, made ready: which of its units need counting, and what each will cost.

use super::plan::{self, Plan};
use super::room::Room;
use super::work::Units;

pub(crate) struct Stage {
    /// The units to count, and those known to be zero.
    pub(crate) open: Units,
    pub(crate) empty: Units,
    /// The estimated time of an open unit, by its `a`.
    pub(crate) effort: Vec<f64>,
}

impl Stage {
    pub(crate) fn new(units: &Units) -> Self {
        let (layer, room) = (&units.layer, Room::new(&units.layer));
        let a_spreads: Vec<_> = layer.a.iter().map(|&a| room.spreads(a)).collect();
        let b_spreads: Vec<_> = layer.b.iter().map(|&b| room.spreads(b)).collect();
        let (mut open, mut empty) = (units.clone(), units.clone());
        open.retain(|_, a, b| room.suffices(a_spreads[a], b_spreads[b]));
        empty.retain(|_, a, b| !open.contains(a, b));
        let effort = layer.a.iter().map(|&a| plan::effort(layer, a)).collect();
        Self {
            open,
            empty,
            effort,
        }
    }

    /// How to tile the layer, unless it has nothing to count.
    pub(crate) fn plan(&self) -> Option<Plan> {
        let has_work = self.open.indices().next().is_some();
        has_work.then(|| Plan::new(&self.open.layer))
    }

    pub(crate) fn total_effort(&self) -> f64 {
        self.open.indices().map(|(a, _)| self.effort[a]).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::layer::{Colour, Layer, Side};
    use crate::count::MAX_SIZE;

    #[test]
    fn every_probe_that_is_counted_fits_its_code() {
        for layer in (0..=MAX_SIZE).flat_map(Layer::all) {
            let fits = |colour| {
                let rows = if layer.is_dense(colour) {
                    0..=6
                } else {
                    5..=12
                };
                rows.contains(&layer.class_queens(colour, Side::Probe))
            };
            if !Colour::BOTH.into_iter().all(fits) {
                let n = layer.n;
                assert!(Stage::new(&Units::new(layer)).plan().is_none(), "n = {n}");
            }
        }
    }
}
