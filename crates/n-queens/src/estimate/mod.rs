//! What a count would cost and give, from samples of the engine's work. It serves the command
//! `n-queens estimate`, and is no part of the stable API.
//!
//! The time needs whole bands, which are so slow to slice that few can be drawn. The placements
//! need many draws, but small ones will do. So each has a sample of its own.

mod placements;
mod time;
mod urn;

use fastrand::Rng;

use crate::count::kernels::processor::Processor;
use crate::count::run::plan::Plan;
use crate::count::steps::engine::Engine;
use crate::{Counter, Error, Work};

/// A count that is planned, and can be sampled.
pub struct Survey {
    processor: Processor,
    threads: usize,
    /// Those of the layers that have anything to count.
    plans: Vec<Plan>,
}

impl Survey {
    /// Plans `work` as `counter` would.
    ///
    /// # Errors
    ///
    /// [`Error::KernelUnavailable`].
    pub fn new(counter: &Counter, work: &Work) -> Result<Self, Error> {
        let processor = counter.processor()?;
        let mut plans = counter.plans(processor, work);
        plans.retain(|plan| plan.open.indices().next().is_some());
        Ok(Self {
            processor,
            threads: counter.threads_for(work),
            plans,
        })
    }

    /// The threads that it samples on.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// What [`Counter::memory_needed`] gives on a machine with so many cores.
    pub fn bytes(&self, threads: usize) -> u64 {
        self.plans
            .iter()
            .map(|plan| plan.bytes(threads))
            .max()
            .unwrap_or(0)
    }

    /// A guess at how long the smallest useful sample takes.
    pub fn least_seconds(&self) -> f64 {
        time::least_seconds(self.processor, &self.plans, self.threads)
    }

    /// A guess at the core-seconds of the whole count, from the plans alone.
    pub fn guessed_seconds(&self) -> f64 {
        time::guess(&self.plans)
    }

    /// The core-seconds of the whole count, from a sample of about so many `seconds`.
    ///
    /// # Errors
    ///
    /// [`Error::NoThreads`] and [`Error::OutOfMemory`].
    pub fn core_seconds(&self, seed: u64, seconds: f64) -> Result<f64, Error> {
        let rng = Rng::with_seed(seed);
        time::sample(self.processor, &self.plans, self.threads, rng, seconds)
    }

    /// The number of placements and its standard error. It draws until the number of draws
    /// `is_enough`.
    ///
    /// # Errors
    ///
    /// [`Error::NoThreads`] and [`Error::OutOfMemory`].
    pub fn placements(
        &self,
        seed: u64,
        is_enough: &dyn Fn(usize) -> bool,
    ) -> Result<(f64, f64), Error> {
        let engine = |_| Engine::new(self.processor);
        let engines = &mut Vec::from_iter((0..self.threads).map(engine));
        placements::sample(&self.plans, engines, Rng::with_seed(seed), is_enough)
    }
}
