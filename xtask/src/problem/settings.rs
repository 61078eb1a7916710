//! How a solution is judged, whichever source says so.

use std::path::PathBuf;

use crate::cases::companion::Description;
use crate::compare::Rules;
use crate::limits::{PartialLimits, Terms};

/// Each source gives one of these, and [`Self::or`] joins them: flags win over `problem.json`, and
/// that over a crate's `[package.metadata.judge]`.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    pub(crate) url: Option<String>,
    /// The problem's limits.
    pub(crate) stated: PartialLimits,
    /// The user's limits.
    pub(crate) exact: PartialLimits,
    pub(crate) input_file: Option<String>,
    pub(crate) output_file: Option<String>,
    pub(crate) needs_interactor: bool,
    /// One source's way of comparing replaces another's.
    pub(crate) rules: Option<Rules>,
    pub(crate) reference: Option<PathBuf>,
    pub(crate) generator: Option<GeneratorFile>,
    pub(crate) variant: Option<String>,
    pub(crate) debug: bool,
}

#[derive(Clone)]
pub(crate) struct GeneratorFile {
    pub(crate) path: PathBuf,
    /// With `{seed}` and `{size}` still to be filled in.
    pub(crate) arguments: Vec<String>,
    pub(crate) largest_size: u32,
}

impl Settings {
    /// These, with what they leave open taken from `other`.
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            url: self.url.or(other.url),
            stated: self.stated.or(other.stated),
            exact: self.exact.or(other.exact),
            input_file: self.input_file.or(other.input_file),
            output_file: self.output_file.or(other.output_file),
            needs_interactor: self.needs_interactor || other.needs_interactor,
            rules: self.rules.or(other.rules),
            reference: self.reference.or(other.reference),
            generator: self.generator.or(other.generator),
            variant: self.variant.or(other.variant),
            debug: self.debug || other.debug,
        }
    }

    pub(crate) fn terms(&self) -> Terms {
        let is_baekjoons = |url: &String| url.contains("acmicpc.net/") || url.contains("boj.kr/");
        Terms {
            stated: self.stated,
            exact: self.exact,
            on_baekjoon: self.url.as_ref().is_some_and(is_baekjoons),
            debug: self.debug,
        }
    }

    pub(crate) fn has_interactor(&self) -> bool {
        self.rules.iter().any(|rules| rules.interactor.is_some())
    }

    /// The user's programs, other than the solution.
    pub(crate) fn helpers(&self) -> Vec<PathBuf> {
        let checkers = self.rules.iter().flat_map(Rules::files);
        let checkers = checkers.map(|file| &file.path);
        let generator = self.generator.iter().map(|it| &it.path);
        let all = checkers.chain(generator).chain(&self.reference);
        all.cloned().collect()
    }
}

impl From<&Description> for Settings {
    fn from(description: &Description) -> Self {
        Self {
            url: description.url.clone(),
            stated: description.limits,
            input_file: description.input_file.clone(),
            output_file: description.output_file.clone(),
            needs_interactor: description.interactive,
            ..Self::default()
        }
    }
}
