//! Where an input's expected answer comes from. In order: a case's own answer, the user's
//! reference, the problem's program, or nowhere.

use anyhow::{Context, Result};

use super::reference::Outgrown;
use super::trial::Trial;
use super::Judge;
use crate::cases::Case;
use crate::helper::on_input;
use crate::problem::{Problem, Solution};

impl Judge<'_> {
    pub(super) fn expected(&self, input: &[u8], case: Option<&Case>) -> Result<Option<Vec<u8>>> {
        let variant = self.suite.settings.variant.as_deref();
        let filed = case.and_then(|case| case.answer.as_ref());
        if let (Some(answer), None) = (filed, variant) {
            return answer.read().map(Some);
        }
        if let Some(reference) = &self.reference {
            // A large input that merely lies beside a solution was not meant for the reference.
            let is_scratch = case.is_some() && self.suite.is_gathered();
            return match reference.answer(input) {
                Err(error) if is_scratch && error.is::<Outgrown>() => Ok(None),
                answer => answer.map(Some),
            };
        }
        if let Some(problem) = self.suite.problem {
            return self.ask(problem, variant, input).map(Some);
        }
        // A checker can do without, but a case that the user wrote may well need one.
        let was_generated = case.is_none_or(Case::was_saved_by_stress);
        let has_checker = self.comparison.checker.is_some() && was_generated;
        Ok((has_checker || self.comparison.interactor.is_some()).then(Vec::new))
    }

    /// Whether what is expected is an answer, and not an empty file for a checker or interactor.
    pub(super) fn has_answer(&self, case: Option<&Case>) -> bool {
        case.is_some_and(|case| case.answer.is_some())
            || self.reference.is_some()
            || self.suite.problem.is_some()
    }

    /// Whether anything tells a right output from a wrong one, on a new input.
    pub(crate) fn can_compare(&self) -> bool {
        let comparison = &self.comparison;
        self.has_answer(None) || comparison.interactor.is_some() || comparison.checker.is_some()
    }

    /// The answer to save with the trial's input: one to which a plain `check` may hold others.
    pub(super) fn lasting_answer(&self, trial: &Trial, case: Option<&Case>) -> Option<Vec<u8>> {
        if let Some(filed) = case.and_then(|case| case.answer.as_ref()) {
            return filed.read().ok();
        }
        match self.suite.problem {
            Some(problem) if self.suite.settings.variant.is_some() || self.reference.is_some() => {
                self.ask(problem, None, &trial.input).ok()
            }
            _ => trial.expected.clone().filter(|_| self.has_answer(case)),
        }
    }

    fn ask(&self, problem: &Problem, variant: Option<&str>, input: &[u8]) -> Result<Vec<u8>> {
        let (limits, asks_oracle) = (self.solution.limits.for_helper(), self.asks_the_oracle());
        let program = if problem.has_testkit || asks_oracle || variant.is_some() {
            let request = if asks_oracle { "oracle" } else { "solve" };
            problem.testkit(variant, limits)?.0.arg(request)
        } else {
            problem.authority()?.within(limits)
        };
        let failed = || format!("{} failed {}", self.authority(), on_input(input));
        program.run(input)?.into_answer().with_context(failed)
    }

    /// Our solver is not its own witness.
    pub(super) fn asks_the_oracle(&self) -> bool {
        self.suite.solution == Solution::Ours && self.suite.settings.variant.is_none()
    }

    /// What says whether the output for a new input is right, in words.
    pub(crate) fn authority(&self) -> String {
        let checker = (self.comparison.interactor.as_ref()).or(self.comparison.checker.as_ref());
        let variant = &self.suite.settings.variant;
        match (&self.reference, self.suite.problem, variant) {
            (Some(reference), ..) => reference.helper.title.clone(),
            (None, Some(_), Some(variant)) => format!("our solver under {variant}"),
            (None, Some(_), None) if self.asks_the_oracle() => "the slow oracle".to_owned(),
            (None, Some(_), None) => "our solver".to_owned(),
            (None, None, _) => checker.map_or("the limits".into(), |it| it.helper.title.clone()),
        }
    }
}
