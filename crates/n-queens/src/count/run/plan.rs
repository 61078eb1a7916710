//! One layer of a run, made ready: which units need counting, by what methods, in what portions.
//!
//! A *slab* is the bands that are in memory together. Each `b` lists its probes once a slab.

use crate::count::kernels::processor::Processor;
use crate::count::steps::class::LISTED_AT_ONCE;
use crate::count::steps::method::{Estimate, Method};
use crate::count::steps::tally::MOST_CELLS;
use crate::count::units::crowding::Crowding;
use crate::count::units::layer::{Colour, Side};
use crate::count::units::work::Units;

/// Sets `a` in a band. More give fuller groups and tighter clusters, but larger tallies, and more
/// cells that only the band's first `a` needs. A shard has at most 32 together.
const SPARSE_BAND: usize = 32;
const DENSE_BAND: usize = 8;
/// With seven probe queens, longer families repay a third anchor.
const DEEP_BAND: usize = 16;
/// These keep sixteen threads within 16 GB on every board.
const BAND_PLACEMENTS: f64 = 128e6;
const BAND_CELLS: f64 = 170e6;
const _: () = assert!(BAND_CELLS < MOST_CELLS as f64);
/// Sets `a` in a slab. With more, probes are listed less often, but memory grows.
const SPARSE_SLAB: usize = 64;
const DENSE_SLAB: usize = 128;
const SLAB_BYTES: f64 = 300e6;
/// Widely spread rows have more placements than the mean, and buffers grow in steps.
const MARGIN: f64 = 1.5;
const SMALL_BUFFERS: f64 = 2e6;

pub(crate) struct Plan {
    /// The units to count. The others are known to be zero.
    pub(crate) open: Units,
    pub(crate) methods: [Method; 2],
    /// Sets `a` in a band and in a slab. Both are powers of two.
    pub(crate) band: usize,
    pub(crate) slab: usize,
    /// The estimated cycles of an open unit, by its `a`.
    pub(crate) effort: Vec<f64>,
    /// The memory of a slab, of each band while it is sliced, and of each thread.
    slab_bytes: f64,
    pub(crate) slicing_bytes: f64,
    thread_bytes: f64,
}

impl Plan {
    /// Each colour gets its cheapest method, or with `second_opinion` its dearest.
    pub(crate) fn new(processor: Processor, units: &Units, second_opinion: bool) -> Self {
        let (layer, crowding) = (&units.layer, Crowding::new(&units.layer));
        let a_spreads: Vec<_> = layer.a.iter().map(|&a| crowding.spreads(a)).collect();
        let b_spreads: Vec<_> = layer.b.iter().map(|&b| crowding.spreads(b)).collect();
        let mut open = units.clone();
        open.retain(|_, a, b| crowding.allows(a_spreads[a], b_spreads[b]));

        let estimates = Colour::BOTH.map(|colour| Estimate::new(processor, layer, colour));
        let third = layer.a.len() / 8 / 3 * 8;
        let typical = &layer.a[third..layer.a.len().min(third + 8)];
        let [white, black] = estimates.each_ref().map(|estimate| {
            let mut costs = estimate.methods(typical);
            costs.swap_remove(if second_opinion { costs.len() - 1 } else { 0 })
        });
        let effort = |&a| {
            let sets = |colour| layer.weighted(colour, Side::Sliced, a).len() as f64;
            sets(Colour::White) * sets(Colour::Black) * (white.cycles + black.cycles)
        };
        let effort = layer.a.iter().map(effort).collect();

        // For one `a`: both colours' sliced placements, without and with their padding.
        let [c, d] = Colour::BOTH.map(|colour| layer.columns(colour, Side::Sliced).len() as f64);
        let sliced = c * estimates[0].sliced + d * estimates[1].sliced;
        let bits = c * white.bits + d * black.bits;
        // A bit for each diagonal, and the number of a slot.
        let sliced_bytes = bits * layer.n as f64 / 4.0 + 4.0 * sliced;
        let padded_cells = (c + 32.0) * (d + 32.0);

        let (methods, [_, more]) = ([white.method, black.method], layer.by_queens());
        let (band, slab) = match methods {
            [Method::Sparse, _] | [_, Method::Sparse] => (SPARSE_BAND, SPARSE_SLAB),
            _ if layer.class_queens(more, Side::Probe) >= 7 => (DEEP_BAND, DENSE_SLAB),
            _ => (DENSE_BAND, DENSE_SLAB),
        };
        let space = (BAND_PLACEMENTS / bits).min(BAND_CELLS / padded_cells);
        let band = fitting(space, band);
        let slab = fitting(SLAB_BYTES / sliced_bytes, slab).max(band);

        // A thread lists part of a class of each colour, and has a whole tally and a sweep's.
        let probes = d * estimates[0].probes + c * estimates[1].probes;
        let listed = sliced.max(probes).min(2.0 * LISTED_AT_ONCE);
        let (estimate, method) = (&estimates[more as usize], &methods[more as usize]);
        let sweep = estimate.sweep(method, &layer.a[..band.min(layer.a.len())]) as f64;
        let cells = padded_cells + padded_cells.min((c.max(d) + 32.0) * (sweep + 32.0));
        Self {
            slab_bytes: MARGIN * sliced_bytes * slab.min(layer.a.len()) as f64,
            slicing_bytes: MARGIN * 12.0 * bits * band as f64,
            thread_bytes: MARGIN * 64.0 * listed + 2.0 * cells * band as f64 + SMALL_BUFFERS,
            open,
            methods,
            band,
            slab,
            effort,
        }
    }

    /// The most memory that counting the layer takes.
    pub(crate) fn bytes(&self, threads: usize) -> u64 {
        if self.open.indices().next().is_none() {
            return 0;
        }
        let slicing = self.slicing_bytes * threads.min(self.slab / self.band) as f64;
        (self.slab_bytes + slicing + self.thread_bytes * threads as f64) as u64
    }

    pub(crate) fn total_effort(&self) -> f64 {
        self.open.indices().map(|(a, _)| self.effort[a]).sum()
    }
}

/// The greatest power of two within `space` and `most`, but at least 1.
fn fitting(space: f64, most: usize) -> usize {
    1 << (space as usize).clamp(1, most).ilog2()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::units::layer::{Layer, MAX_SIZE};
    use crate::Kernel;

    #[test]
    fn every_probe_that_is_counted_fits_its_code() {
        for layer in (0..=MAX_SIZE).flat_map(Layer::all) {
            let fits = |colour| layer.class_queens(colour, Side::Probe) <= 12;
            if !Colour::BOTH.into_iter().all(fits) {
                let (n, processor) = (layer.n, Kernel::best().processor().unwrap());
                let plan = Plan::new(processor, &Units::new(layer), false);
                assert_eq!(plan.open.indices().next(), None, "n = {n}");
            }
        }
    }
}
