//! The order of the work in a layer: slab by slab, with the sets `b` shared among threads.
//!
//! Here `a` and `b` are indices into the layer's lists of sets.

use std::ops::Range;

use super::plan::Plan;
use super::progress::Ledger;
use super::threads::{self, Sink};
use crate::count::steps::engine::{Band, Engine, Pairing};
use crate::count::units::work::Unit;
use crate::Error;

/// Enough tasks that the last ones keep no thread waiting for long.
const TASKS_PER_THREAD: usize = 16;
/// Up to this size a band takes a few milliseconds.
const LARGEST_BRISK_BOARD: usize = 20;

/// Bands, each with the sets `a` that it was made of.
type Slab = [(Vec<usize>, Band)];
/// Finished units with their sums, and their estimated effort.
type Report = (Vec<(Unit, u128)>, f64);

pub(crate) fn count_layer(
    engines: &mut [Engine],
    plan: &Plan,
    ledger: &mut Ledger<'_>,
) -> Result<(), Error> {
    let sets = plan.open.layer.a.len();
    for first in (0..sets).step_by(plan.slab) {
        let slab = slice(engines, plan, first..sets.min(first + plan.slab))?;
        count_slab(engines, plan, &slab, ledger)?;
    }
    Ok(())
}

/// Makes the bands of a slab, leaving out each `a` that has nothing to count.
fn slice(engines: &mut [Engine], plan: &Plan, sets: Range<usize>) -> Result<Box<Slab>, Error> {
    let layer = &plan.open.layer;
    let wanted: Vec<_> = sets
        .filter(|&a| (0..layer.b.len()).any(|b| plan.open.contains(a, b)))
        .collect();
    let bands: Vec<_> = wanted
        .chunk_by(|one, other| one / plan.band == other / plan.band)
        .collect();
    let task = |engine: &mut Engine, number: usize, sink: &mut Sink<'_, _>| {
        let sets: Vec<_> = bands[number].iter().map(|&a| layer.a[a]).collect();
        sink((
            bands[number].to_vec(),
            engine.band(layer, &plan.methods, &sets)?,
        ))
    };
    let mut slab = Vec::new();
    threads::share(engines, bands.len(), true, &task, &mut |band| {
        slab.push(band);
        Ok(())
    })?;
    slab.sort_by_key(|(members, _)| members[0]);
    Ok(slab.into())
}

fn count_slab(
    engines: &mut [Engine],
    plan: &Plan,
    slab: &Slab,
    ledger: &mut Ledger<'_>,
) -> Result<(), Error> {
    let is_wanted = |bands: &Slab, b| {
        bands
            .iter()
            .flat_map(|(members, _)| members)
            .any(|&a| plan.open.contains(a, b))
    };
    let sets: Vec<_> = (0..plan.open.layer.b.len())
        .filter(|&b| is_wanted(slab, b))
        .collect();
    // A task lists its own probes, so the slab is shared out only where the sets are too few.
    let shares = (TASKS_PER_THREAD * (engines.len() - 1))
        .div_ceil(sets.len().max(1))
        .max(1);
    let mut tasks = Vec::new();
    for bands in slab.chunks(slab.len().div_ceil(shares).max(1)) {
        tasks.extend(
            sets.iter()
                .filter(|&&b| is_wanted(bands, b))
                .map(|&b| (bands, b)),
        );
    }
    let task = |engine: &mut Engine, number: usize, sink: &mut Sink<'_, _>| {
        count_bands(engine, plan, tasks[number], sink)
    };
    let briskly = plan.open.layer.n <= LARGEST_BRISK_BOARD;
    let report = &mut |(finished, effort): Report| ledger.report(&finished, effort);
    threads::share(engines, tasks.len(), briskly, &task, report)
}

fn count_bands(
    engine: &mut Engine,
    plan: &Plan,
    (bands, b): (&Slab, usize),
    sink: &mut Sink<'_, Report>,
) -> Result<(), Error> {
    let (open, layer) = (&plan.open, &plan.open.layer);
    let bands = bands
        .iter()
        .filter(|(members, _)| members.iter().any(|&a| open.contains(a, b)));
    let Some((first, _)) = bands.clone().next() else {
        return Ok(());
    };
    let probes = &engine.probes(layer, &plan.methods, layer.b[b], layer.a[first[0]])?;
    for (members, band) in bands {
        let wanted = &Vec::from_iter(members.iter().map(|&a| open.contains(a, b)));
        let pairing = Pairing {
            layer,
            band,
            probes,
            wanted,
        };
        let sums = engine.sums(pairing)?;
        let (mut finished, mut effort) = (Vec::with_capacity(members.len()), 0.0);
        let counted = members.iter().zip(sums);
        for (&a, sum) in counted.filter(|&(&a, _)| open.contains(a, b)) {
            finished.push((open.unit(a, b), sum));
            effort += plan.effort[a];
        }
        sink((finished, effort))?;
    }
    Ok(())
}
