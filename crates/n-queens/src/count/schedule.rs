//! The order of the work: layer by layer and slab by slab, with the sets `b` shared among threads.
//!
//! Here `a` and `b` are indices into the layer's lists of sets.

use std::ops::Range;
use std::sync::Mutex;

use super::crew::{lock, Crew};
use super::engine::{Band, Engine};
use super::kernel::WithSimd;
use super::progress::{Ledger, Observer};
use super::simd::Simd;
use super::stage::Stage;
use super::work::Work;
use crate::Error;

/// Enough tasks that the last ones keep no thread waiting for long.
const TASKS_PER_THREAD: usize = 16;

pub(crate) struct Schedule<'a> {
    stages: Vec<Stage>,
    threads: usize,
    ledger: Mutex<Ledger<'a>>,
}

/// A band, and the sets `a` that it was made of.
struct Sliced {
    members: Vec<usize>,
    band: Band,
}

impl<'a> Schedule<'a> {
    pub(crate) fn new(work: &Work, threads: usize, observer: &'a mut Observer<'a>) -> Self {
        let stages: Vec<_> = work.layers.iter().map(Stage::new).collect();
        let effort = stages.iter().map(Stage::total_effort).sum();
        let ledger = Mutex::new(Ledger::new(observer, effort));
        Self {
            stages,
            threads,
            ledger,
        }
    }

    fn count_layer(&self, crew: &Crew<impl Simd>, stage: &Stage) -> Result<(), Error> {
        let zeros = stage
            .empty
            .indices()
            .map(|(a, b)| (stage.empty.unit(a, b), 0));
        lock(&self.ledger).report(&Vec::from_iter(zeros), 0.0)?;
        let Some(plan) = stage.plan() else {
            return Ok(());
        };
        let sets = stage.open.layer.a.len();
        for first in (0..sets).step_by(plan.slab) {
            let slab = slice(crew, stage, first..sets.min(first + plan.slab), plan.band)?;
            self.count_slab(crew, stage, &slab)?;
        }
        Ok(())
    }

    fn count_slab(
        &self,
        crew: &Crew<impl Simd>,
        stage: &Stage,
        slab: &[Sliced],
    ) -> Result<(), Error> {
        let is_wanted = |bands: &[Sliced], b| bands.iter().any(|band| band.is_wanted(stage, b));
        let sets: Vec<_> = (0..stage.open.layer.b.len())
            .filter(|&b| is_wanted(slab, b))
            .collect();
        // A task lists its own probes, so the slab is shared out only where the sets are too few.
        let shares = (TASKS_PER_THREAD * crew.threads()).div_ceil(sets.len().max(1));
        let mut tasks = Vec::new();
        for bands in slab.chunks(slab.len().div_ceil(shares).max(1)) {
            tasks.extend(
                sets.iter()
                    .filter(|&&b| is_wanted(bands, b))
                    .map(|&b| (bands, b)),
            );
        }
        crew.map(&tasks, |engine, &(bands, b)| {
            self.count_task(engine, stage, bands, b)
        })?;
        Ok(())
    }

    fn count_task(
        &self,
        engine: &mut Engine<impl Simd>,
        stage: &Stage,
        bands: &[Sliced],
        b: usize,
    ) -> Result<(), Error> {
        let Stage { open, effort, .. } = stage;
        let probes = engine.probes(&open.layer, open.layer.b[b])?;
        for Sliced { members, band } in bands.iter().filter(|band| band.is_wanted(stage, b)) {
            let (mut finished, mut spent) = (Vec::new(), 0.0);
            for (&a, sum) in members.iter().zip(engine.sums(&open.layer, band, &probes)?) {
                if open.contains(a, b) {
                    finished.push((open.unit(a, b), sum));
                    spent += effort[a];
                }
            }
            lock(&self.ledger).report(&finished, spent)?;
        }
        Ok(())
    }
}

impl WithSimd for Schedule<'_> {
    type Output = Result<u128, Error>;

    fn run(self, simd: impl Simd) -> Self::Output {
        let crew = Crew::new(simd, self.threads)?;
        for stage in &self.stages {
            self.count_layer(&crew, stage)?;
        }
        let total = lock(&self.ledger).total;
        Ok(total)
    }
}

impl Sliced {
    fn is_wanted(&self, stage: &Stage, b: usize) -> bool {
        self.members.iter().any(|&a| stage.open.contains(a, b))
    }
}

/// Makes the bands of a slab, leaving out each `a` that has nothing to count.
fn slice(
    crew: &Crew<impl Simd>,
    Stage { open, .. }: &Stage,
    slab: Range<usize>,
    band: usize,
) -> Result<Vec<Sliced>, Error> {
    let layer = &open.layer;
    let wanted: Vec<_> = slab
        .filter(|&a| (0..layer.b.len()).any(|b| open.contains(a, b)))
        .collect();
    let bands: Vec<_> = wanted
        .chunk_by(|one, other| one / band == other / band)
        .collect();
    crew.map(&bands, |engine, &members| {
        let sets: Vec<_> = members.iter().map(|&a| layer.a[a]).collect();
        let (members, band) = (members.to_vec(), engine.band(layer, &sets)?);
        Ok(Sliced { members, band })
    })
}
