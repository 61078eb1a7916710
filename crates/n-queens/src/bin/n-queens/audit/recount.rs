//! Counting units a second time, and how long that takes.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use n_queens::{Counter, Unit, Work};

use crate::memory;

const TICK: Duration = Duration::from_millis(500);
/// About how many times faster than the plain method it is, where units are many enough to share
/// their bands. On scattered units it is no faster.
const SECOND_OPINION_GAIN: f64 = 5.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Plain,
    SecondOpinion,
}

pub(super) struct Recount<'a> {
    n: usize,
    /// In order.
    units: &'a [Unit],
    threads: NonZeroUsize,
    pub(super) method: Method,
}

impl<'a> Recount<'a> {
    pub(super) fn new(n: usize, units: &'a [Unit], threads: Option<NonZeroUsize>) -> Self {
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self {
            n,
            units,
            threads: threads.map_or(cores, |threads| threads.min(cores)),
            method: Method::Plain,
        }
    }

    /// An estimate for the whole recount.
    pub(super) fn seconds(&self) -> f64 {
        let all: f64 = self.plain_times().sum();
        let slowest = self.plain_times().fold(0.0, f64::max);
        match self.method {
            Method::SecondOpinion if self.units.len() > (1 << self.n) / 100 => {
                all / SECOND_OPINION_GAIN / self.threads.get() as f64
            }
            _ => slowest.max(all / self.plain_threads() as f64),
        }
    }

    /// `observer` hears of each unit's sum once, and how much of the recount is over.
    pub(super) fn run(
        &self,
        observer: impl FnMut(&[(Unit, u128)], f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        match self.method {
            Method::Plain => self.run_plainly(observer),
            Method::SecondOpinion => self.run_counter(observer),
        }
    }

    fn run_plainly(
        &self,
        mut observer: impl FnMut(&[(Unit, u128)], f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (n, next) = (self.n, &AtomicUsize::new(0));
        let (mut done, all) = (0.0, self.plain_times().sum::<f64>());
        thread::scope(|scope| {
            let (sender, sums) = mpsc::channel();
            for sender in vec![sender; self.plain_threads()] {
                let worker = move || {
                    while let Some(&unit) = self.units.get(next.fetch_add(1, Ordering::Relaxed)) {
                        if sender.send((unit, n_queens::sum_plainly(n, unit))).is_err() {
                            break;
                        }
                    }
                };
                let started = thread::Builder::new().spawn_scoped(scope, worker);
                started.context("cannot start a thread")?;
            }
            loop {
                match sums.recv_timeout(TICK) {
                    Ok((unit, sum)) => {
                        done += plain_seconds(n, unit);
                        observer(&[(unit, sum?)], done / all)?;
                    }
                    Err(RecvTimeoutError::Timeout) => observer(&[], done / all)?,
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            }
        })
    }

    fn run_counter(
        &self,
        mut observer: impl FnMut(&[(Unit, u128)], f64) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let counter = Counter::new().threads(self.threads).second_opinion();
        let mut work = Work::new(self.n)?;
        work.retain(|unit| self.units.binary_search(&unit).is_ok());
        memory::check(&counter, &work)?;
        let mut heard = Ok(());
        let counted = counter.run(&work, |progress| {
            heard = observer(progress.finished, progress.fraction);
            match heard {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }
        });
        heard?;
        Ok(counted.map(drop)?)
    }

    fn plain_threads(&self) -> usize {
        self.threads.get().min(self.units.len()).max(1)
    }

    fn plain_times(&self) -> impl Iterator<Item = f64> + '_ {
        self.units.iter().map(|&unit| plain_seconds(self.n, unit))
    }
}

/// Fitted to the means of layers from n = 16 to 24 on a 2.5 GHz EPYC. The search is longest for
/// colours of equal size.
fn plain_seconds(n: usize, unit: Unit) -> f64 {
    let imbalance = f64::from(unit.white_rows().count_ones()) - n as f64 / 2.0;
    0.015 * 2.8_f64.powi(n as i32 - 20) * (-imbalance.abs() / 4.5).exp()
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "the plain method",
            Self::SecondOpinion => "the counter's other method and kernel",
        })
    }
}
