//! Threads, each with an engine of its own.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::engine::Engine;
use super::simd::Simd;
use crate::Error;

pub(crate) struct Crew<S> {
    engines: Vec<Mutex<Engine<S>>>,
    /// Absent for one thread, which is then the caller's.
    #[cfg(feature = "parallel")]
    pool: Option<rayon::ThreadPool>,
}

impl<S: Simd> Crew<S> {
    pub(crate) fn new(simd: S, threads: usize) -> Result<Self, Error> {
        Ok(Self {
            engines: (0..threads)
                .map(|_| Mutex::new(Engine::new(simd)))
                .collect(),
            #[cfg(feature = "parallel")]
            pool: (threads > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build())
                .transpose()
                .or(Err(Error::NoThreads { threads }))?,
        })
    }

    pub(crate) fn threads(&self) -> usize {
        self.engines.len()
    }

    /// The result of each task, in order. It starts no new task after an error.
    pub(crate) fn map<T: Sync, R: Send>(
        &self,
        tasks: &[T],
        work: impl Fn(&mut Engine<S>, &T) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        #[cfg(feature = "parallel")]
        if let Some(pool) = &self.pool {
            use rayon::prelude::*;
            let engine = || lock(&self.engines[pool.current_thread_index().unwrap_or(0)]);
            let tasks = tasks.par_iter().with_max_len(1);
            return pool.install(|| tasks.map(|task| work(&mut engine(), task)).collect());
        }
        let mut engine = lock(&self.engines[0]);
        tasks.iter().map(|task| work(&mut engine, task)).collect()
    }
}

/// A panic on another thread reaches the caller anyway, so poisoning adds nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
