//! The verdict on a dialogue, in the order of problemtools and DOMjudge.

use std::fs;

use anyhow::{Context, Result};

use super::trial::Trial;
use crate::compare::{Checker, Objection};
use crate::language::Build;
use crate::process::{Executor, Program};
use crate::verdict::why_it_failed;

/// The trial's output is what the interactor wrote to its file, for a checker.
pub(super) fn talk(
    interactor: &Checker,
    build: &Build,
    program: &Program,
    executor: &mut Executor,
    input: Vec<u8>,
    expected: Option<Vec<u8>>,
) -> Result<Trial> {
    let solution = (program, build.limits);
    let answer = expected.as_deref().unwrap_or_default();
    let call = interactor.call(executor, &input, answer, b"")?;
    let limits = interactor.helper.build.limits;
    let dialogue = executor.converse(solution, (&call.program, limits))?;
    let rule = |run| interactor.ruling(&call, &run, &input);
    let rejection = dialogue.interactor.map_or(Ok(None), rule);
    let rejection = match dialogue.interactor_ended_first {
        true => rejection?,
        false if dialogue.stalled => rejection.context("the solution may not have flushed")?,
        false => {
            let ending = why_it_failed(&dialogue.solution, solution.1);
            rejection.with_context(|| format!("after the solution ended ({ending})"))?
        }
    };

    let mut trial = Trial::new(input, expected, dialogue.solution, build);
    trial.run.stdout = fs::read(&call.file).unwrap_or_default();
    (trial.dialogue, trial.stalled) = (Some(dialogue.transcript), dialogue.stalled);
    let counts = dialogue.interactor_ended_first || trial.verdict.passed();
    if let Some(rejection) = rejection.filter(|_| counts) {
        trial.reject(Objection::Rejection(rejection));
    }
    Ok(trial)
}
