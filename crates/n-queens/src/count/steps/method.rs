//! Choosing a colour's method and anchors, by estimating the cycles that one cell of its tally costs.
//!
//! A poor estimate costs time, and never changes a sum.

use std::ops::{Range, RangeInclusive};

use super::class::arrangements;
use crate::count::kernels::processor::Processor;
use crate::count::kernels::simd::BLOCK_BITS;
use crate::count::units::layer::{Colour, Layer, Side};
use crate::count::units::lines::LineSet;

/// With more anchors, lanes would hold one placement each.
pub(crate) const DEEPEST: usize = 3;
/// A dense probe's code is four bytes.
pub(crate) const MOST_DENSE_PROBE_QUEENS: usize = 8;

// What each step takes, in cycles. They are fitted to profiles; a test's own is the kernel's.
/// Dense: starting a run and storing its sums, and adding one lane's sum to the tally.
const RUN: f64 = 5.0;
const LANE: f64 = 0.3;
/// Dense: deciding whether a group spares one probe, and finding where one run starts.
const CHOICE: f64 = 0.35;
const START: f64 = 4.0;
/// Dense: an anchor spares more than its row's mean would, since those near a side attack little.
const UNEVEN: f64 = 1.1;
/// Sparse: fetching a probe to test, and taking one hit to the tally.
const FETCH: f64 = 6.0;
const HIT: f64 = 9.0;
/// With more cells than this for each `a`, a hit misses the cache and costs half more.
const CACHED_CELLS: f64 = 150e3;
/// Both: filling one entry of a table for one block.
const ENTRY: f64 = 3.0;

/// A dense sweep has about so many probes: few enough to stay in the L2 cache.
const DENSE_SWEEP: f64 = 65_536.0;
/// A sparse sweep leaves each block about so many. More make tighter clusters of probes.
const SPARSE_SWEEP: f64 = 8000.0;
/// With over one hit in ten tests, it matters more that the tally stays in the cache.
const SHORT_SPARSE_SWEEP: f64 = 1500.0;

#[derive(Clone, Debug)]
pub(crate) enum Method {
    /// With as many anchors, out of `depths`, as suits each family.
    Dense {
        depths: RangeInclusive<usize>,
    },
    Sparse,
}

/// Consecutive members of a band that all have the rows `anchors`, and so can share groups.
#[derive(Clone, Debug, Default)]
pub(crate) struct Family {
    pub(crate) members: Range<usize>,
    pub(crate) anchors: Vec<usize>,
}

/// What a method takes.
pub(crate) struct Cost {
    pub(crate) method: Method,
    /// For one cell.
    pub(crate) cycles: f64,
    /// The placements of one slot, and their padding.
    pub(crate) bits: f64,
}

/// One colour of a layer, on one kernel.
pub(crate) struct Estimate<'a> {
    layer: &'a Layer,
    colour: Colour,
    processor: Processor,
    /// Each class's queens, and its mean placements on one row set and one column set.
    sliced_queens: usize,
    probe_queens: usize,
    pub(crate) sliced: f64,
    pub(crate) probes: f64,
}

impl<'a> Estimate<'a> {
    pub(crate) fn new(processor: Processor, layer: &'a Layer, colour: Colour) -> Self {
        let sliced_queens = layer.class_queens(colour, Side::Sliced);
        let probe_queens = layer.class_queens(colour, Side::Probe);
        Self {
            layer,
            colour,
            processor,
            sliced_queens,
            probe_queens,
            sliced: arrangements(layer.n, sliced_queens, sliced_queens),
            probes: arrangements(layer.n, probe_queens, probe_queens),
        }
    }

    /// The methods that can count this colour, cheapest first for a band like this one.
    pub(crate) fn methods(&self, band: &[LineSet]) -> Vec<Cost> {
        let (method, cycles, bits) = (Method::Sparse, self.sparse(band), self.sliced);
        let mut costs = vec![Cost {
            method,
            cycles,
            bits,
        }];
        if self.probe_queens <= MOST_DENSE_PROBE_QUEENS {
            let depths = 0..=DEEPEST;
            let (families, cycles) = self.families(band, &depths);
            let depth = families.iter().map(|family| family.anchors.len()).max();
            let (method, bits) = (Method::Dense { depths }, self.padded(depth.unwrap_or(0)));
            costs.push(Cost {
                method,
                cycles,
                bits,
            });
        }
        costs.sort_by(|one, other| one.cycles.total_cmp(&other.cycles));
        costs
    }

    /// The cheapest division of a band into families, and the cycles of a cell in each.
    ///
    /// A longer family fills its groups better, but shares fewer rows, and less central ones.
    pub(crate) fn families(
        &self,
        band: &[LineSet],
        depths: &RangeInclusive<usize>,
    ) -> (Vec<Family>, f64) {
        // For each number of first members: the least cycles, and the last family of that division.
        let mut best = vec![(f64::INFINITY, Family::default()); band.len() + 1];
        best[0].0 = 0.0;
        for start in 0..band.len() {
            let mut shared: Vec<_> = self.colour.share(band[start]).lines().collect();
            shared.sort_by_key(|&row| (2 * row + 1).abs_diff(self.layer.n));
            let (sets, rows) = (self.sets(band[start]), shared.len());
            let depths = depths.clone().map(|depth| depth.min(rows));
            for (end, &a) in (start + 1..).zip(&band[start..]) {
                shared.retain(|&row| self.colour.share(a).lines().any(|line| line == row));
                for anchors in depths.clone().map_while(|depth| shared.get(..depth)) {
                    let cycles = best[start].0
                        + (end - start) as f64 * self.dense(anchors, end - start, sets);
                    if cycles < best[end].0 {
                        let (members, anchors) = (start..end, anchors.to_vec());
                        best[end] = (cycles, Family { members, anchors });
                    }
                }
            }
        }
        let (mut families, mut end) = (Vec::new(), band.len());
        while end > 0 {
            families.insert(0, best[end].1.clone());
            end = families[0].members.start;
        }
        (families, best[band.len()].0 / band.len() as f64)
    }

    /// How many column sets of probes a sweep should have.
    pub(crate) fn sweep(&self, method: &Method, band: &[LineSet]) -> usize {
        let spared = self.spared(band);
        let tests = self.sliced / BLOCK_BITS as f64 * self.probes * spared;
        let probes = match method {
            Method::Dense { .. } => DENSE_SWEEP,
            Method::Sparse if self.hits() > 0.1 * tests => SHORT_SPARSE_SWEEP / spared,
            Method::Sparse => SPARSE_SWEEP / spared,
        };
        (probes / self.probes).ceil() as usize
    }

    /// The cycles of a cell, in a family of so many `members`.
    fn dense(&self, anchors: &[usize], members: usize, [sliced_sets, probe_sets]: [f64; 2]) -> f64 {
        let n = self.layer.n.max(4);
        let spares = |&row: &usize| {
            // A diagonal has 1.5/n of the other class from the middle row, and 1/n from the edge.
            let off_centre = (2 * row + 1).abs_diff(n) as f64 / n as f64;
            let share = (1.5 - off_centre.powi(2) / 2.0) / n as f64;
            let is_free = 1.0 - share * self.probe_queens as f64;
            UNEVEN * is_free.max(0.1).powi(2)
        };
        let run = self.probes * anchors.iter().map(spares).product::<f64>();
        let candidates = match anchors.len() {
            DEEPEST => self.probes * spares(&anchors[0]),
            _ => self.probes,
        };

        // These are each slot's share. A group ends in a part-filled block.
        let slots = sliced_sets * members as f64;
        let groups = arrangements(n, n.div_ceil(2), anchors.len()) / slots;
        let bits = self.padded(anchors.len());
        let lanes = bits / 8.0 * self.processor.lanes_per_byte() as f64;
        let blocks = bits / BLOCK_BITS as f64 + 0.5 * groups;

        let testing = blocks * (run * self.test() + RUN + self.fill() / probe_sets);
        let choosing = groups * (CHOICE * candidates + START + self.fill() / probe_sets);
        testing + choosing + LANE * lanes
    }

    fn sparse(&self, band: &[LineSet]) -> f64 {
        let [sliced_sets, probe_sets] = self.sets(band[0]);
        let is_cached = sliced_sets * probe_sets <= CACHED_CELLS;
        let hit = if is_cached { HIT } else { 1.5 * HIT };

        let blocks = self.sliced / BLOCK_BITS as f64;
        let spared = self.probes * self.spared(band);
        let testing = spared * (FETCH + self.test() / 2.0) + self.fill() / probe_sets;
        blocks * testing + hit * self.hits()
    }

    /// The mean count of a cell.
    fn hits(&self) -> f64 {
        // Queens fall as if on 0.76n equal diagonals each way, and a hit needs them all distinct.
        let diagonals = 0.76 * self.layer.n.max(4) as f64;
        let is_free = |earlier: usize| {
            1.0 - (self.sliced_queens as f64 / (diagonals - earlier as f64).max(1.0)).min(1.0)
        };
        let one_way: f64 = (0..self.probe_queens).map(is_free).product();
        self.sliced * self.probes * one_way.powi(2)
    }

    /// The share of the probes that a sparse block is tested against. The more blocks a band has,
    /// the more diagonals each has in common.
    fn spared(&self, band: &[LineSet]) -> f64 {
        let blocks = self.sliced * self.sets(band[0])[0] * band.len() as f64 / BLOCK_BITS as f64;
        let exponent = -1.5 * self.probe_queens as f64 / self.layer.n.max(4) as f64;
        blocks.max(1.0).powf(exponent)
    }

    /// A slot has a list for each way to stand the anchors, and each ends in a part-filled lane.
    fn padded(&self, depth: usize) -> f64 {
        let lists = arrangements(self.layer.n, self.sliced_queens, depth);
        self.sliced + lists * (8 / self.processor.lanes_per_byte() - 1) as f64 / 2.0
    }

    /// Half of a test with three tables is their loads.
    fn test(&self) -> f64 {
        self.processor.test_cycles() * (self.probe_queens.div_ceil(2) + 3) as f64 / 6.0
    }

    /// A table has an entry for each pair of the n/2 columns, and about half are needed.
    fn fill(&self) -> f64 {
        ENTRY * (self.probe_queens.div_ceil(2) * self.layer.n.pow(2) / 8) as f64
    }

    /// How many column sets have weight with `a`, in the sliced class and in the probes.
    fn sets(&self, a: LineSet) -> [f64; 2] {
        [Side::Sliced, Side::Probe]
            .map(|side| self.layer.weighted(self.colour, side, a).len() as f64)
    }
}
