//! The flags of both `check` and `stress`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, Result};

use crate::compare::{CheckerFile, Criterion, Rules};
use crate::language;
use crate::limits::{parse_megabytes, parse_seconds, PartialLimits};
use crate::problem::{Catalog, Settings, Solution};
use crate::process::{self, split_words, Pool};
use crate::report::{self, Report};

/// Each job may fill the memory limit.
const MOST_DEFAULT_JOBS: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// Judge this source file or executable; the same as giving FILE
    #[arg(long, value_name = "FILE", conflicts_with = "cmd")]
    solution: Option<PathBuf>,

    /// Judge this command; it is split into words as a shell would, but not run by one
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,

    /// Build with run-time checks that name a fault and its line, and relax the limits
    #[arg(long, conflicts_with = "cmd")]
    debug: bool,

    /// Take cases from this folder and its subfolders, or from Competitive Companion's JSON
    #[arg(long, value_name = "PATH")]
    pub(crate) tests: Option<PathBuf>,

    /// Runs at once [default: one a core, up to 4, but 1 for --cmd]
    #[arg(short, long, value_name = "J")]
    jobs: Option<NonZeroUsize>,

    /// Print one JSON object, and move the report to standard error
    #[arg(long)]
    json: bool,

    /// Time for each input, exactly [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, help_heading = LIMITS)]
    time_limit: Option<Duration>,

    /// Memory for each input, exactly [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = parse_megabytes, help_heading = LIMITS)]
    memory_limit: Option<u64>,

    /// The solution and the reference read this file, in their own folder
    #[arg(long, value_name = "NAME", value_parser = plain_name, help_heading = LIMITS)]
    input_file: Option<String>,

    /// The solution and the reference write this file, in their own folder
    #[arg(long, value_name = "NAME", value_parser = plain_name, help_heading = LIMITS)]
    output_file: Option<String>,

    #[command(flatten, next_help_heading = "Which answers are right")]
    comparison: ComparisonFlags,

    /// Take the answers that no case gives from this solution, which must pass the cases
    #[arg(long, value_name = "FILE", conflicts_with_all = ["variant", "interactor", "interactive"])]
    reference: Option<PathBuf>,

    /// Take the answers from this variant of the problem's rules
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
}

/// They replace what the problem declares.
#[derive(Default, PartialEq, clap::Args)]
struct ComparisonFlags {
    /// Compare word by word, whatever the whitespace
    #[arg(long, conflicts_with_all = PROGRAMS)]
    words: bool,

    /// Compare word by word, whatever the letter case
    #[arg(long, conflicts_with_all = PROGRAMS)]
    ignore_case: bool,

    /// Compare word by word; fractions match within EPS, absolute or relative
    #[arg(long, value_name = "EPS", allow_negative_numbers = true, conflicts_with_all = PROGRAMS)]
    tolerance: Option<f64>,

    /// Ask this testlib checker, run as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE", conflicts_with = "validator")]
    checker: Option<PathBuf>,

    /// Ask this Kattis validator, run as `validator INPUT ANSWER FEEDBACK_DIR < OUTPUT`
    #[arg(long, value_name = "FILE")]
    validator: Option<PathBuf>,

    /// Further arguments for the validator
    #[arg(
        long,
        value_name = "TEXT",
        requires = "validator",
        allow_hyphen_values = true
    )]
    validator_args: Option<String>,

    /// Let the validator talk to the solution, as on Kattis
    #[arg(long, requires = "validator")]
    interactive: bool,

    /// Let this testlib interactor talk to the solution, run as `interactor INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "FILE", conflicts_with = "validator")]
    interactor: Option<PathBuf>,
}

const LIMITS: &str = "Limits and files";
const PROGRAMS: [&str; 2] = ["checker", "validator"];

impl Flags {
    /// Parts the words of `[PROBLEM]... [FILE]` into problems and the solution, however it is given.
    pub(crate) fn split<'a>(&self, words: &'a [String]) -> Result<(&'a [String], Solution)> {
        let is_file =
            |word: &String| Path::new(word).is_file() || language::is_source(word.as_ref());
        Ok(match (&self.solution, &self.cmd, words) {
            (Some(file), ..) => (words, Solution::File(file.clone())),
            (_, Some(command), _) => (words, Solution::Command(command.clone())),
            (.., [last] | [_, last]) if is_file(last) => {
                (&words[..words.len() - 1], Solution::File(last.into()))
            }
            _ if words.iter().any(|word| language::is_source(word.as_ref())) => {
                bail!("give at most one problem, and then one file")
            }
            _ => (words, Solution::Ours),
        })
    }

    /// An empty one where no problem can be meant, which spares asking Cargo.
    pub(crate) fn catalog(
        &self,
        names: &[String],
        solution: &Solution,
        is_needed: bool,
    ) -> Result<Catalog> {
        let has_number = match solution {
            Solution::File(file) if self.tests.is_none() => {
                let stem = file.file_stem().unwrap_or_default();
                stem.as_encoded_bytes().iter().any(u8::is_ascii_digit)
            }
            _ => false,
        };
        match is_needed || has_number || !names.is_empty() {
            true => Catalog::find(),
            false => Ok(Catalog::default()),
        }
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        Ok(Settings {
            exact: PartialLimits {
                time: self.time_limit,
                memory_bytes: self.memory_limit,
            },
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            rules: self.comparison.rules()?,
            reference: self.reference.clone(),
            variant: self.variant.clone(),
            debug: self.debug,
            ..Settings::default()
        })
    }

    pub(crate) fn report(&self) -> Report {
        Report { json: self.json }
    }

    pub(crate) fn pool(&self, most_runs: usize) -> Result<Pool> {
        process::CAVEAT.into_iter().for_each(report::note);
        let jobs = match (self.jobs, &self.cmd) {
            (Some(jobs), _) => jobs.get(),
            // A command shares the user's folder, so its runs could meet there.
            (None, Some(_)) => 1,
            (None, None) => process::cores().min(MOST_DEFAULT_JOBS),
        };
        Pool::new(jobs.min(most_runs))
    }
}

impl ComparisonFlags {
    /// `None` if none is given.
    fn rules(&self) -> Result<Option<Rules>> {
        if *self == Self::default() {
            return Ok(None);
        }
        let testlib =
            |role, file: &Option<PathBuf>| Some(CheckerFile::testlib(role, file.clone()?));
        let mut interactor = testlib("interactor", &self.interactor);
        let mut checker = testlib("checker", &self.checker);
        if let Some(file) = self.validator.clone() {
            let arguments = self
                .validator_args
                .as_deref()
                .map(split_words)
                .transpose()?;
            match self.interactive {
                true => interactor = Some(CheckerFile::kattis(file, arguments)),
                false => checker = Some(CheckerFile::kattis(file, arguments)),
            }
        }
        let criterion = match checker {
            Some(file) => Criterion::Checker(file),
            None if !self.words && !self.ignore_case && self.tolerance.is_none() => {
                Criterion::default()
            }
            None => Criterion::words(self.tolerance, self.ignore_case)?,
        };
        Ok(Some(Rules {
            interactor,
            criterion,
        }))
    }
}

fn plain_name(name: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(name).file_name().is_some_and(|own| own == name);
    is_plain
        .then(|| name.to_owned())
        .ok_or("expected a file's name, without a folder")
}
