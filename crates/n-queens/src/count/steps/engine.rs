//! The steps in order, for one band against one `b`.

use std::ops::Range;

use super::class::{Class, Lists, Partial};
use super::dense::{count::Dense, group::Group, runs::DenseProbes};
use super::memory::OutOfMemory;
use super::method::{Estimate, Family, Method};
use super::product;
use super::slots::Slots;
use super::sparse::{cluster::Clusters, count::Sparse};
use super::tally::Tally;
use crate::count::kernels::processor::Processor;
use crate::count::kernels::simd::STRIP;
use crate::count::units::layer::{Colour, Layer, Side};
use crate::count::units::lines::LineSet;

/// Both colours' sliced classes for some sets `a`.
pub(crate) struct Band([Sliced; 2]);

struct Sliced {
    slots: Slots,
    placements: ByMethod,
    /// About how many of the probes' column sets a sweep has.
    sweep: usize,
}

enum ByMethod {
    /// Each family's groups, in branches.
    Dense(Vec<(Family, Vec<Vec<Group>>)>),
    Sparse(Clusters<u32>),
}

/// Both colours' probe classes for one set `b`. A dense colour's probes are listed here, for all
/// the bands of a slab, unless they are too many. Others are listed for each sweep.
pub(crate) struct Probes {
    b: LineSet,
    colours: [(Class, Option<DenseProbes>); 2],
}

/// One band against one `b`.
#[derive(Clone, Copy)]
pub(crate) struct Pairing<'a> {
    pub(crate) layer: &'a Layer,
    pub(crate) band: &'a Band,
    pub(crate) probes: &'a Probes,
    /// Which members of the band are to be counted.
    pub(crate) wanted: &'a [bool],
}

/// One thread's kernel and buffers.
pub(crate) struct Engine {
    processor: Processor,
    lists: [Lists; 2],
    tallies: [Tally; 2],
    dense: Dense,
    sparse: Sparse,
}

impl Engine {
    pub(crate) fn new(processor: Processor) -> Self {
        Self {
            processor,
            lists: Default::default(),
            tallies: Default::default(),
            dense: Dense::default(),
            sparse: Sparse::default(),
        }
    }

    pub(crate) fn band(
        &mut self,
        layer: &Layer,
        methods: &[Method; 2],
        a: &[LineSet],
    ) -> Result<Band, OutOfMemory> {
        let processor = self.processor;
        let [white, black] = Colour::BOTH.map(|colour| {
            let slots = Slots::new(layer, colour, a);
            let lists = &mut self.lists[colour as usize];
            let method = &methods[colour as usize];
            let estimate = Estimate::new(processor, layer, colour);
            let placements = match method {
                Method::Dense { depths } => {
                    let mut families = Vec::new();
                    for family in estimate.families(a, depths).0 {
                        let branches = Group::branches(processor, layer, &slots, &family, lists)?;
                        families.push((family, branches));
                    }
                    ByMethod::Dense(families)
                }
                Method::Sparse => {
                    ByMethod::Sparse(Clusters::of_band(processor, layer, &slots, lists)?)
                }
            };
            Ok(Sliced {
                slots,
                placements,
                sweep: estimate.sweep(method, a),
            })
        });
        Ok(Band([white?, black?]))
    }

    /// The probes on `b` that have weight with `least_a`, and so with any later `a`.
    pub(crate) fn probes(
        &mut self,
        layer: &Layer,
        methods: &[Method; 2],
        b: LineSet,
        least_a: LineSet,
    ) -> Result<Probes, OutOfMemory> {
        let [white, black] = Colour::BOTH.map(|colour| {
            let class = Class::new(layer, colour, Side::Probe, b);
            let sets = layer.weighted(colour, Side::Probe, least_a);
            let is_sparse = matches!(methods[colour as usize], Method::Sparse);
            if is_sparse || sets.len() > class.sets_at_once() {
                return Ok((class, None));
            }
            let lists = self.lists[colour as usize].build(&class, colour, sets)?;
            let probes = DenseProbes::new(self.processor, &class, 0, &lists)?;
            Ok((class, Some(probes)))
        });
        let colours = [white?, black?];
        Ok(Probes { b, colours })
    }

    /// The sums of the units of the band's members, or 0 for those that are not wanted.
    pub(crate) fn sums(&mut self, pairing: Pairing<'_>) -> Result<Vec<u128>, OutOfMemory> {
        let Pairing { layer, band, .. } = pairing;
        let [fewer, more] = layer.by_queens();
        self.tally(pairing, fewer, &band.sweeps(layer, fewer))?;
        self.multiply(pairing, more, &band.sweeps(layer, more))
    }

    /// Tallies one colour sweep by sweep, and multiplies each with the other's tally while it is
    /// still in the cache.
    pub(crate) fn multiply(
        &mut self,
        pairing: Pairing<'_>,
        colour: Colour,
        sweeps: &[Range<usize>],
    ) -> Result<Vec<u128>, OutOfMemory> {
        let mut sums = vec![0; pairing.wanted.len()];
        for sweep in sweeps.chunks(1) {
            self.tally(pairing, colour, sweep)?;
            for member in (0..sums.len()).filter(|&member| pairing.wanted[member]) {
                sums[member] += self.sum(pairing, member)?;
            }
        }
        Ok(sums)
    }

    /// Fills one colour's tally for some consecutive sweeps.
    pub(crate) fn tally(
        &mut self,
        pairing: Pairing<'_>,
        colour: Colour,
        sweeps: &[Range<usize>],
    ) -> Result<(), OutOfMemory> {
        let Pairing { layer, wanted, .. } = pairing;
        let sliced = &pairing.band.0[colour as usize];
        let (class, listed) = &pairing.probes.colours[colour as usize];
        let (processor, slots) = (self.processor, &sliced.slots);
        let tally = &mut self.tallies[colour as usize];
        let lists = &mut self.lists[colour as usize];
        tally.reset(slots.len(), sweeps[0].start..sweeps[sweeps.len() - 1].end)?;
        // The first of some members needs the most column sets.
        let needed = |sweep: &Range<usize>, mut members: Range<usize>| {
            let first = members.find(|&member| wanted[member]);
            let sets = |member: usize| layer.weighted(colour, Side::Probe, slots.band[member]);
            sweep.start..sweep.end.min(first.map_or(0, |member| sets(member).len()))
        };
        let columns = layer.columns(colour, Side::Probe);
        for sweep in sweeps {
            match &sliced.placements {
                ByMethod::Dense(families) => {
                    let fresh;
                    let probes = match listed {
                        Some(probes) => probes,
                        None => {
                            let lists = lists.build(class, colour, &columns[sweep.clone()])?;
                            fresh = DenseProbes::new(processor, class, sweep.start, &lists)?;
                            &fresh
                        }
                    };
                    for (family, branches) in families {
                        let sets = needed(sweep, family.members.clone());
                        for groups in branches.iter().filter(|_| !sets.is_empty()) {
                            self.dense
                                .count(processor, groups, (class, probes), &sets, tally)?;
                        }
                    }
                }
                ByMethod::Sparse(clusters) => {
                    let (sets, at_once) = (needed(sweep, 0..wanted.len()), class.sets_at_once());
                    for first in sets.clone().step_by(at_once) {
                        let some = &columns[first..sets.end.min(first + at_once)];
                        let lists = lists.build(class, colour, some)?;
                        let probes = &Clusters::of_probes(processor, class, first, &lists)?;
                        self.sparse
                            .count(processor, clusters, (class, probes), tally)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// What the tallies hold of the unit of the band's `member`th `a`.
    fn sum(&mut self, pairing: Pairing<'_>, member: usize) -> Result<u128, OutOfMemory> {
        let (layer, b) = (pairing.layer, pairing.probes.b);
        let slots = pairing.band.0.each_ref().map(|sliced| &sliced.slots);
        let (a, lists) = (slots[0].band[member], &mut self.lists[0]);
        let mut recount = |colour, [sliced_set, probe_set]: [usize; 2]| {
            let mut list = |side, rows, index: usize| {
                let class = Class::new(layer, colour, side, rows);
                let set = &layer.columns(colour, side)[index..=index];
                Ok(lists.build(&class, colour, set)?[0].to_vec())
            };
            let sliced = list(Side::Sliced, a, sliced_set)?;
            let mut pairs = 0;
            for probe in list(Side::Probe, b, probe_set)? {
                let fits = |other: &&Partial| other.diagonals & probe.diagonals == 0;
                pairs += sliced.iter().filter(fits).count() as u64;
            }
            Ok(pairs)
        };
        let sum = product::sum(self.processor, slots, &self.tallies, member, &mut recount)?;
        Ok(u128::from(layer.symmetry.row_weight(a, b)) * sum)
    }
}

impl Band {
    /// Cuts a colour's column sets of probes into *sweeps*: each meets all the band before the next.
    pub(crate) fn sweeps(&self, layer: &Layer, colour: Colour) -> Vec<Range<usize>> {
        let Sliced { slots, sweep, .. } = &self.0[colour as usize];
        let sets = layer.weighted(colour, Side::Probe, slots.band[0]).len();
        let even = sets.div_ceil(sets.div_ceil(*sweep)).next_multiple_of(STRIP);
        let firsts = (0..sets).step_by(even);
        firsts.map(|first| first..sets.min(first + even)).collect()
    }
}

#[cfg(test)]
mod tests;
