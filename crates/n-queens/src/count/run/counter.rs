//! The counter's public face.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::plan::Plan;
use super::progress::{Ledger, Observer, Progress};
use super::schedule;
use crate::count::kernels::kernel::Kernel;
use crate::count::kernels::processor::Processor;
use crate::count::small;
use crate::count::steps::engine::Engine;
use crate::count::units::layer::MAX_SIZE;
use crate::count::units::work::Work;
use crate::Error;

/// Smaller boards are counted in less time than it takes to start threads.
const SMALLEST_SHARED_BOARD: usize = 13;
/// From here, the buffers of different layers would add up to too much.
const SMALLEST_ROOMY_BOARD: usize = 21;

/// How many ways `n` queens can stand on an `n`×`n` board with none attacking another.
///
/// It uses every core and the best kernel. From n = 18, each further size takes about six times
/// as long; the README has the times.
///
/// # Errors
///
/// Those of [`Counter::count`].
///
/// ```
/// assert_eq!(n_queens::count(12)?, 14_200);
/// # Ok::<(), n_queens::Error>(())
/// ```
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new().count(n)
}

/// A count with a chosen kernel and number of threads, which can be watched and cancelled.
///
/// ```
/// use std::num::NonZeroUsize;
/// use n_queens::{Counter, Kernel};
///
/// let counter = Counter::new().kernel(Kernel::Portable).threads(NonZeroUsize::MIN);
/// assert_eq!(counter.count(8)?, 92);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counter {
    kernel: Option<Kernel>,
    threads: Option<NonZeroUsize>,
    second_opinion: bool,
}

impl Counter {
    /// The largest board that can be counted.
    pub const MAX_SIZE: usize = MAX_SIZE;

    /// A counter that uses every core and the best kernel.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this kernel.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = Some(kernel);
        self
    }

    /// Uses at most this many threads, and never more than there are cores. Without the `parallel`
    /// feature there is only ever one.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Counts in another way than usual, to check sums that [`sum_plainly`](crate::sum_plainly)
    /// would take too long over. It is several times slower.
    ///
    /// Each colour gets the method that it would not choose, if both can count it. Unless a kernel
    /// is chosen, it uses the second best, where there are two. Listing placements and weighing
    /// them stay the same.
    #[must_use]
    pub fn second_opinion(mut self) -> Self {
        self.second_opinion = true;
        self
    }

    /// The number of placements on the `n`×`n` board. The empty board has one.
    ///
    /// Up to n = 10 it backtracks, which is quicker there, unless a kernel is chosen.
    ///
    /// # Errors
    ///
    /// Those of [`Work::new`] and [`run`](Self::run).
    pub fn count(&self, n: usize) -> Result<u128, Error> {
        let by_engine = |n| self.run(&Work::new(n)?, |_| ControlFlow::Continue(()));
        match self.kernel {
            Some(_) => by_engine(n),
            None => small::count_or(n, by_engine),
        }
    }

    /// The sum of the units of `work`.
    ///
    /// `observer` hears of each unit as it is finished, on the calling thread and under no
    /// lock, so it may start threads or counts of its own. Once it breaks, it is not called again.
    ///
    /// # Errors
    ///
    /// [`Error::Cancelled`] if `observer` breaks, [`Error::KernelUnavailable`],
    /// [`Error::NoThreads`] and [`Error::OutOfMemory`].
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use n_queens::{Counter, Error, Work};
    ///
    /// let outcome = Counter::new().run(&Work::new(14)?, |progress| match progress.fraction {
    ///     ..=0.5 => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(()),
    /// });
    /// assert!(matches!(outcome, Err(Error::Cancelled)));
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn run(
        &self,
        work: &Work,
        mut observer: impl FnMut(Progress<'_>) -> ControlFlow<()>,
    ) -> Result<u128, Error> {
        self.run_observed(work, &mut observer)
    }

    /// A generous estimate of the most memory that [`run`](Self::run) holds, in bytes.
    ///
    /// A system that overcommits kills a process instead of refusing it memory, so check this
    /// before a long count.
    pub fn memory_needed(&self, work: &Work) -> u64 {
        let plans = self
            .processor()
            .map_or(Vec::new(), |processor| self.plans(processor, work));
        let threads = self.threads_for(work);
        let bytes = plans.iter().map(|plan| plan.bytes(threads));
        bytes.max().unwrap_or(0)
    }

    fn run_observed<'a>(&self, work: &Work, observer: &'a mut Observer<'a>) -> Result<u128, Error> {
        let processor = self.processor()?;
        let plans = self.plans(processor, work);
        let threads = self.threads_for(work);
        let mut ledger = Ledger::new(observer, plans.iter().map(Plan::total_effort).sum());
        let mut engines = Vec::new();
        for (units, plan) in work.layers.iter().zip(&plans) {
            let empty = units.indices().filter(|&(a, b)| !plan.open.contains(a, b));
            ledger.report(
                &Vec::from_iter(empty.map(|(a, b)| (units.unit(a, b), 0))),
                0.0,
            )?;
            if work.size() >= SMALLEST_ROOMY_BOARD {
                engines.clear();
            }
            engines.resize_with(threads, || Engine::new(processor));
            schedule::count_layer(&mut engines, plan, &mut ledger)?;
        }
        Ok(ledger.total)
    }

    pub(crate) fn processor(&self) -> Result<Processor, Error> {
        let others = Kernel::available().filter(|&kernel| kernel != Kernel::best());
        let other = others.last().filter(|_| self.second_opinion);
        let kernel = self.kernel.or(other).unwrap_or_else(Kernel::best);
        kernel.processor().ok_or(Error::KernelUnavailable(kernel))
    }

    pub(crate) fn plans(&self, processor: Processor, work: &Work) -> Vec<Plan> {
        let plan = |units| Plan::new(processor, units, self.second_opinion);
        work.layers.iter().map(plan).collect()
    }

    pub(crate) fn threads_for(&self, work: &Work) -> usize {
        if !cfg!(feature = "parallel") || work.size() < SMALLEST_SHARED_BOARD {
            return 1;
        }
        let cores = std::thread::available_parallelism().ok();
        cores
            .into_iter()
            .chain(self.threads)
            .min()
            .map_or(1, NonZeroUsize::get)
    }
}
