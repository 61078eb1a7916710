//! The verdict on a dialogue: the side that failed first decides it.

use std::fs;

use anyhow::{Context, Result};

use super::trial::Trial;
use super::Judge;
use crate::compare::{Checker, Convention, Objection};
use crate::process::Executor;
use crate::text;

impl Judge<'_> {
    /// The trial's output is what a testlib interactor wrote to its file.
    pub(super) fn talk(
        &self,
        interactor: &Checker,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
    ) -> Result<Trial> {
        Executor::with(|executor| {
            let answer = expected.as_deref().unwrap_or_default();
            let call = interactor.call(executor, [&input, answer, b""])?;
            let dialogue = executor.converse(&self.program, &call.program)?;

            let mut trial = Trial::new(input, expected, dialogue.solution, &self.solution);
            (trial.dialogue, trial.stalled) = (Some(dialogue.transcript), dialogue.stalled);
            if interactor.convention == Convention::Testlib {
                trial.run.stdout = fs::read(&call.path).unwrap_or_default();
            }
            // Many an interactor crashes when a solution that has failed says no more.
            let counts = dialogue.interactor_ended_first || trial.verdict.passed();
            if let Some(run) = dialogue.interactor.filter(|_| counts) {
                let mut ruling = interactor.ruling(&call, &run, &trial.input);
                if !dialogue.interactor_ended_first {
                    ruling = ruling.context("after the solution ended (exit code 0)");
                }
                trial.reject(ruling?.map(Objection::Rejection));
            }
            Ok(trial)
        })
    }

    /// Whether one has accepted, and left nothing to compare. One that wrote nothing has the answer
    /// for its own use, unless it also accepts a solution that says nothing.
    pub(super) fn interactor_has_decided(&self, trial: &Trial) -> Result<bool> {
        let answer = trial.expected.as_deref().unwrap_or_default();
        Ok(
            match (&self.comparison.interactor, &self.comparison.checker) {
                (Some(interactor), None) if trial.run.stdout.is_empty() => {
                    interactor.convention != Convention::Testlib
                        || text::is_blank(answer)
                        || !interactor.accepts(&trial.input, answer, b"")?
                }
                _ => false,
            },
        )
    }
}
