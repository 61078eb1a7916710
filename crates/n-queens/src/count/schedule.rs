//! The order of the work: layer by layer and slab by slab, with the sets `b` shared among threads.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::crew::{lock, Crew};
use super::engine::{Band, Engine};
use super::kernel::WithSimd;
use super::plan::{self, Plan};
use super::room::Room;
use super::simd::Simd;
use super::work::{Unit, Units, Work};
use crate::Error;

/// Enough tasks that the last ones keep no thread waiting for long.
const TASKS_PER_THREAD: usize = 16;

/// News from a running count.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The units finished since the last report, with their sums. Each is reported once.
    pub finished: &'a [(Unit, u128)],
    /// How much of the run is over, from 0 to 1, weighted by each unit's estimated time.
    pub fraction: f64,
}

pub(crate) type Observer<'a> = dyn FnMut(Progress<'_>) -> ControlFlow<()> + Send + 'a;

pub(crate) struct Schedule<'a> {
    layers: Vec<Stage>,
    threads: usize,
    ledger: Mutex<Ledger<'a>>,
}

/// One layer's units, parted into those to count and those known to be zero.
pub(crate) struct Stage {
    open: Units,
    empty: Units,
    /// By `a`.
    effort: Vec<f64>,
}

struct Ledger<'a> {
    /// Absent once it has cancelled the run.
    observer: Option<&'a mut Observer<'a>>,
    total: u128,
    effort: f64,
    effort_left: f64,
}

impl Stage {
    pub(crate) fn new(units: &Units) -> Self {
        let (layer, room) = (&units.layer, Room::new(&units.layer));
        let [a_spreads, b_spreads] = [&layer.a, &layer.b].map(|sets| {
            sets.iter()
                .map(|&set| room.spreads(set))
                .collect::<Vec<_>>()
        });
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
        self.open
            .indices()
            .next()
            .map(|_| Plan::new(&self.open.layer))
    }
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(work: &Work, threads: usize, observer: &'a mut Observer<'a>) -> Self {
        let layers: Vec<_> = work.layers.iter().map(Stage::new).collect();
        let efforts = layers
            .iter()
            .flat_map(|stage| stage.open.indices().map(|(a, _)| stage.effort[a]));
        let effort = efforts.sum();
        let ledger = Ledger {
            observer: Some(observer),
            total: 0,
            effort,
            effort_left: effort,
        };
        Self {
            layers,
            threads,
            ledger: Mutex::new(ledger),
        }
    }

    fn count_layer(&self, crew: &Crew<impl Simd>, stage: &Stage) -> Result<(), Error> {
        let Stage { open, empty, .. } = stage;
        let zeros: Vec<_> = empty
            .indices()
            .map(|(a, b)| (empty.unit(a, b), 0))
            .collect();
        self.report(&zeros, 0.0)?;
        let Some(plan) = stage.plan() else {
            return Ok(());
        };

        let (sets_a, sets_b) = (open.layer.a.len(), open.layer.b.len());
        let is_open = |&a: &usize| (0..sets_b).any(|b| open.contains(a, b));
        for slab in (0..sets_a).collect::<Vec<_>>().chunks(plan.slab) {
            let members = slab
                .chunks(plan.band)
                .map(|band| band.iter().copied().filter(is_open));
            let members: Vec<Vec<_>> = members
                .map(Vec::from_iter)
                .filter(|band| !band.is_empty())
                .collect();
            let bands = crew.map(&members, |engine, band| {
                let sets: Vec<_> = band.iter().map(|&a| open.layer.a[a]).collect();
                Ok((band.clone(), engine.band(&open.layer, &sets)?))
            })?;

            let sets_b: Vec<_> = (0..sets_b)
                .filter(|&b| slab.iter().any(|&a| open.contains(a, b)))
                .collect();
            let tasks_per_b = (TASKS_PER_THREAD * crew.threads()).div_ceil(sets_b.len().max(1));
            let shares = bands.chunks(bands.len().div_ceil(tasks_per_b).max(1));
            let tasks: Vec<_> = shares
                .flat_map(|share| sets_b.iter().map(move |&b| (share, b)))
                .collect();
            crew.map(&tasks, |engine, &(share, b)| {
                self.count_task(engine, stage, share, b)
            })?;
        }
        Ok(())
    }

    /// Counts one `b` against some bands, each given with the indices of its sets `a`.
    fn count_task(
        &self,
        engine: &mut Engine<impl Simd>,
        Stage { open, effort, .. }: &Stage,
        bands: &[(Vec<usize>, Band)],
        b: usize,
    ) -> Result<(), Error> {
        let is_open = |a: &usize| open.contains(*a, b);
        let mut bands = bands
            .iter()
            .filter(|(members, _)| members.iter().any(is_open))
            .peekable();
        if bands.peek().is_none() {
            return Ok(());
        }
        let probes = engine.probes(&open.layer, open.layer.b[b])?;
        for (members, band) in bands {
            let sums = members.iter().zip(engine.sums(&open.layer, band, &probes)?);
            let sums = sums.filter(|(a, _)| is_open(a));
            let finished: Vec<_> = sums.map(|(&a, sum)| (open.unit(a, b), sum)).collect();
            let spent = members
                .iter()
                .filter(|a| is_open(a))
                .map(|&a| effort[a])
                .sum();
            self.report(&finished, spent)?;
        }
        Ok(())
    }

    fn report(&self, finished: &[(Unit, u128)], effort: f64) -> Result<(), Error> {
        if finished.is_empty() {
            return Ok(());
        }
        let ledger = &mut *lock(&self.ledger);
        ledger.total += finished.iter().map(|&(_, sum)| sum).sum::<u128>();
        ledger.effort_left -= effort;
        let fraction = 1.0 - (ledger.effort_left / ledger.effort.max(1.0)).clamp(0.0, 1.0);
        let observer = ledger.observer.as_mut().ok_or(Error::Cancelled)?;
        if observer(Progress { finished, fraction }).is_break() {
            ledger.observer = None;
            return Err(Error::Cancelled);
        }
        Ok(())
    }
}

impl WithSimd for Schedule<'_> {
    type Output = Result<u128, Error>;

    fn run(self, simd: impl Simd) -> Self::Output {
        let crew = Crew::new(simd, self.threads)?;
        for stage in &self.layers {
            self.count_layer(&crew, stage)?;
        }
        let total = lock(&self.ledger).total;
        Ok(total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::layer::{Colour, Side};
    use crate::count::MAX_SIZE;

    #[test]
    fn every_probe_that_is_counted_fits_its_code() {
        for n in 0..=MAX_SIZE {
            // The middle layers of the largest boards are slow to list, and far from the limit.
            let outer = crate::count::layer::Layer::all(n).filter(|layer| layer.b.len() < 1000);
            for stage in outer.map(|layer| Stage::new(&Units::new(layer))) {
                let layer = &stage.open.layer;
                for colour in Colour::BOTH.into_iter().filter(|_| stage.plan().is_some()) {
                    let rows = if layer.is_dense(colour) {
                        0..=6
                    } else {
                        5..=12
                    };
                    assert!(
                        rows.contains(&layer.class_queens(colour, Side::Probe)),
                        "n = {n}"
                    );
                }
            }
        }
    }
}
