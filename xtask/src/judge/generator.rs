//! The user's own generator, run as `generator SEED SIZE` unless other arguments are given.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::hash::hash;
use crate::helper::Helper;
use crate::problem::GeneratorFile;
use crate::process::Executor;
use crate::text::{self, units};

/// `SIZE` grows by one after this many inputs.
const INPUTS_A_SIZE: u32 = 10;
/// Repeats are looked for among this many inputs.
const WATCHED: usize = 1000;

pub(super) struct Generator {
    helper: Helper,
    /// With `{seed}` and `{size}` still to be filled in.
    arguments: Vec<String>,
    /// The user's limit on `SIZE`, and the one that a slow reference has set.
    largest: u32,
    affordable: AtomicU32,
    /// How many inputs were watched, and a hash of each different one.
    seen: Mutex<(usize, HashSet<u64>)>,
}

/// What an input is made from. Both fit a C `int`.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    seed: u32,
    pub(super) size: u32,
}

impl Recipe {
    /// Sizes up to this one, the small ones most often.
    pub(super) fn smaller(self, mut random: fastrand::Rng) -> impl Iterator<Item = Self> {
        std::iter::repeat_with(move || {
            let size = f64::from(self.size + 1).powf(random.f64()) as u32;
            Self::new(size.min(self.size), &mut random)
        })
    }

    pub(super) fn new(size: u32, random: &mut fastrand::Rng) -> Self {
        let seed = random.u32(1..=i32::MAX as u32);
        Self { seed, size }
    }
}

impl Generator {
    pub(super) fn new(helper: Helper, file: &GeneratorFile) -> Self {
        Self {
            helper,
            arguments: file.arguments.clone(),
            largest: file.largest_size,
            affordable: AtomicU32::new(file.largest_size),
            seen: Mutex::default(),
        }
    }

    /// From size 1 upwards.
    pub(super) fn growing(&self, mut random: fastrand::Rng) -> impl Iterator<Item = Recipe> + '_ {
        (0..).map(move |index| self.recipe(1 + index / INPUTS_A_SIZE, &mut random))
    }

    pub(super) fn recipe(&self, size: u32, random: &mut fastrand::Rng) -> Recipe {
        Recipe::new(size.min(self.affordable.load(Ordering::Relaxed)), random)
    }

    pub(super) fn stay_below(&self, size: u32) {
        let largest = size.saturating_sub(1).max(1);
        self.affordable.fetch_min(largest, Ordering::Relaxed);
    }

    pub(super) fn arguments(&self, recipe: Recipe) -> Vec<String> {
        let [seed, size] = [recipe.seed, recipe.size].map(|number| number.to_string());
        let fill = |word: &String| word.replace("{seed}", &seed).replace("{size}", &size);
        self.arguments.iter().map(fill).collect()
    }

    pub(super) fn make(&self, executor: &mut Executor, recipe: Recipe) -> Result<Vec<u8>> {
        let arguments = self.arguments(recipe);
        let program = self.helper.program.clone().args(&arguments);
        let run = executor.run(&program, b"", Some(self.helper.build.limits))?;
        if !run.succeeded() {
            let occasion = format!("with the arguments `{}`", shell_words::join(arguments));
            return Err(self.helper.fault(&run, &occasion));
        }
        let (runs, hashes) = &mut *self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if *runs < WATCHED {
            *runs += 1;
            hashes.insert(hash(&run.stdout));
        }
        Ok(text::with_lf(run.stdout))
    }

    /// What made the search weaker than it seems.
    pub(super) fn warnings(&self) -> Vec<String> {
        let (runs, hashes) = &*self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let repeats = (*runs >= 10 * hashes.len().max(1)).then(|| {
            format!(
                "{} keeps printing the same input: {} in {runs} runs. Does it take its seed from \
                 its arguments?",
                self.helper.title,
                units::count(hashes.len(), "different one")
            )
        });
        let size = self.affordable.load(Ordering::Relaxed);
        let stopped = (size < self.largest)
            .then(|| format!("SIZE stopped at {size}, because the reference is slow beyond that"));
        repeats.into_iter().chain(stopped).collect()
    }
}
