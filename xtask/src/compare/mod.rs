//! The ways to tell a right output from a wrong one.

mod checker;
mod rules;
mod tested;
mod text;

use std::borrow::Cow;
use std::path::PathBuf;

use anyhow::Result;

pub(crate) use self::checker::{Checker, Convention, Rejection};
pub(crate) use self::rules::{tolerance, Rules};
pub(crate) use self::text::{Change, Difference, Matching, Mismatch};
use crate::limits::Limits;
use crate::text::from_cp949;

pub(crate) struct Comparison {
    /// It has the first word. What it writes is then compared.
    pub(crate) interactor: Option<Checker>,
    pub(crate) checker: Option<Checker>,
    /// How texts are matched, unless a checker decides.
    pub(crate) matching: Option<Matching>,
}

/// Why an output is wrong.
pub(crate) enum Objection {
    Mismatch(Mismatch),
    Rejection(Rejection),
}

impl Comparison {
    /// Builds the programs of these rules, for a solution with those limits.
    pub(crate) fn new(rules: &Rules, limits: Limits) -> Result<Self> {
        let build = |role, file: &Option<PathBuf>| {
            let build = |file| Checker::build(role, file, rules, limits);
            file.as_deref().map(build).transpose()
        };
        let (interactor, checker) = match build("validator", &rules.validator)? {
            validator if rules.interactive => (validator, None),
            validator => (
                build("interactor", &rules.interactor)?,
                validator.or(build("checker", &rules.checker)?),
            ),
        };
        let matching = match rules.words || rules.ignore_case || rules.tolerance.is_some() {
            true => Matching::words(rules.tolerance, rules.ignore_case),
            false => Matching::Lines,
        };
        Ok(Self {
            matching: checker.is_none().then_some(matching),
            interactor,
            checker,
        })
    }

    /// `None` if the output is right.
    pub(crate) fn object(
        &self,
        input: &[u8],
        expected: &[u8],
        output: &[u8],
    ) -> Result<Option<Objection>> {
        if let Some(checker) = &self.checker {
            let rejection = checker.check(input, expected, output)?;
            return Ok(rejection.map(Objection::Rejection));
        }
        let matching = self.matching.unwrap_or(Matching::Lines);
        // An editor on Korean Windows may have saved the answer.
        let is_output = |answer: Cow<str>| matching.accepts(answer.as_bytes(), output);
        let mismatch = matching.mismatch(expected, output);
        let mismatch = mismatch.filter(|_| !from_cp949(expected).is_some_and(is_output));
        Ok(mismatch.map(Objection::Mismatch))
    }
}
