//! Tries new inputs until one fails, and simpler ones until none does.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};

use super::generator::{Generator, Recipe};
use super::history::{History, Memory};
use super::reference::{Outgrown, Reference};
use super::trial::Trial;
use super::Judge;
use crate::hash::hash;
use crate::problem::testkit::Testkit;
use crate::process::{Executor, Pool};

/// A problem with fewer inputs than this is worth running in full: its last is often its hardest.
const SHORT_LIST: usize = 32;
/// Shrinking by other seeds gives up once this many in a row have brought no gain.
const PATIENCE: usize = 5000;
/// `SIZE` stays below one on which the reference takes this long.
const SLOW_REFERENCE: Duration = Duration::from_secs(1);

/// Where new inputs come from.
pub(super) enum Inputs<'a> {
    /// It also makes simpler inputs from a failing one.
    Testkit(Testkit),
    /// Only it knows which inputs are legal, so simpler ones come from other seeds and sizes.
    Generator(&'a Generator),
}

/// Its results come in the same order on any number of jobs.
pub(super) struct Search<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) pool: &'a mut Pool,
    pub(super) history: History,
    seed: u64,
    random: fastrand::Rng,
}

pub(super) struct Found {
    pub(super) trial: Trial,
    /// How the user's generator made the input, if it did.
    pub(super) recipe: Option<Recipe>,
}

#[derive(Default)]
pub(crate) struct Exploration {
    /// How many inputs the solution ran on.
    pub(crate) tried: usize,
    /// How many it did not, as they were cases or too large for the reference.
    pub(crate) skipped: usize,
    /// Whether the inputs ran out before the time did, and none failed.
    pub(crate) is_complete: bool,
    pub(crate) time: Duration,
}

#[derive(Default)]
pub(crate) struct Shrinking {
    pub(crate) steps: usize,
    pub(crate) ran_out_of_time: bool,
    pub(crate) was_stopped: bool,
}

/// How a run through a list of inputs went, and the trial that ended it.
type Pass = (Exploration, Option<Found>);

/// An input, or how to make it and the length that it must be under.
enum Order<'a> {
    Text(String),
    Generate(&'a Generator, Recipe, usize),
}

/// Which trials end a pass.
type Sought<'a> = &'a (dyn Fn(&Trial) -> bool + Sync);

impl<'a> Search<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, pool: &'a mut Pool, seed: u64) -> Self {
        Self {
            judge,
            pool,
            history: History::default(),
            seed,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Fails unless the reference answers some of the first inputs.
    pub(super) fn try_reference(&mut self, reference: &Reference, inputs: &Inputs) -> Result<()> {
        let executor = self.pool.executor();
        match inputs {
            Inputs::Testkit(testkit) => {
                let mut stream = testkit.generate(self.seed)?;
                reference.ensure_it_answers(executor, |_, _| {
                    Ok(stream.next().transpose()?.map(String::into_bytes))
                })
            }
            Inputs::Generator(generator) => {
                let mut random = self.random.clone();
                reference.ensure_it_answers(executor, |executor, index| {
                    let recipe = generator.recipe(1 + index as u32, &mut random);
                    generator.make(executor, recipe).map(Some)
                })
            }
        }
    }

    /// Looks for the first new input that fails. If `finishes_short_lists`, a short list of
    /// inputs is run to its end, however long that takes.
    pub(super) fn explore(
        &mut self,
        inputs: &Inputs,
        time: Duration,
        finishes_short_lists: bool,
    ) -> Result<Pass> {
        const LABEL: &str = "trying new inputs";
        let fails = &|trial: &Trial| !trial.verdict.passed();
        let testkit = match inputs {
            Inputs::Testkit(testkit) => testkit,
            Inputs::Generator(generator) => {
                let recipes = generator.growing(self.random.fork());
                let orders = recipes.map(|it| Ok(Order::Generate(generator, it, usize::MAX)));
                return self.try_each(LABEL, orders, Some(Instant::now() + time), fails);
            }
        };
        let mut stream = testkit.generate(self.seed)?;
        let first: Vec<String> = stream.by_ref().take(SHORT_LIST).collect::<Result<_>>()?;
        ensure!(!first.is_empty(), "the generator gave no input");
        let runs_out = finishes_short_lists && first.len() < SHORT_LIST;
        let deadline = (!runs_out).then(|| Instant::now() + time);
        let inputs = first.into_iter().map(Ok).chain(stream);
        self.try_each(LABEL, inputs.map(|it| it.map(Order::Text)), deadline, fails)
    }

    /// Runs these inputs for the history's sake, and tells whether any of them was new.
    pub(super) fn probe(&mut self, inputs: Vec<String>) -> Result<bool> {
        let known = self.history.tried.len();
        let orders = inputs.into_iter().map(Order::Text).map(Ok);
        self.try_each("looking for the mistake", orders, None, &|_| false)?;
        Ok(self.history.tried.len() > known)
    }

    /// Replaces `best` with ever simpler inputs whose trial is `alike`. After an error, Ctrl-C
    /// included, it holds the best so far.
    pub(super) fn shrink(
        &mut self,
        inputs: &Inputs,
        best: &mut Found,
        progress: &mut Shrinking,
        time: Duration,
        alike: Sought<'_>,
    ) -> Result<()> {
        let deadline = Instant::now() + time;
        while !progress.ran_out_of_time {
            let (pass, simpler) = self.try_simpler(inputs, best, deadline, alike)?;
            if pass.is_complete {
                break;
            }
            if let Some(simpler) = simpler {
                *best = simpler;
                progress.steps += 1;
            }
            progress.ran_out_of_time = Instant::now() >= deadline;
        }
        Ok(())
    }

    fn try_simpler(
        &mut self,
        inputs: &Inputs,
        best: &Found,
        deadline: Instant,
        alike: Sought<'_>,
    ) -> Result<Pass> {
        let input = &best.trial.input;
        const LABEL: &str = "shrinking (Ctrl-C shows the best so far)";
        let orders: Vec<Order> = match (inputs, best.recipe) {
            (Inputs::Testkit(testkit), _) => {
                let simpler = testkit.shrink(self.pool.executor(), input)?;
                simpler.into_iter().map(Order::Text).collect()
            }
            (Inputs::Generator(generator), Some(recipe)) => {
                let recipes = recipe.smaller(self.random.fork()).take(PATIENCE);
                let order = |recipe| Order::Generate(generator, recipe, input.len());
                recipes.map(order).collect()
            }
            (Inputs::Generator(_), None) => Vec::new(),
        };
        self.try_each(LABEL, orders.into_iter().map(Ok), Some(deadline), alike)
    }

    fn try_each<'g>(
        &mut self,
        label: &str,
        orders: impl Iterator<Item = Result<Order<'g>>> + Send,
        deadline: Option<Instant>,
        sought: Sought<'_>,
    ) -> Result<Pass> {
        let (start, mut in_time) = (Instant::now(), true);
        let orders = orders.enumerate().map_while(|(index, order)| {
            in_time = index == 0 || deadline.is_none_or(|end| Instant::now() < end);
            in_time.then_some(order)
        });
        let (judge, known) = (self.judge, self.history.tried.clone());
        let work = |executor: &mut Executor, order: Result<Order<'g>>| {
            let found = order?.fill(judge, executor, |input| !known.contains(&hash(input)))?;
            let memory = found.as_ref().map(|found| Memory::of(&found.trial));
            Ok(match found.filter(|found| sought(&found.trial)) {
                None => ControlFlow::Continue((memory, None)),
                found => ControlFlow::Break((memory, found)),
            })
        };
        let (mut pass, mut failure) = (Exploration::default(), None);
        self.pool.run(orders, work, |(memory, found)| {
            failure = found;
            let Some(memory) = memory else {
                pass.skipped += 1;
                return;
            };
            pass.tried += 1;
            judge.status.doing(&format!("{label}: {}", pass.tried));
            // A long search must not fill memory with what it has seen.
            if pass.tried <= PATIENCE {
                self.history.tried.insert(memory.input_hash);
            }
            self.history.add(memory);
        })?;
        pass.is_complete = in_time && failure.is_none();
        pass.time = start.elapsed();
        Ok((pass, failure))
    }
}

impl Found {
    pub(super) fn new(trial: Trial) -> Self {
        let recipe = None;
        Self { trial, recipe }
    }
}

impl Order<'_> {
    /// `None` if the input is not worth a trial.
    fn fill(
        self,
        judge: &Judge<'_>,
        executor: &mut Executor,
        is_new: impl Fn(&[u8]) -> bool,
    ) -> Result<Option<Found>> {
        let (input, made) = match self {
            Self::Text(input) => (input.into_bytes(), None),
            Self::Generate(generator, recipe, length) => match generator.make(executor, recipe)? {
                input if input.len() < length => (input, Some((generator, recipe))),
                _ => return Ok(None),
            },
        };
        if !is_new(&input) {
            return Ok(None);
        }
        let start = Instant::now();
        let expected = judge.expected(executor, &input, None);
        if let Some((generator, recipe)) = made.filter(|(_, recipe)| recipe.size > 1) {
            if expected.as_ref().is_err_and(|error| error.is::<Outgrown>()) {
                generator.stay_below(recipe.size);
                return Ok(None);
            }
            if judge.reference.is_some() && start.elapsed() > SLOW_REFERENCE {
                generator.stay_below(recipe.size);
            }
        }
        let trial = judge.trial_against(executor, input, expected?, None)?;
        let recipe = made.map(|(_, recipe)| recipe);
        Ok(Some(Found { trial, recipe }))
    }
}
