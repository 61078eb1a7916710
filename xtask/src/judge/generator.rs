//! The user's own generator, run as `generator SEED SIZE` unless other arguments are given.

use std::collections::HashSet;
use std::iter;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;

use crate::hash::hash;
use crate::helper::Helper;
use crate::limits::Limits;
use crate::problem::Generating;
use crate::process::split_words;
use crate::status::Status;
use crate::text::{self, units};

/// Repeats are looked for among this many inputs.
const WATCHED: usize = 1000;

pub(super) struct Generator {
    helper: Helper,
    /// With `{seed}` and `{size}` still to be filled in.
    arguments: Vec<String>,
    /// The user's limit on `SIZE`, and the one that a slow reference has set.
    largest: u32,
    affordable: AtomicU32,
    /// A hash of each input that was watched.
    seen: Mutex<Vec<u64>>,
}

/// What an input is made from.
pub(crate) struct Recipe {
    pub(crate) arguments: Vec<String>,
    pub(super) size: u32,
}

impl Generator {
    pub(super) fn build(flags: &Generating, limits: Limits) -> Result<Option<Self>> {
        let Some(file) = &flags.generator else {
            return Ok(None);
        };
        let largest = flags.max_size.unwrap_or(i32::MAX).unsigned_abs();
        Ok(Some(Self {
            arguments: split_words(flags.generator_args.as_deref().unwrap_or("{seed} {size}"))?,
            helper: Helper::build("generator", file, limits)?,
            largest,
            affordable: largest.into(),
            seen: Mutex::default(),
        }))
    }

    /// From size 1 upwards, with that many of each.
    pub(super) fn growing(
        &self,
        each: u32,
        mut random: fastrand::Rng,
    ) -> impl Iterator<Item = Recipe> + '_ {
        (0..).map(move |index| {
            let size = (self.affordable.load(Ordering::Relaxed)).min(1 + index / each);
            self.recipe(size, &mut random)
        })
    }

    /// Of sizes up to that one, the small ones most often.
    pub(super) fn up_to(
        &self,
        most: u32,
        mut random: fastrand::Rng,
    ) -> impl Iterator<Item = Recipe> + '_ {
        iter::repeat_with(move || {
            let size = f64::from(most + 1).powf(random.f64()) as u32;
            self.recipe(size.min(most), &mut random)
        })
    }

    /// The seed and the size fit a C `int`.
    fn recipe(&self, size: u32, random: &mut fastrand::Rng) -> Recipe {
        let [seed, digits] = [random.u32(1..=i32::MAX as u32), size].map(|it| it.to_string());
        let fill = |word: &String| word.replace("{seed}", &seed).replace("{size}", &digits);
        let arguments = self.arguments.iter().map(fill).collect();
        Recipe { arguments, size }
    }

    pub(super) fn stay_below(&self, size: u32) {
        self.affordable.fetch_min(size - 1, Ordering::Relaxed);
    }

    pub(super) fn make(&self, Recipe { arguments, .. }: &Recipe) -> Result<Vec<u8>> {
        let run = self.helper.program.clone().args(arguments).run(b"")?;
        if !run.succeeded() {
            let occasion = format!("with the arguments `{}`", shell_words::join(arguments));
            return Err(self.helper.fault(&run, &occasion));
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if seen.len() < WATCHED {
            seen.push(hash(&run.stdout));
        }
        Ok(text::with_lf(run.stdout))
    }

    /// Tells what made the search weaker than it seems.
    pub(super) fn tell_weaknesses(&self) {
        let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let (runs, different) = (seen.len(), HashSet::<_>::from_iter(&*seen).len());
        if runs >= 10 * different.max(1) {
            let (title, different) = (&self.helper.title, units::count(different, "different one"));
            Status::Note.tell(format!(
                "{title} keeps printing the same input: {different} in {runs} runs. Does it take \
                 its seed from its arguments?"
            ));
        }
        let size = self.affordable.load(Ordering::Relaxed);
        if size < self.largest {
            let why = "the reference is slow beyond that";
            Status::Note.tell(format!("SIZE stopped at {size}, because {why}"));
        }
    }
}
