//! Estimates of a layer's size and cost, and the tiling that follows from them.
//!
//! A *slab* is the bands that are in memory together. Each `b` lists its probes once a slab.

use super::layer::{Colour, Layer, Side};
use super::lines::LineSet;

/// More sets `a` in a band give tighter clusters, but more tests that symmetry then discards.
const LARGEST_BAND: usize = 8;
const BAND_PLACEMENTS: f64 = 2e6;
const BAND_CELLS: f64 = 1e6;
const SLAB_BYTES: f64 = 300e6;
/// With this many sets `a` in a slab, listing the probes is about 1% of the work.
const LARGEST_SLAB: usize = 128;

pub(crate) struct Plan {
    /// Sets `a` in a band and in a slab. Both are powers of two.
    pub(crate) band: usize,
    pub(crate) slab: usize,
    /// The memory of a slab, and of each thread.
    pub(crate) shared_bytes: f64,
    pub(crate) thread_bytes: f64,
}

impl Plan {
    pub(crate) fn new(layer: &Layer) -> Self {
        let listed = |side| -> f64 {
            let sets = |colour| layer.columns(colour, side).len() as f64;
            Colour::BOTH
                .map(|colour| sets(colour) * placements(layer, colour, side))
                .iter()
                .sum()
        };
        let (sliced, probes) = (listed(Side::Sliced), listed(Side::Probe));
        let cells = tuples(layer, layer.a[0]);
        // A bit for each diagonal, and a tally cell's number or padding.
        let sliced_bytes = sliced * (layer.n as f64 / 4.0 + 4.0);
        let band = fitting(
            (BAND_PLACEMENTS / sliced).min(BAND_CELLS / cells),
            LARGEST_BAND,
        );
        let slab = fitting(SLAB_BYTES / sliced_bytes, LARGEST_SLAB).max(band);

        // Widely spread rows have more placements than the average.
        let longest = 2.0 * sliced.max(probes);
        Self {
            band,
            slab,
            shared_bytes: 1.5 * sliced_bytes * slab.min(layer.a.len()) as f64,
            thread_bytes: 48.0 * longest + band as f64 * (24.0 * sliced + 6.0 * cells),
        }
    }
}

/// The time of a unit with this `a`, roughly in cycles. The constants are fitted to measurements.
pub(crate) fn effort(layer: &Layer, a: LineSet) -> f64 {
    let per_tuple = Colour::BOTH.map(|colour| {
        let pairs =
            placements(layer, colour, Side::Sliced) * placements(layer, colour, Side::Probe);
        if layer.is_dense(colour) {
            1.0 + 0.022 * pairs
        } else {
            0.13 * pairs.powf(0.65)
        }
    });
    tuples(layer, a) * (per_tuple[0] + per_tuple[1])
}

/// How many `(c, d)` have weight with `a`.
fn tuples(layer: &Layer, a: LineSet) -> f64 {
    let sets = |side| {
        layer.columns(Colour::White, side).len() - layer.first_columns(Colour::White, side, a)
    };
    (sets(Side::Sliced) * sets(Side::Probe)) as f64
}

/// A class's mean placements on one row set and one column set.
fn placements(layer: &Layer, colour: Colour, side: Side) -> f64 {
    let lines = (layer.n as f64 / 2.0).max(4.0);
    // The chance that two queens attack. It is a little higher among queens already at peace.
    let attack = 2.0 * (2.0 * lines - 1.0) / (3.0 * lines * (lines - 1.0));
    let choices = |earlier: f64| {
        let attack = attack * (1.0 + 0.25 * attack * (earlier - 1.0));
        (earlier + 1.0) * (1.0 - attack).powf(earlier)
    };
    (0..layer.class_queens(colour, side))
        .map(|earlier| choices(earlier as f64))
        .product()
}

/// The greatest power of two within `room` and `most`, but at least 1.
fn fitting(room: f64, most: usize) -> usize {
    1 << (room as usize).clamp(1, most).ilog2()
}
