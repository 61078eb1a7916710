//! From what a build made to the command that runs it.

use std::path::Path;

use anyhow::{Context, Result};

use super::places::Places;
use super::purpose::Purpose;
use crate::limits::Limits;
use crate::process::Program;

/// A build that succeeded.
pub(crate) struct Made<'a> {
    pub(crate) places: &'a Places,
    pub(crate) text: &'a str,
    pub(crate) tool: &'a Path,
    /// The tool's standard output.
    pub(crate) printed: &'a str,
    pub(crate) purpose: Purpose,
    pub(crate) limits: Limits,
}

pub(crate) struct Launch {
    /// Or else a compile error, which the tool did not notice.
    pub(crate) program: Result<Program, String>,
    /// What its author must do before submitting it.
    pub(crate) reminder: Option<String>,
    pub(crate) advice: Advice,
}

/// What to tell the author of a program that fails in that way.
#[derive(Clone, Copy, Default)]
pub(crate) struct Advice {
    pub(crate) if_slow: Option<&'static str>,
    pub(crate) if_large: Option<&'static str>,
    pub(crate) if_crashed: Option<&'static str>,
}

impl Launch {
    pub(crate) fn of(program: Program) -> Self {
        Self {
            program: Ok(program),
            reminder: None,
            advice: Advice::default(),
        }
    }

    pub(crate) fn refused(message: String, reminder: Option<String>) -> Self {
        Self {
            program: Err(message),
            reminder,
            advice: Advice::default(),
        }
    }
}

impl Made<'_> {
    /// The values in the tool's lines of `key=value`. An interpreter gives `executable`, and may
    /// give each `neighbour` that the source uses and what it `lacks` to run that.
    pub(crate) fn said<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        let lines = self.printed.lines();
        lines.filter_map(move |line| line.strip_prefix(key)?.strip_prefix('='))
    }

    /// The interpreter itself, so that a launcher such as pyenv's is not timed on every case.
    pub(crate) fn interpreter(&self, arguments: &str) -> Result<Program> {
        let path = self.said("executable").next();
        let path = path.context("the interpreter did not say where it is")?;
        Ok(Program::new(path).args(self.places.fill(arguments)))
    }

    /// The one beside the compiler can run its output; an older one on the path may not.
    pub(crate) fn host(&self, name: &str, arguments: &str) -> Result<Program> {
        let found = which::which(self.tool.with_file_name(name)).or_else(|_| which::which(name));
        let found = found.ok();
        let found = found.with_context(|| format!("the program needs {name} on the PATH"))?;
        Ok(Program::new(found).args(self.places.fill(arguments)))
    }
}
