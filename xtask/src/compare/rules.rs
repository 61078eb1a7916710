//! Which answers are right, as settings say it before anything is built.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Result};

use super::checker::{Checker, Convention};
use super::text::Matching;
use crate::helper::Helper;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Rules {
    pub(crate) interactor: Option<CheckerFile>,
    pub(crate) criterion: Criterion,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Criterion {
    Text(Matching),
    Checker(CheckerFile),
}

#[derive(Clone, PartialEq)]
pub(crate) struct CheckerFile {
    /// What the report calls it.
    pub(crate) role: &'static str,
    pub(crate) path: PathBuf,
    pub(crate) convention: Convention,
}

impl Rules {
    pub(crate) fn files(&self) -> impl Iterator<Item = &CheckerFile> {
        let checker = match &self.criterion {
            Criterion::Text(_) => None,
            Criterion::Checker(file) => Some(file),
        };
        self.interactor.iter().chain(checker)
    }
}

impl Default for Criterion {
    fn default() -> Self {
        Self::Text(Matching::Lines)
    }
}

impl Criterion {
    pub(crate) fn words(tolerance: Option<f64>, ignores_case: bool) -> Result<Self> {
        let error = tolerance.unwrap_or(0.0);
        ensure!(
            (0.0..1.0).contains(&error),
            "a tolerance is a number from 0 up to but not including 1, such as 1e-6, not {error}"
        );
        Ok(Self::Text(Matching::Words {
            tolerance,
            ignores_case,
        }))
    }
}

impl CheckerFile {
    /// `build` makes a helper from its role and its file.
    pub(crate) fn build(
        &self,
        build: impl FnOnce(&str, &Path) -> Result<Helper>,
    ) -> Result<Checker> {
        Ok(Checker {
            helper: build(self.role, &self.path)?,
            convention: self.convention.clone(),
        })
    }

    pub(crate) fn testlib(role: &'static str, path: PathBuf) -> Self {
        Self {
            role,
            path,
            convention: Convention::Testlib,
        }
    }

    pub(crate) fn kattis(path: PathBuf, arguments: Option<Vec<String>>) -> Self {
        Self {
            role: "validator",
            path,
            convention: Convention::Kattis(arguments),
        }
    }
}
