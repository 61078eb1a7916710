//! Tries inputs until one fails, then simpler ones until none does.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};

use super::counterexample::Counterexample;
use crate::limits::Limits;
use crate::process::{Executor, Pool, Program};
use crate::report::{self, excerpt, units};
use crate::testkit::Testkit;
use crate::verdict::Verdict;

/// A problem with fewer inputs than this is worth running in full: its last is often its hardest.
const SHORT_LIST: usize = 32;

pub(super) struct Search<'a> {
    contest: Contest<'a>,
    testkit: Testkit,
    pool: Pool,
    /// Tried already and not to be tried again while shrinking.
    dismissed: HashSet<String>,
}

pub(super) struct Budget {
    pub(super) time: Duration,
    /// Whether a short list of inputs is run to its end, however long that takes.
    pub(super) finishes_short_lists: bool,
}

/// How a run through a list of inputs ended.
#[derive(Default)]
pub(super) struct Pass {
    pub(super) tried: usize,
    pub(super) failure: Option<Counterexample>,
    /// Whether every input of the list was tried and none failed.
    pub(super) complete: bool,
}

/// The two programs whose answers are compared.
struct Contest<'a> {
    solution: &'a Program,
    limits: Limits,
    reference: Program,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        solution: &'a Program,
        limits: Limits,
        reference: Program,
        testkit: Testkit,
        pool: Pool,
    ) -> Self {
        let contest = Contest {
            solution,
            limits,
            reference,
        };
        let dismissed = HashSet::new();
        Self {
            contest,
            testkit,
            pool,
            dismissed,
        }
    }

    /// Looks for the first generated input that fails.
    pub(super) fn explore(&mut self, seed: u64, budget: Budget) -> Result<Pass> {
        let mut generator = self.testkit.generate(seed)?;
        let first = generator.by_ref().take(SHORT_LIST);
        let first: Vec<String> = first.collect::<Result<_>>()?;
        ensure!(!first.is_empty(), "the generator gave no input");
        let runs_out = budget.finishes_short_lists && first.len() < SHORT_LIST;
        let deadline = (!runs_out).then(|| Instant::now() + budget.time);
        let inputs = first.into_iter().map(Ok).chain(generator);
        self.try_each("inputs tried", inputs, deadline, None)
    }

    /// The simplest input found that fails in the same way, and a line on how it was reached.
    /// Whatever goes wrong, Ctrl-C included, the best so far is kept.
    pub(super) fn shrink(
        &mut self,
        mut best: Counterexample,
        time: Duration,
    ) -> (Counterexample, String) {
        let deadline = Instant::now() + time;
        let mut steps = 0;
        let remark = loop {
            match self.try_simpler(&best, deadline) {
                Ok(Pass {
                    failure: Some(simpler),
                    ..
                }) => (best, steps) = (simpler, steps + 1),
                Ok(Pass { complete: true, .. }) => break String::new(),
                Ok(_) => break ", until time ran out".to_owned(),
                Err(error) => break format!(", until stopped: {error:#}"),
            }
            if Instant::now() >= deadline {
                break ", until time ran out".to_owned();
            }
        };
        let history = match steps {
            0 => format!("the last one failed, and no simpler one was found{remark}"),
            _ => format!(
                "the last one failed; shrunk in {}{remark}",
                units::count(steps, "step")
            ),
        };
        (best, history)
    }

    fn try_simpler(&mut self, than: &Counterexample, deadline: Instant) -> Result<Pass> {
        let mut inputs = self.testkit.shrink(self.pool.executor(), &than.input)?;
        inputs.retain(|input| !self.dismissed.contains(input));
        let inputs = inputs.into_iter().map(Ok);
        self.try_each("shrinking", inputs, Some(deadline), Some(than.verdict))
    }

    /// Stops at the first input that gets the `wanted` verdict, or else any failing one.
    fn try_each(
        &mut self,
        label: &str,
        inputs: impl Iterator<Item = Result<String>> + Send,
        deadline: Option<Instant>,
        wanted: Option<Verdict>,
    ) -> Result<Pass> {
        let progress = report::counter(label.to_owned(), None);
        let mut in_time = true;
        let inputs = inputs.enumerate().map_while(|(index, input)| {
            in_time = index == 0 || deadline.is_none_or(|end| Instant::now() < end);
            in_time.then_some(input)
        });
        let work = |executor: &mut Executor, input: Result<String>| {
            let input = input?;
            let failure = self.contest.run(executor, &input)?;
            Ok(
                match failure.filter(|found| wanted.is_none_or(|v| v == found.verdict)) {
                    Some(found) => ControlFlow::Break(Err(found)),
                    None => ControlFlow::Continue(Ok(input)),
                },
            )
        };
        let mut pass = Pass::default();
        self.pool.run(inputs, work, |result| {
            progress.inc(1);
            pass.tried += 1;
            match result {
                Err(found) => pass.failure = Some(found),
                // A long search must not fill memory with what it has seen.
                Ok(input) if wanted.is_some() || pass.tried <= SHORT_LIST => {
                    self.dismissed.insert(input);
                }
                Ok(_) => {}
            }
            Ok(())
        })?;
        pass.complete = in_time && pass.failure.is_none();
        Ok(pass)
    }
}

impl Contest<'_> {
    fn run(&self, executor: &mut Executor, input: &str) -> Result<Option<Counterexample>> {
        let reference = executor.run(&self.reference, input.as_bytes(), None)?;
        let expected = reference.into_answer().with_context(|| {
            let shown = excerpt::lines(input.as_bytes(), 5, 0, 80).join(" / ");
            format!("there is no reference answer for `{shown}`")
        })?;
        let outcome = executor.run(self.solution, input.as_bytes(), Some(self.limits))?;
        let verdict = Verdict::of(&outcome, &expected);
        Ok((!verdict.passed()).then(|| Counterexample {
            input: input.to_owned(),
            expected,
            outcome,
            verdict,
        }))
    }
}
