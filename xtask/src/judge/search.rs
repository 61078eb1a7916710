//! Tries new inputs until one fails, and simpler ones until none does.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};

use super::generator::Recipe;
use super::history::History;
use super::reference::Outgrown;
use super::trial::Trial;
use super::Judge;
use crate::cases::Case;
use crate::hash::hash;
use crate::process::in_order;
use crate::status::Status;

/// A problem with fewer inputs than this is worth running in full: its last is often its hardest.
const SHORT_LIST: usize = 32;
/// Shrinking by other seeds gives up once this many in a row have brought no gain.
const PATIENCE: usize = 5000;
/// `SIZE` grows by one after this many inputs.
const INPUTS_A_SIZE: u32 = 10;
/// `SIZE` stays below one on which the reference takes this long.
const SLOW_REFERENCE: Duration = Duration::from_secs(1);

/// Its results come in the same order on any number of jobs.
pub(super) struct Search<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) history: History,
    /// Hashes of the inputs that need not be tried again.
    pub(super) tried: HashSet<u64>,
    seed: u64,
    random: fastrand::Rng,
}

/// How a pass through new inputs went.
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

/// The simplest failure that was found.
pub(crate) struct Failure<'a> {
    pub(crate) trial: Trial,
    /// The case from which shrinking started, unless that was a new input.
    pub(crate) start: Option<&'a Case>,
    pub(crate) shrinking_steps: usize,
    /// Why shrinking ended early, as in "time ran out".
    pub(crate) shrunk_until: Option<&'static str>,
    /// The answer to save with it, which under a variant is not the one expected.
    pub(crate) answer: Option<Vec<u8>>,
}

/// How a run through a list of inputs went, and the trial that ended it.
type Pass = (Exploration, Option<Trial>);

/// An input, or how the user's generator makes it and the length that it must be under.
enum Order {
    Text(Vec<u8>),
    Generate(Recipe, usize),
}

/// Which trials end a pass.
type Sought<'a> = &'a (dyn Fn(&Trial) -> bool + Sync);

impl<'a> Search<'a> {
    pub(super) fn new(judge: &'a Judge<'a>, seed: u64) -> Self {
        Self {
            judge,
            history: History::default(),
            tried: HashSet::new(),
            seed,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Looks for the first new input that fails, if anything makes inputs. If
    /// `finishes_short_lists`, a short list of them is run to its end, however long that takes.
    pub(super) fn explore(
        &mut self,
        time: Duration,
        finishes_short_lists: bool,
    ) -> Result<Option<Pass>> {
        const LABEL: &str = "trying new inputs";
        let fails = &|trial: &Trial| !trial.verdict.passed();
        if let Some(generator) = &self.judge.generator {
            let recipes = generator.growing(INPUTS_A_SIZE, self.random.fork());
            let orders = recipes.map(|recipe| Ok(Order::Generate(recipe, usize::MAX)));
            return self.try_each(LABEL, orders, Some(time), fails).map(Some);
        }
        let Some(testkit) = self.judge.testkit()? else {
            return Ok(None);
        };
        let mut stream = testkit.generate(self.seed)?;
        let first: Vec<_> = stream.by_ref().take(SHORT_LIST).collect::<Result<_>>()?;
        ensure!(!first.is_empty(), "the generator gave no input");
        let time = (!finishes_short_lists || first.len() == SHORT_LIST).then_some(time);
        let inputs = first.into_iter().map(Ok).chain(stream);
        let orders = inputs.map(|input| input.map(Order::Text));
        self.try_each(LABEL, orders, time, fails).map(Some)
    }

    /// Runs these inputs for the history's sake, and tells whether any of them was new.
    pub(super) fn probe(&mut self, inputs: Vec<String>) -> Result<bool> {
        let orders = inputs.into_iter().map(|it| Ok(Order::Text(it.into())));
        let (pass, _) = self.try_each("looking for the mistake", orders, None, &|_| false)?;
        Ok(pass.tried > 0)
    }

    /// Gives the failure ever simpler inputs whose trial is `alike`. After an error, Ctrl-C
    /// included, it has the best so far.
    pub(super) fn shrink(
        &mut self,
        best: &mut Failure,
        time: Duration,
        alike: Sought<'_>,
    ) -> Result<()> {
        const LABEL: &str = "shrinking (Ctrl-C shows the best so far)";
        let start = Instant::now();
        while let Some(left) = time.checked_sub(start.elapsed()) {
            let orders = self.simpler_than(&best.trial)?.into_iter().map(Ok);
            match self.try_each(LABEL, orders, Some(left), alike)? {
                (_, Some(simpler)) => best.trial = simpler,
                (pass, None) if pass.is_complete => return Ok(()),
                (_, None) => break,
            }
            best.shrinking_steps += 1;
        }
        best.shrunk_until = Some("time ran out");
        Ok(())
    }

    /// Only a user's generator knows which inputs are legal, so it gets other seeds and sizes.
    fn simpler_than(&mut self, trial: &Trial) -> Result<Vec<Order>> {
        let length = trial.input.len();
        Ok(match (&self.judge.generator, &trial.recipe) {
            (Some(generator), Some(recipe)) => {
                let recipes = generator.up_to(recipe.size, self.random.fork());
                Vec::from_iter(recipes.take(PATIENCE).map(|it| Order::Generate(it, length)))
            }
            (Some(_), None) => Vec::new(),
            // Gathering evidence tells of a testkit that does not build.
            (None, _) => match self.judge.testkit() {
                Ok(Some(testkit)) => {
                    let simpler = testkit.list("shrink", &trial.input);
                    let simpler = simpler.context("the shrinker failed")?.into_iter();
                    simpler.map(|input| Order::Text(input.into())).collect()
                }
                _ => Vec::new(),
            },
        })
    }

    fn try_each(
        &mut self,
        label: &str,
        orders: impl Iterator<Item = Result<Order>> + Send,
        time: Option<Duration>,
        sought: Sought<'_>,
    ) -> Result<Pass> {
        let (start, mut in_time) = (Instant::now(), true);
        let orders = orders.enumerate().map_while(|(index, order)| {
            in_time = index == 0 || time.is_none_or(|time| start.elapsed() < time);
            in_time.then_some(order)
        });
        let (judge, known) = (self.judge, self.tried.clone());
        let work = |order: Result<Order>| {
            let trial = order?.fill(judge, &known)?;
            let memory = trial.as_ref().map(|it| (hash(&it.input), History::of(it)));
            Ok((memory, trial.filter(sought)))
        };
        let (mut pass, mut failure) = (Exploration::default(), None);
        let take = |(memory, found)| {
            failure = found;
            let Some((input_hash, history)) = memory else {
                pass.skipped += 1;
                return;
            };
            pass.tried += 1;
            Status::Doing.tell(format_args!("{label}: {}", pass.tried));
            // A long search must not fill memory with what it has seen.
            if pass.tried <= PATIENCE {
                self.tried.insert(input_hash);
            }
            self.history.append(history);
        };
        in_order(judge.jobs, orders, work, |(_, found)| found.is_some(), take)?;
        (pass.is_complete, pass.time) = (in_time && failure.is_none(), start.elapsed());
        Ok((pass, failure))
    }
}

impl<'a> Failure<'a> {
    pub(super) fn new(trial: Trial, start: Option<&'a Case>) -> Self {
        Self {
            trial,
            start,
            shrinking_steps: 0,
            shrunk_until: None,
            answer: None,
        }
    }

    /// The one whose input it has, if any.
    pub(crate) fn case(&self) -> Option<&'a Case> {
        self.start.filter(|_| self.shrinking_steps == 0)
    }
}

impl Order {
    /// `None` if the input is not worth a trial.
    fn fill(self, judge: &Judge<'_>, known: &HashSet<u64>) -> Result<Option<Trial>> {
        let generator = || judge.generator.as_ref().expect("a recipe is a generator's");
        let (input, recipe, length) = match self {
            Self::Text(input) => (input, None, usize::MAX),
            Self::Generate(recipe, length) => (generator().make(&recipe)?, Some(recipe), length),
        };
        if input.len() >= length || known.contains(&hash(&input)) {
            return Ok(None);
        }
        let (start, expected) = (Instant::now(), judge.expected(&input, None));
        if let Some(recipe) = recipe.as_ref().filter(|recipe| recipe.size > 1) {
            let is_outgrown = expected.as_ref().is_err_and(|error| error.is::<Outgrown>());
            if is_outgrown || (judge.reference.is_some() && start.elapsed() > SLOW_REFERENCE) {
                generator().stay_below(recipe.size);
            }
            if is_outgrown {
                return Ok(None);
            }
        }
        let trial = judge.trial(input, expected?, None)?;
        Ok(Some(Trial { recipe, ..trial }))
    }
}
