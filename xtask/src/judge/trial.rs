//! One run of a solution, judged.

use super::generator::Recipe;
use crate::compare::Objection;
use crate::language::{Build, Crash};
use crate::limits::MB;
use crate::process::{Run, Speaker};
use crate::verdict::Verdict;

pub(crate) struct Trial {
    pub(crate) input: Vec<u8>,
    /// Without it, a run that ends well passes.
    pub(crate) expected: Option<Vec<u8>>,
    pub(crate) run: Run,
    pub(crate) verdict: Verdict,
    pub(crate) objection: Option<Objection>,
    pub(crate) crash: Option<Crash>,
    /// The last lines of an interactive run.
    pub(crate) dialogue: Option<Vec<(Speaker, Vec<u8>)>>,
    /// Whether the solution and the interactor waited for each other.
    pub(crate) stalled: bool,
    /// How the user's generator made the input, if it did.
    pub(crate) recipe: Option<Recipe>,
}

/// Puts simpler inputs first: short ones, and among those the ones with small digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight(usize, u64);

impl Trial {
    /// The most of an output that is held for the JSON.
    pub(crate) const KEPT_OUTPUT: usize = MB as usize;

    /// With the verdict that the run has earned so far, its output aside.
    pub(super) fn new(
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        run: Run,
        solution: &Build,
    ) -> Self {
        let crash = (!run.succeeded())
            .then(|| solution.crash_in(&run))
            .flatten();
        let was_refused_memory = crash.as_ref().is_some_and(|it| it.was_refused_memory);
        Self {
            verdict: Verdict::of_failed_run(&run, was_refused_memory).unwrap_or(Verdict::Accepted),
            crash,
            input,
            expected,
            run,
            objection: None,
            dialogue: None,
            stalled: false,
            recipe: None,
        }
    }

    pub(crate) fn weight(&self) -> Weight {
        let sum = self.input.iter().copied().map(u64::from).sum();
        Weight(self.input.len(), sum)
    }

    pub(super) fn clip_output(&mut self) {
        self.run.stdout.truncate(Self::KEPT_OUTPUT);
        self.run.stdout.shrink_to_fit();
    }

    /// Makes it a wrong answer, if there is an objection.
    pub(super) fn reject(&mut self, objection: Option<Objection>) {
        if objection.is_some() {
            (self.verdict, self.objection, self.crash) = (Verdict::WrongAnswer, objection, None);
        }
    }
}
