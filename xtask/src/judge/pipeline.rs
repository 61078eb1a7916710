//! The one way that a solution is judged: cases, then new inputs if those pass, then shrinking and
//! evidence if anything fails. It prints nothing.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::evidence::{self, Evidence};
use super::history::Memory;
use super::outcome::{CaseResult, Failure, Outcome};
use super::search::{Found, Inputs, Search, Shrinking};
use super::trial::Trial;
use super::Judge;
use crate::cases::Case;
use crate::interrupt;
use crate::process::{Executor, Pool};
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
pub(crate) type Keep<'a, T> = &'a (dyn Fn(&Case, &Trial) -> Result<Option<T>> + Sync);

struct Pipeline<'a, 'r, T> {
    judge: &'r Judge<'r>,
    request: &'r Request<'a>,
    search: Search<'r>,
    outcome: Outcome<'a, T>,
}

pub(crate) fn run<'a, T: Send>(
    judge: &Judge<'_>,
    request: &Request<'a>,
    pool: &mut Pool,
    keep: Keep<'_, T>,
) -> Outcome<'a, T> {
    let mut pipeline = Pipeline {
        judge,
        request,
        search: Search::new(judge, pool, request.seed),
        outcome: Outcome {
            cases: Vec::new(),
            exploration: None,
            failure: None,
            evidence: Evidence::default(),
            notes: Vec::new(),
            error: None,
        },
    };
    let error = pipeline.run(keep).err();
    let mut outcome = pipeline.outcome;
    outcome.error = outcome.error.or(error);
    let warnings = judge.generator.iter().flat_map(|it| it.warnings());
    outcome.notes.extend(warnings);
    outcome
}

impl<'a, 'r, T: Send> Pipeline<'a, 'r, T> {
    fn run(&mut self, keep: Keep<'_, T>) -> Result<()> {
        self.vet_reference()?;
        let (found, start) = match self.run_cases(keep)? {
            Some((case, trial)) => (Some(Found::new(trial)), Some(case)),
            None => (self.explore()?, None),
        };
        let Some(mut found) = found else {
            return Ok(());
        };
        let shrinking = self.shrink(&mut found);
        let failure = self.failure(found, start, shrinking);
        let notes = &mut self.outcome.notes;
        self.outcome.evidence = Evidence::gather(&mut self.search, &failure.trial.input, notes);
        self.outcome.failure = Some(failure);
        Ok(())
    }

    /// The user's generator, or else the problem's testkit.
    fn inputs(&self) -> Option<Result<Inputs<'r>>> {
        match &self.judge.generator {
            Some(generator) => Some(Ok(Inputs::Generator(generator))),
            None => Some(self.judge.testkit()?.map(Inputs::Testkit)),
        }
    }

    /// A reference is tested before anything rests on it.
    fn vet_reference(&mut self) -> Result<()> {
        let Some(reference) = &self.judge.reference else {
            return Ok(());
        };
        let mut unanswered = self.request.cases.clone();
        unanswered.retain(|case| case.answer.is_none());
        let inputs = self.inputs().and_then(Result::ok);
        if inputs.is_none() && unanswered.is_empty() {
            return Ok(());
        }
        self.judge.status.doing("testing the reference");
        match inputs {
            Some(inputs) => self.search.try_reference(reference, &inputs)?,
            None => reference.ensure_it_answers(self.search.pool.executor(), |_, index| {
                let case = unanswered.get(index);
                case.map(|case| case.input.read()).transpose()
            })?,
        }
        let (cases, comparison) = (&self.judge.suite.cases.all, &self.judge.comparison);
        let untested = reference.ensure_it_passes(cases, comparison, self.search.pool)?;
        if untested > 0 {
            let title = &reference.helper.title;
            let note = format!("{title} is too slow to be tested on {untested} of the cases");
            self.outcome.notes.push(note);
        }
        Ok(())
    }

    /// Gives the failure to start from: a wrong answer tells most, and a short input is soonest
    /// shrunk.
    fn run_cases(&mut self, keep: Keep<'_, T>) -> Result<Option<(&'a Case, Trial)>> {
        let (judge, request) = (self.judge, self.request);
        let work = |executor: &mut Executor, case: &'a Case| {
            let trial = judge.trial(executor, case.input.read()?, Some(case));
            let mut trial = trial.with_context(|| format!("cannot judge {}", case.title()))?;
            let (verdict, has_answer) = (trial.verdict, trial.expected.is_some());
            let result = CaseResult {
                case,
                verdict: (has_answer || !verdict.passed()).then_some(verdict),
                has_answer,
                usage: trial.run.usage,
                kept: keep(case, &trial)?,
            };
            let memory = Memory::of(&trial);
            trial.clip_output();
            let done = (result, memory, (!verdict.passed()).then_some(trial));
            Ok(match !verdict.passed() && (request.stops_at)(verdict) {
                true => ControlFlow::Break(done),
                false => ControlFlow::Continue(done),
            })
        };
        let (results, history) = (&mut self.outcome.cases, &mut self.search.history);
        let (mut best, mut spent, mut last_told) = (None, Duration::ZERO, Instant::now());
        let has_had_enough = AtomicBool::new(false);
        let take = |(result, memory, failed): (CaseResult<'a, T>, Memory, Option<Trial>)| {
            if let Some(trial) = failed {
                let rank = (trial.verdict != Verdict::WrongAnswer, trial.weight());
                if best.as_ref().is_none_or(|(least, _)| rank < *least) {
                    best = Some((rank, (result.case, trial)));
                }
            }
            // Our solver has yet to meet the oracle on a case's input.
            if result.has_answer && !judge.asks_the_oracle() {
                history.tried.insert(memory.input_hash);
            }
            history.add(memory);
            if best.is_some() && request.spares_the_slow {
                spent += result.usage.cpu;
                if spent > TIME_AFTER_FAILURE || result.verdict == Some(Verdict::TimeLimit) {
                    has_had_enough.store(true, Ordering::Relaxed);
                }
            }
            results.push(result);
            let progress = format!("case {} of {}", results.len(), request.cases.len());
            judge.status.doing(&progress);
            if last_told.elapsed() > LONG_WAIT {
                judge.status.still_doing(&progress);
                last_told = Instant::now();
            }
        };
        let cases = request.cases.iter().copied();
        let cases = cases.take_while(|_| !has_had_enough.load(Ordering::Relaxed));
        self.search.pool.run(cases, work, take)?;
        Ok(best.map(|(_, failure)| failure))
    }

    fn explore(&mut self) -> Result<Option<Found>> {
        let Some(time) = self.request.search_time else {
            return Ok(None);
        };
        let inputs = match self.inputs() {
            Some(Ok(inputs)) => inputs,
            Some(Err(error)) => {
                interrupt::check()?;
                let note = format!("this pass rests on the cases alone: {error:#}");
                self.outcome.notes.push(note);
                return Ok(None);
            }
            None => return Ok(None),
        };
        let finishes = self.request.finishes_short_lists;
        let (exploration, found) = self.search.explore(&inputs, time, finishes)?;
        self.outcome.exploration = Some(exploration);
        Ok(found)
    }

    fn shrink(&mut self, found: &mut Found) -> Shrinking {
        let mut shrinking = Shrinking::default();
        if !(self.request.shrinks)(found.trial.verdict) {
            return shrinking;
        }
        // Gathering evidence tells of a testkit that does not build.
        let Some(Ok(inputs)) = self.inputs() else {
            return shrinking;
        };
        let (search, time) = (&mut self.search, self.request.shrinking_time);
        let alike = evidence::what_to_shrink(search, found, &mut shrinking);
        if let Err(error) = search.shrink(&inputs, found, &mut shrinking, time, &alike) {
            shrinking.was_stopped = true;
            // The failure stands, but a helper of the user's must not break unnoticed.
            match self.judge.suite.settings.helpers().is_empty() {
                true => (self.outcome.notes).push(format!("shrinking stopped: {error:#}")),
                false => self.outcome.error = Some(error),
            }
        }
        shrinking
    }

    fn failure(
        &mut self,
        found: Found,
        start: Option<&'a Case>,
        shrinking: Shrinking,
    ) -> Failure<'a> {
        let (executor, trial) = (self.search.pool.executor(), found.trial);
        let case = start.filter(|_| shrinking.steps == 0);
        let made = self.judge.generator.as_ref().zip(found.recipe);
        Failure {
            answer: self.judge.lasting_answer(executor, &trial, case),
            made_by: made.map(|(generator, recipe)| generator.arguments(recipe)),
            comes_back: made.is_none_or(|(generator, recipe)| {
                let again = generator.make(executor, recipe);
                again.map_or(interrupt::check().is_err(), |input| input == trial.input)
            }),
            trial,
            start,
            shrinking,
        }
    }
}
