//! A program that the run relies on: a checker, an interactor, a generator or a reference.
//!
//! When one fails, the run is at fault. That is never a verdict on the solution.

use std::path::Path;

use anyhow::{anyhow, Context, Result};

use crate::language::{self, Build, Purpose};
use crate::limits::Limits;
use crate::process::{Ending, Program, Run};
use crate::text::excerpt;

pub(crate) struct Helper {
    /// As in "the checker check.cpp".
    pub(crate) title: String,
    pub(crate) program: Program,
    pub(crate) build: Build,
}

impl Helper {
    /// Compiles the user's file, to work beside a solution that has those limits.
    pub(crate) fn build(role: &str, file: &Path, limits: Limits) -> Result<Self> {
        let title = format!("the {role} {}", file.display());
        let build = language::build(file, Purpose::Helper(limits.for_helper()))?;
        Ok(Self {
            program: (build.program.clone()).with_context(|| format!("cannot build {title}"))?,
            title,
            build,
        })
    }

    /// The error for a run that ended as it must not. `occasion` is as "on the input `1 2`".
    pub(crate) fn fault(&self, run: &Run, occasion: &str) -> anyhow::Error {
        let crash = self.build.crash_in(run);
        let said = crash.map_or(run.stderr.clone(), |it| it.stderr.into());
        let (why, said) = (run.why_it_failed(), excerpt::prose(&said, 4, 4).join("\n"));
        anyhow!("{} failed {occasion}: {why}\n{said}", self.title)
    }

    /// The exit code that it chose, if it kept to its limits and did not crash. Many runtimes exit
    /// with 1 or 2 on a crash, as a checker does on a wrong answer.
    pub(crate) fn chosen_code(&self, run: &Run) -> Option<i32> {
        let is_whole = run.breach.is_none() && self.build.crash_in(run).is_none();
        match run.ending {
            Ending::Code(code) if is_whole => Some(code),
            _ => None,
        }
    }
}

pub(crate) fn on_input(input: &[u8]) -> String {
    format!("on the input `{}`", excerpt::one_line(input))
}
