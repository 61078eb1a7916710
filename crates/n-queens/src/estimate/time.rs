//! The time of a count: random bands, sliced whole, each against some sets `b` for some sweeps.

use std::ops::Range;
use std::time::Instant;

use fastrand::Rng;

use super::urn::Urn;
use crate::count::kernels::processor::Processor;
use crate::count::kernels::simd::STRIP;
use crate::count::run::plan::Plan;
use crate::count::run::threads::{self, Sink};
use crate::count::steps::engine::{Band, Engine, Pairing};
use crate::count::steps::method::Estimate;
use crate::count::units::layer::Side;
use crate::Error;

/// A layer with less of the effort is not timed, but taken to run at the others' pace.
const LEAST_SHARE: f64 = 0.01;
/// A *trial* is a band against one `b`. A band has this many, or fewer if they are slow.
const TRIALS: f64 = 6.0;
/// A trial takes the sweeps that fit in this time, but at least one.
const TRIAL_SECONDS: f64 = 0.4;
/// A slow processor's pace, to guess how long work takes before any is timed.
const SECONDS_PER_CYCLE: f64 = 0.7e-9;
const SECONDS_TO_SLICE_A_BYTE: f64 = 6e-9;
/// Steps of this size, round the unit interval, spread any number of draws evenly.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// A guess at the core-seconds of a whole count.
pub(super) fn guess(plans: &[Plan]) -> f64 {
    plans.iter().map(Plan::total_effort).sum::<f64>() * SECONDS_PER_CYCLE
}

/// A guess at the time for one band of each layer that is timed.
pub(super) fn least_seconds(processor: Processor, plans: &[Plan], threads: usize) -> f64 {
    let one_band = |(plan, urn): &(&Plan, Urn)| {
        let trial = trial_seconds(processor, plan, urn.draw(0.5));
        let rounds = trials(trial).div_ceil(threads);
        plan.slicing_bytes * SECONDS_TO_SLICE_A_BYTE + trial * rounds as f64
    };
    timed_layers(plans).iter().map(one_band).sum()
}

/// The core-seconds of a whole count.
pub(super) fn sample(
    processor: Processor,
    plans: &[Plan],
    threads: usize,
    mut rng: Rng,
    seconds: f64,
) -> Result<f64, Error> {
    let (start, layers) = (Instant::now(), timed_layers(plans));
    let effort: f64 = layers.iter().map(|(_, urn)| urn.total).sum();
    let scale = plans.iter().map(Plan::total_effort).sum::<f64>() / effort;
    let (mut total, mut deadline) = (0.0, 0.0);
    for (plan, urn) in &layers {
        deadline += seconds * urn.total / effort;
        let mut engines: Vec<_> = (0..threads).map(|_| Engine::new(processor)).collect();
        let mut rng = rng.fork();
        let (mut fraction, mut sum, mut draws) = (rng.f64(), 0.0, 0.0);
        loop {
            let begun = Instant::now();
            let first = urn.draw(fraction) / plan.band * plan.band;
            let members = first..urn.efforts.len().min(first + plan.band);
            let members: Vec<_> = members.filter(|&a| urn.efforts[a] > 0.0).collect();
            let chance = members.iter().map(|&a| urn.efforts[a]).sum::<f64>() / urn.total;
            let trials = trials(trial_seconds(processor, plan, members[0]));
            sum += time_band(&mut engines, plan, &members, trials, &mut rng)? / chance;
            (fraction, draws) = ((fraction + GOLDEN).fract(), draws + 1.0);
            if (start.elapsed() + begun.elapsed() / 2).as_secs_f64() >= deadline {
                break;
            }
        }
        total += sum / draws * scale;
    }
    Ok(total)
}

/// The lightest first, so that the heaviest has the time that they leave.
fn timed_layers(plans: &[Plan]) -> Vec<(&Plan, Urn)> {
    let mut layers: Vec<_> = plans.iter().map(|plan| (plan, Urn::new(plan))).collect();
    let effort: f64 = layers.iter().map(|(_, urn)| urn.total).sum();
    layers.retain(|(_, urn)| urn.total >= LEAST_SHARE * effort);
    layers.sort_by(|one, other| one.1.total.total_cmp(&other.1.total));
    layers
}

/// A guess at the time for the band of this `a` against one `b`.
fn band_seconds(plan: &Plan, a: usize) -> f64 {
    plan.effort[a] * plan.band as f64 * SECONDS_PER_CYCLE
}

/// A guess at the time for a trial of that band.
fn trial_seconds(processor: Processor, plan: &Plan, a: usize) -> f64 {
    let (layer, all) = (&plan.open.layer, band_seconds(plan, a));
    let (more, band) = (layer.by_queens()[1], vec![layer.a[a]; plan.band]);
    let sweep = Estimate::new(processor, layer, more).sweep(&plan.methods[more as usize], &band);
    let sets = layer.weighted(more, Side::Probe, band[0]).len();
    let one_sweep = all * sweep.next_multiple_of(STRIP) as f64 / sets as f64;
    one_sweep.max(TRIAL_SECONDS).min(all)
}

/// How many trials a band has, if each takes so long.
fn trials(seconds: f64) -> usize {
    (TRIALS * TRIAL_SECONDS / seconds).clamp(2.0, TRIALS) as usize
}

/// The core-seconds to slice the band of these sets `a`, and to count it against every `b`.
fn time_band(
    engines: &mut [Engine],
    plan: &Plan,
    members: &[usize],
    trials: usize,
    rng: &mut Rng,
) -> Result<f64, Error> {
    let (start, layer) = (Instant::now(), &plan.open.layer);
    let sets: Vec<_> = members.iter().map(|&a| layer.a[a]).collect();
    let band = engines[0].band(layer, &plan.methods, &sets)?;
    let slicing = start.elapsed().as_secs_f64();

    let is_open = |&b: &usize| members.iter().any(|&a| plan.open.contains(a, b));
    let mut open: Vec<_> = (0..layer.b.len()).filter(is_open).collect();
    open.sort_by_key(|&b| layer.b[b].spread(layer.n));
    let trials = trials.next_multiple_of(engines.len());
    let offsets = [rng.f64(), rng.f64()];
    let task = |engine: &mut Engine, trial: usize, sink: &mut Sink<'_, f64>| {
        let rank = (trial as f64 + offsets[0]) / trials as f64;
        let b = open[(rank * open.len() as f64) as usize % open.len()];
        let position = (offsets[1] + GOLDEN * trial as f64).fract();
        sink(time_trial(engine, plan, (members, &band), b, position)?)
    };
    let mut counting = 0.0;
    threads::share(engines, trials, true, &task, &mut |seconds| {
        counting += seconds / trials as f64 * open.len() as f64;
        Ok(())
    })?;
    Ok(slicing + counting)
}

/// The seconds for a band against one `b`, from the sweeps at some `position` between 0 and 1.
fn time_trial(
    engine: &mut Engine,
    plan: &Plan,
    (members, band): (&[usize], &Band),
    b: usize,
    position: f64,
) -> Result<f64, Error> {
    let (start, layer) = (Instant::now(), &plan.open.layer);
    let probes = &engine.probes(layer, &plan.methods, layer.b[b], layer.a[members[0]])?;
    // These serve every band of a slab.
    let bands = plan.slab.min(layer.a.len()).div_ceil(plan.band);
    let mut seconds = start.elapsed().as_secs_f64() / bands as f64;

    let wanted = &Vec::from_iter(members.iter().map(|&a| plan.open.contains(a, b)));
    let pairing = Pairing {
        layer,
        band,
        probes,
        wanted,
    };
    let share = TRIAL_SECONDS / band_seconds(plan, members[0]);
    let [fewer, more] = layer.by_queens();
    for colour in [fewer, more] {
        let all = band.sweeps(layer, colour);
        let len = ((share * all.len() as f64) as usize).clamp(1, all.len());
        let some = &all[(position * (all.len() - len + 1) as f64) as usize..][..len];
        let start = Instant::now();
        if colour == fewer {
            engine.tally(pairing, colour, some)?;
        } else {
            engine.multiply(pairing, colour, some)?;
        }
        let sets =
            |sweeps: &[Range<usize>]| sweeps.iter().map(|sweep| sweep.len()).sum::<usize>() as f64;
        seconds += start.elapsed().as_secs_f64() * sets(&all) / sets(some);
    }
    Ok(seconds)
}
