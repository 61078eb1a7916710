//! The number of placements: a mean over random units, each counted on a few random column sets.

use fastrand::Rng;

use super::urn::Urn;
use crate::count::run::plan::Plan;
use crate::count::run::threads::{self, Sink};
use crate::count::steps::class::arrangements;
use crate::count::steps::engine::{Engine, Pairing};
use crate::count::units::layer::{Colour, Side};
use crate::Error;

/// Draws that are made in one go, and so the fewest in a layer.
const BATCH: usize = 32;
/// A draw has about so many placements in a class, on at most so many column sets.
const PLACEMENTS: f64 = 8000.0;
const MOST_SETS: usize = 8;

/// A layer, and what each draw so far says of its placements.
struct Stratum<'a> {
    plan: &'a Plan,
    urn: Urn,
    rng: Rng,
    values: Vec<f64>,
}

/// The placements and their standard error.
pub(super) fn sample(
    plans: &[Plan],
    engines: &mut [Engine],
    mut rng: Rng,
    is_enough: &dyn Fn(usize) -> bool,
) -> Result<(f64, f64), Error> {
    let mut strata = Vec::new();
    for plan in plans {
        let mut stratum = Stratum {
            plan,
            urn: Urn::new(plan),
            rng: rng.fork(),
            values: Vec::new(),
        };
        stratum.draw_batch(engines)?;
        strata.push(stratum);
    }
    while !is_enough(strata.iter().map(|stratum| stratum.values.len()).sum()) {
        // Each layer gets draws in proportion to its placements.
        let need = |stratum: &Stratum<'_>| stratum.mean() / stratum.values.len() as f64;
        match strata
            .iter_mut()
            .max_by(|one, other| need(one).total_cmp(&need(other)))
        {
            Some(neediest) => neediest.draw_batch(engines)?,
            None => break,
        }
    }
    let total = strata.iter().fold(0.0, |sum, stratum| sum + stratum.mean());
    let variance = strata
        .iter()
        .fold(0.0, |sum, stratum| sum + stratum.variance_of_mean());
    Ok((total, f64::sqrt(variance)))
}

impl Stratum<'_> {
    fn draw_batch(&mut self, engines: &mut [Engine]) -> Result<(), Error> {
        let (plan, urn) = (self.plan, &self.urn);
        let seeds: Vec<_> = (0..BATCH).map(|_| self.rng.u64(..)).collect();
        let task = |engine: &mut Engine, number: usize, sink: &mut Sink<'_, f64>| {
            sink(draw(engine, plan, urn, &mut Rng::with_seed(seeds[number]))?)
        };
        threads::share(engines, BATCH, true, &task, &mut |value| {
            self.values.push(value);
            Ok(())
        })
    }

    fn mean(&self) -> f64 {
        self.values.iter().sum::<f64>() / self.values.len() as f64
    }

    fn variance_of_mean(&self) -> f64 {
        let (mean, count) = (self.mean(), self.values.len() as f64);
        let squares = self.values.iter().map(|value| (value - mean).powi(2));
        squares.sum::<f64>() / (count - 1.0) / count
    }
}

/// The sum of a few cells of one unit, divided by the chance to draw any one of them.
fn draw(engine: &mut Engine, plan: &Plan, urn: &Urn, rng: &mut Rng) -> Result<f64, Error> {
    let (mut layer, index) = (plan.open.layer.clone(), urn.draw(rng.f64()));
    let open: Vec<_> = (0..layer.b.len())
        .filter(|&b| plan.open.contains(index, b))
        .collect();
    let (a, b) = (layer.a[index], layer.b[open[rng.usize(..open.len())]]);
    let mut chance = urn.efforts[index] / urn.total / open.len() as f64;

    let queens = layer.class_queens(layer.by_queens()[1], Side::Sliced);
    let most = (PLACEMENTS / arrangements(layer.n, queens, queens)) as usize;
    [layer.c, layer.d] = Colour::BOTH.map(|colour| {
        let sets = layer.weighted(colour, Side::Sliced, a);
        let mut drawn = rng.choose_multiple(0..sets.len(), most.clamp(1, MOST_SETS));
        drawn.sort_unstable();
        chance *= drawn.len() as f64 / sets.len() as f64;
        drawn.into_iter().map(|index| sets[index]).collect()
    });
    let (layer, wanted) = (&layer, &[true]);
    let band = &engine.band(layer, &plan.methods, &[a])?;
    let probes = &engine.probes(layer, &plan.methods, b, a)?;
    let sums = engine.sums(Pairing {
        layer,
        band,
        probes,
        wanted,
    })?;
    Ok(sums[0] as f64 / chance)
}
