//! Works through a list on several executors, with the same results as on one.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{mpsc, Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use super::executor::Executor;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

pub(crate) struct Pool {
    executors: Vec<Executor>,
}

impl Pool {
    pub(crate) fn new(jobs: usize) -> Result<Self> {
        let executors = (0..jobs.max(1)).map(|_| Executor::new());
        Ok(Self {
            executors: executors.collect::<Result<_>>()?,
        })
    }

    pub(crate) fn has_several(&self) -> bool {
        self.executors.len() > 1
    }

    /// An executor for a single run.
    pub(crate) fn executor(&mut self) -> &mut Executor {
        &mut self.executors[0]
    }

    /// Passes each item's result to `take` in the items' order, up to and including the first
    /// that breaks or fails.
    pub(crate) fn run<I, T: Send>(
        &mut self,
        items: impl Iterator<Item = I> + Send,
        work: impl Fn(&mut Executor, I) -> Result<ControlFlow<T, T>> + Sync,
        mut take: impl FnMut(T),
    ) -> Result<()> {
        // One job needs no thread, and saves waking one for each item.
        if let [executor] = &mut self.executors[..] {
            for item in items {
                match work(executor, item)? {
                    ControlFlow::Continue(value) => take(value),
                    ControlFlow::Break(value) => {
                        take(value);
                        return Ok(());
                    }
                }
            }
            return Ok(());
        }
        let queue = Mutex::new(Some(items.enumerate()));
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().as_mut()?.next();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for executor in &mut self.executors {
                let (sender, work) = (sender.clone(), &work);
                scope.spawn(move || {
                    while let Some((index, item)) = next() {
                        let result = work(executor, item);
                        let goes_on = matches!(result, Ok(ControlFlow::Continue(_)));
                        if sender.send((index, result)).is_err() || !goes_on {
                            *queue() = None;
                        }
                    }
                });
            }
            drop(sender);

            let mut early = BTreeMap::new();
            let mut due = 0;
            for (index, result) in receiver {
                early.insert(index, result);
                while let Some(result) = early.remove(&due) {
                    due += 1;
                    match result? {
                        ControlFlow::Continue(value) => take(value),
                        ControlFlow::Break(value) => {
                            take(value);
                            return Ok(());
                        }
                    }
                }
            }
            Ok(())
        })
    }
}
