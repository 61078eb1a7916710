//! Where an input's expected answer comes from. In order: a case's own answer, the user's
//! reference, the problem's program, or nowhere.

use anyhow::{anyhow, bail, Context, Result};

use super::reference::Outgrown;
use super::trial::Trial;
use super::Judge;
use crate::cases::Case;
use crate::helper::on_input;
use crate::problem::{Problem, Solution};
use crate::process::{Executor, Program};
use crate::verdict::answer_of;

impl Judge<'_> {
    pub(super) fn expected(
        &self,
        executor: &mut Executor,
        input: &[u8],
        case: Option<&Case>,
    ) -> Result<Option<Vec<u8>>> {
        let variant = self.suite.settings.variant.as_deref();
        let filed = case.and_then(|case| case.answer.as_ref());
        if let (Some(answer), None) = (filed, variant) {
            return answer.read().map(Some);
        }
        if let Some(reference) = &self.reference {
            // A large input that merely lies beside a solution was not meant for the reference.
            let is_scratch = case.is_some() && self.suite.is_gathered();
            return match reference.answer(executor, input) {
                Err(error) if is_scratch && error.is::<Outgrown>() => Ok(None),
                answer => answer.map(Some),
            };
        }
        if let Some(problem) = self.suite.problem {
            let build = || self.program_of(problem, variant);
            let program = (self.problems_program)
                .get_or_init(|| build().map_err(|error| format!("{error:#}")));
            let program = program.as_ref().map_err(|error| anyhow!("{error}"))?;
            return self.ask(executor, program, input).map(Some);
        }
        // A checker can do without, but a case that the user wrote may well need one.
        let was_generated = case.is_none_or(Case::was_saved_by_stress);
        let has_checker = self.comparison.checker().is_some() && was_generated;
        Ok((has_checker || self.interactor.is_some()).then(Vec::new))
    }

    /// Whether what is expected is an answer, and not an empty file for a checker or interactor.
    pub(super) fn has_answer(&self, case: Option<&Case>) -> bool {
        case.is_some_and(|case| case.answer.is_some())
            || self.reference.is_some()
            || self.suite.problem.is_some()
    }

    /// Whether anything tells a right output from a wrong one, on a new input.
    pub(crate) fn can_compare(&self) -> bool {
        self.has_answer(None) || self.interactor.is_some() || self.comparison.checker().is_some()
    }

    /// The answer to save with the trial's input: one to which a plain `check` may hold others.
    pub(super) fn lasting_answer(
        &self,
        executor: &mut Executor,
        trial: &Trial,
        case: Option<&Case>,
    ) -> Option<Vec<u8>> {
        if let Some(filed) = case.and_then(|case| case.answer.as_ref()) {
            return filed.read().ok();
        }
        match self.suite.problem {
            Some(problem) if self.suite.settings.variant.is_some() || self.reference.is_some() => {
                let program = self.program_of(problem, None).ok()?;
                self.ask(executor, &program, &trial.input).ok()
            }
            _ => trial.expected.clone().filter(|_| self.has_answer(case)),
        }
    }

    fn ask(&self, executor: &mut Executor, program: &Program, input: &[u8]) -> Result<Vec<u8>> {
        let limits = Some(self.solution.limits.for_helper());
        let failed = || format!("{} failed {}", self.authority(), on_input(input));
        answer_of(executor.run(program, input, limits)?, limits).with_context(failed)
    }

    fn program_of(&self, problem: &Problem, variant: Option<&str>) -> Result<Program> {
        match self.testkit_under(variant).transpose()? {
            Some(testkit) if self.asks_the_oracle() => Ok(testkit.oracle()),
            Some(testkit) => Ok(testkit.solver()),
            None if self.suite.solution == Solution::Ours || variant.is_some() => {
                bail!("{} has no testkit", problem.name)
            }
            None => (problem.solver(false, self.status)?).map_err(|it| it.fatal("our solver")),
        }
    }

    /// Our solver is not its own witness.
    pub(super) fn asks_the_oracle(&self) -> bool {
        self.suite.solution == Solution::Ours && self.suite.settings.variant.is_none()
    }

    /// What says whether the output for a new input is right, in words.
    pub(crate) fn authority(&self) -> String {
        let checker = self.interactor.as_ref().or(self.comparison.checker());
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
