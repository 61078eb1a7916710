//! The flags of both `check` and `stress`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{bail, Result};

use crate::problem::{Settings, Solution};
use crate::report::Report;
use crate::{language, process};

/// Each job may fill the memory limit.
const MOST_DEFAULT_JOBS: usize = 4;
const MOST_JOBS: usize = 256;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// A problem, and the solution's file
    #[arg(hide = true, value_name = "FILE")]
    operands: Vec<String>,

    /// Judge this source file or executable; the same as giving FILE
    #[arg(long, value_name = "FILE", conflicts_with = "cmd")]
    solution: Option<PathBuf>,

    /// Judge this command; it is split into words as a shell would, but for ~ or a pipe needs sh -c
    #[arg(long, value_name = "COMMAND")]
    cmd: Option<String>,

    /// Take cases from this folder and its subfolders, or from Competitive Companion's JSON
    #[arg(long, value_name = "PATH")]
    pub(crate) tests: Option<PathBuf>,

    /// Runs at once [default: one a core, up to 4, but 1 for --cmd]
    #[arg(short, long, value_name = "J")]
    jobs: Option<NonZeroUsize>,

    /// Print one JSON object, and move the report to standard error
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    pub(crate) settings: Settings,
}

impl Flags {
    /// The problems that are named, and the solution, however it is given.
    pub(crate) fn split(&self) -> Result<(&[String], Solution)> {
        let words = &self.operands[..];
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

    pub(crate) fn report(&self) -> Report {
        Report {
            to_stderr: self.json,
        }
    }

    pub(crate) fn jobs(&self) -> usize {
        match (self.jobs, &self.cmd) {
            (Some(jobs), _) => jobs.get().min(MOST_JOBS),
            // A command shares the user's folder, so its runs could meet there.
            (None, Some(_)) => 1,
            (None, None) => process::cores().min(MOST_DEFAULT_JOBS),
        }
    }
}
