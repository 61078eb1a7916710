//! How a solution is judged, whichever source says so.

use std::path::PathBuf;

use crate::cases::companion::{Description, Statement};
use crate::compare::Rules;
use crate::limits::{PartialLimits, Terms};
use crate::process::NamedFiles;

/// Each source gives one of these, and [`Self::or`] joins them: flags, typed or remembered,
/// win over `problem.json`, and that over a crate's `[package.metadata.judge]`.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct Settings {
    /// Build with run-time checks that name a fault and its line, and relax the limits
    #[arg(long, conflicts_with = "cmd")]
    pub(crate) debug: bool,

    #[command(flatten, next_help_heading = "Limits and files")]
    pub(crate) exact: PartialLimits,
    #[command(flatten)]
    pub(crate) files: NamedFiles,
    #[command(flatten, next_help_heading = "Which answers are right")]
    pub(crate) rules: Rules,

    /// Trust this solution for generated inputs and for cases with no answer; it must pass the rest
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "interactor", "interactive"])]
    pub(crate) reference: Option<PathBuf>,

    /// Take the answers from this variant of the problem's rules
    #[arg(long, value_name = "NAME")]
    pub(crate) variant: Option<String>,

    /// The line that says which of these came from `judge.toml`.
    #[arg(skip)]
    pub(crate) remembered: Option<String>,
    /// Only `stress` has these flags.
    #[arg(skip)]
    pub(crate) generating: Generating,
    #[arg(skip)]
    pub(crate) statement: Statement,
}

#[derive(Clone, Default, clap::Args)]
pub(crate) struct Generating {
    /// Take inputs from this program, run as `generator SEED SIZE`
    #[arg(long, value_name = "FILE")]
    pub(crate) generator: Option<PathBuf>,

    /// The generator's arguments [default: "{seed} {size}"]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    #[arg(requires = "generator")]
    pub(crate) generator_args: Option<String>,

    /// Where SIZE stops growing
    #[arg(long, value_name = "N", requires = "generator")]
    #[arg(value_parser = clap::value_parser!(i32).range(1..))]
    pub(crate) max_size: Option<i32>,
}

impl Settings {
    /// These, with what they leave open taken from a problem's.
    pub(crate) fn or(mut self, other: Self) -> Self {
        self.statement = self.statement.or(other.statement);
        self.files.input = self.files.input.or(other.files.input);
        self.files.output = self.files.output.or(other.files.output);
        // One way of comparing replaces another.
        if self.rules == Rules::default() {
            self.rules = other.rules;
        }
        self
    }

    pub(crate) fn terms(&self) -> Terms {
        let is_baekjoons = |url: &String| url.contains("acmicpc.net/") || url.contains("boj.kr/");
        Terms {
            stated: self.statement.limits,
            exact: self.exact,
            on_baekjoon: self.statement.url.as_ref().is_some_and(is_baekjoons),
            debug: self.debug,
            local: false,
        }
    }

    /// The user's programs, other than the solution.
    pub(crate) fn helpers(&self) -> Vec<PathBuf> {
        let rules = &self.rules;
        let judges = [&rules.interactor, &rules.checker, &rules.validator];
        let others = [&self.generating.generator, &self.reference];
        Vec::from_iter(judges.into_iter().chain(others).flatten().cloned())
    }
}

impl From<&Description> for Settings {
    fn from(description: &Description) -> Self {
        Self {
            statement: description.statement.clone(),
            files: description.files.clone(),
            ..Self::default()
        }
    }
}
