//! The ways to tell a right output from a wrong one.

mod checker;
mod rules;
mod tested;
mod text;

use std::borrow::Cow;
use std::path::Path;

use anyhow::Result;

pub(crate) use self::checker::{Checker, Convention, Rejection};
pub(crate) use self::rules::{CheckerFile, Criterion, Rules};
use self::tested::TestedChecker;
pub(crate) use self::text::{Change, Difference, Matching, Mismatch};
use crate::helper::Helper;
use crate::process::Executor;
use crate::text::from_cp949;

pub(crate) enum Comparison {
    Text(Matching),
    Checker(Box<TestedChecker>),
}

/// Why an output is wrong.
pub(crate) enum Objection {
    Mismatch(Mismatch),
    Rejection(Rejection),
}

impl Comparison {
    /// `build` makes a helper from its role and its file.
    pub(crate) fn new(
        rules: &Rules,
        build: impl FnOnce(&str, &Path) -> Result<Helper>,
    ) -> Result<Self> {
        Ok(match &rules.criterion {
            Criterion::Text(matching) => Self::Text(*matching),
            Criterion::Checker(file) => {
                let checker = TestedChecker::new(file.build(build)?, rules.interactor.is_some());
                Self::Checker(Box::new(checker))
            }
        })
    }

    /// `None` if the output is right.
    pub(crate) fn object(
        &self,
        executor: &mut Executor,
        input: &[u8],
        expected: &[u8],
        output: &[u8],
    ) -> Result<Option<Objection>> {
        Ok(match self {
            Self::Text(matching) => {
                // An editor on Korean Windows may have saved the answer.
                let is_output = |answer: Cow<str>| matching.accepts(answer.as_bytes(), output);
                let mismatch = matching.mismatch(expected, output);
                let mismatch = mismatch.filter(|_| !from_cp949(expected).is_some_and(is_output));
                mismatch.map(Objection::Mismatch)
            }
            Self::Checker(checker) => checker
                .check(executor, input, expected, output)?
                .map(Objection::Rejection),
        })
    }

    pub(crate) fn checker(&self) -> Option<&Checker> {
        match self {
            Self::Text(_) => None,
            Self::Checker(tested) => Some(&tested.checker),
        }
    }

    /// How texts are matched, unless a program decides.
    pub(crate) fn matching(&self) -> Option<Matching> {
        match self {
            Self::Text(matching) => Some(*matching),
            Self::Checker(_) => None,
        }
    }
}
