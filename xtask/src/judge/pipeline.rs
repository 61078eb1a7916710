//! The one way that a solution is judged: cases, then new inputs if those pass, then shrinking and
//! evidence if anything fails. It prints nothing.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::evidence::{self, Evidence};
use super::history::History;
use super::outcome::{CaseResult, Outcome};
use super::search::{Failure, Search};
use super::trial::Trial;
use super::Judge;
use crate::cases::Case;
use crate::hash::hash;
use crate::interrupt;
use crate::process::in_order;
use crate::status::Status;
use crate::verdict::Verdict;

/// Once a case has failed, a problem's other cases get so much of the solution's CPU time. They add
/// evidence, but a slow solution should not wait for it.
const TIME_AFTER_FAILURE: Duration = Duration::from_secs(2);
/// How often progress is told where there is no spinner.
const LONG_WAIT: Duration = Duration::from_secs(10);

pub(crate) struct Request<'a> {
    /// Some or all of the suite's.
    pub(crate) cases: Vec<&'a Case>,
    /// Whether a failure with this verdict spares the remaining cases.
    pub(crate) stops_at: fn(Verdict) -> bool,
    /// Whether a slow solution is spared the remaining cases soon after any failure.
    pub(crate) spares_the_slow: bool,
    pub(crate) seed: u64,
    /// How long to try new inputs, if at all.
    pub(crate) search_time: Option<Duration>,
    /// Whether a problem that has only a few inputs is run on all, however long that takes.
    pub(crate) finishes_short_lists: bool,
    /// Whether a failure with this verdict is worth shrinking.
    pub(crate) shrinks: fn(Verdict) -> bool,
    pub(crate) shrinking_time: Duration,
}

/// What the caller keeps of a case's trial. It runs on the case's own thread, so that no large
/// output waits for its turn.
type Keep<'a, T> = &'a (dyn Fn(&Case, &Trial) -> Result<T> + Sync);

/// What a case's thread hands back.
struct Finished<'a, T> {
    result: CaseResult<'a, T>,
    input_hash: u64,
    history: History,
    failed: Option<Trial>,
}

impl<'a> Request<'a> {
    pub(crate) fn run<T: Default + Send>(&self, judge: &Judge, keep: Keep<T>) -> Outcome<'a, T> {
        let (mut search, mut outcome) = (Search::new(judge, self.seed), Outcome::default());
        match self.find_failure(&mut search, &mut outcome, keep) {
            Ok(Some(mut failure)) => {
                outcome.error = self.shrink(&mut search, &mut failure).err();
                failure.answer = judge.lasting_answer(&failure.trial, failure.case());
                outcome.evidence = Evidence::gather(search, &failure.trial.input);
                outcome.failure = Some(failure);
            }
            result => outcome.error = result.err(),
        }
        if let Some(generator) = &judge.generator {
            generator.tell_weaknesses();
        }
        outcome
    }

    fn find_failure<T: Send>(
        &self,
        search: &mut Search,
        outcome: &mut Outcome<'a, T>,
        keep: Keep<T>,
    ) -> Result<Option<Failure<'a>>> {
        let judge = search.judge;
        judge.test_reference(&self.cases, self.seed)?;
        let failure = self.run_cases(search, &mut outcome.cases, keep)?;
        let (None, Some(time)) = (&failure, self.search_time) else {
            return Ok(failure);
        };
        if let Some(Err(error)) = judge.generator.is_none().then(|| judge.testkit()) {
            interrupt::check()?;
            Status::Note.tell(format!("this pass rests on the cases alone: {error:#}"));
            return Ok(None);
        }
        let (exploration, failed) = search.explore(time, self.finishes_short_lists)?.unzip();
        outcome.exploration = exploration;
        Ok(failed.flatten().map(|trial| Failure::new(trial, None)))
    }

    /// Gives the failure to start from: a wrong answer tells most, and a short input is soonest
    /// shrunk.
    fn run_cases<T: Send>(
        &self,
        search: &mut Search,
        results: &mut Vec<CaseResult<'a, T>>,
        keep: Keep<T>,
    ) -> Result<Option<Failure<'a>>> {
        let judge = search.judge;
        let work = |case: &'a Case| {
            let input = case.input.read()?;
            let (input_hash, expected) = (hash(&input), judge.expected(&input, Some(case)));
            let trial = expected.and_then(|expected| judge.trial(input, expected, Some(case)));
            let mut trial = trial.with_context(|| format!("cannot judge {}", case.title()))?;
            let (verdict, has_answer) = (trial.verdict, trial.expected.is_some());
            let result = CaseResult {
                case,
                verdict: (has_answer || !verdict.passed()).then_some(verdict),
                has_answer,
                usage: trial.run.usage,
                kept: keep(case, &trial)?,
            };
            let history = History::of(&trial);
            trial.clip_output();
            Ok(Finished {
                result,
                input_hash,
                history,
                failed: (!verdict.passed()).then_some(trial),
            })
        };
        let rank = |trial: &Trial| (trial.verdict != Verdict::WrongAnswer, trial.weight());
        let mut best: Option<Failure> = None;
        let (mut spent, mut last_told) = (Duration::ZERO, Instant::now());
        let has_had_enough = AtomicBool::new(false);
        let take = |finished: Finished<'a, T>| {
            let result = finished.result;
            let is_better =
                |new: &Trial| best.as_ref().is_none_or(|it| rank(new) < rank(&it.trial));
            if let Some(trial) = finished.failed.filter(is_better) {
                best = Some(Failure::new(trial, Some(result.case)));
            }
            // Our solver has yet to meet the oracle on a case's input.
            if result.has_answer && !judge.asks_the_oracle() {
                search.tried.insert(finished.input_hash);
            }
            search.history.append(finished.history);
            if best.is_some() && self.spares_the_slow {
                spent += result.usage.cpu;
                if spent > TIME_AFTER_FAILURE || result.verdict == Some(Verdict::TimeLimit) {
                    has_had_enough.store(true, Ordering::Relaxed);
                }
            }
            results.push(result);
            let progress = format!("case {} of {}", results.len(), self.cases.len());
            Status::Doing.tell(&progress);
            if last_told.elapsed() > LONG_WAIT {
                Status::StillDoing.tell(&progress);
                last_told = Instant::now();
            }
        };
        let cases = self.cases.iter().copied();
        let cases = cases.take_while(|_| !has_had_enough.load(Ordering::Relaxed));
        let is_last = |finished: &Finished<T>| {
            let failed = finished.failed.as_ref();
            failed.is_some_and(|trial| (self.stops_at)(trial.verdict))
        };
        in_order(judge.jobs, cases, work, is_last, take)?;
        Ok(best)
    }

    /// The failure stands whatever happens, but a helper of the user's must not break unnoticed.
    fn shrink(&self, search: &mut Search, failure: &mut Failure) -> Result<()> {
        let judge = search.judge;
        let has_inputs =
            judge.generator.is_some() || judge.suite.problem.is_some_and(|it| it.has_testkit);
        if !has_inputs || !(self.shrinks)(failure.trial.verdict) {
            return Ok(());
        }
        let alike = evidence::what_to_shrink(search, failure);
        if let Err(error) = search.shrink(failure, self.shrinking_time, &alike) {
            failure.shrunk_until = Some("stopped");
            if !judge.suite.settings.helpers().is_empty() {
                return Err(error);
            }
            Status::Note.tell(format!("shrinking stopped: {error:#}"));
        }
        Ok(())
    }
}
