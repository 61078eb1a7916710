//! The verdict on a dialogue: the side that failed first decides it.

use std::fs;

use anyhow::{Context, Result};

use super::trial::Trial;
use crate::compare::{Checker, Convention, Objection};
use crate::language::Build;
use crate::process::{Executor, Program};
use crate::text;

/// The trial's output is what a testlib interactor wrote to its file.
pub(super) fn talk(
    interactor: &Checker,
    (solution, program): (&Build, &Program),
    executor: &mut Executor,
    input: Vec<u8>,
    expected: Option<Vec<u8>>,
) -> Result<Trial> {
    let answer = expected.as_deref().unwrap_or_default();
    let call = interactor.call(executor, &input, answer, b"")?;
    let limits = interactor.helper.build.limits;
    let dialogue = executor.converse((program, solution.limits), (&call.program, limits))?;

    let mut trial = Trial::new(input, expected, dialogue.solution, solution);
    (trial.dialogue, trial.stalled) = (Some(dialogue.transcript), dialogue.stalled);
    if interactor.convention == Convention::Testlib {
        trial.run.stdout = fs::read(&call.path).unwrap_or_default();
    }
    // Many an interactor crashes when a solution that has failed says no more.
    let counts = dialogue.interactor_ended_first || trial.verdict.passed();
    let Some(run) = dialogue.interactor.filter(|_| counts) else {
        return Ok(trial);
    };
    let mut ruling = interactor.ruling(&call, &run, &trial.input);
    if !dialogue.interactor_ended_first {
        ruling = ruling.context("after the solution ended (exit code 0)");
    }
    if let Some(rejection) = ruling? {
        trial.reject(Objection::Rejection(rejection));
    }
    Ok(trial)
}

/// Whether an interactor that accepted has left the verdict to a comparison. One that wrote nothing
/// has the answer for its own use, unless it also accepts a solution that says nothing.
pub(super) fn leaves_the_verdict(
    interactor: &Checker,
    executor: &mut Executor,
    trial: &Trial,
) -> Result<bool> {
    let answer = trial.expected.as_deref().unwrap_or_default();
    if !trial.run.stdout.is_empty() {
        return Ok(true);
    }
    if interactor.convention != Convention::Testlib || text::is_blank(answer) {
        return Ok(false);
    }
    let (ruling, _) = interactor.ask(executor, &trial.input, answer, b"")?;
    Ok(matches!(ruling, Ok(None)))
}
