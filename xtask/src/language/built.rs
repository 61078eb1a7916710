//! A program that is ready to run, and what is known of it.

use std::path::PathBuf;

use tempfile::TempDir;

use super::crash::Crash;
use super::definition::{Advice, Language};
use super::tool::CompileError;
use crate::limits::Limits;
use crate::process::{Program, Run};

/// A program and the limits that it runs under, or the reason that there is none.
pub(crate) struct Build {
    pub(crate) program: Result<Program, CompileError>,
    pub(crate) limits: Limits,
    pub(crate) source: Option<Source>,
    /// Holds the program, so that neither an edit nor a deleted cache can reach it.
    pub(super) _scratch: Option<TempDir>,
}

/// What is known of a program's source.
pub(crate) struct Source {
    pub(super) name: String,
    /// The path by which a crash names it.
    pub(super) built_from: PathBuf,
    pub(crate) text: Vec<u8>,
    /// The other files that went into it.
    pub(super) inputs: Vec<PathBuf>,
    pub(crate) language: &'static Language,
    /// How it is run, and then what to mind when submitting it.
    pub(crate) remarks: Vec<String>,
    /// The compiler's, one line each.
    pub(crate) warnings: Vec<String>,
    /// Whether they are to be shown even if nothing fails.
    pub(crate) wants_warnings: bool,
    pub(crate) advice: Advice,
}

impl Build {
    pub(crate) fn new(program: Result<Program, CompileError>, limits: Limits) -> Self {
        Self {
            program: program.map(|program| program.within(limits)),
            limits,
            source: None,
            _scratch: None,
        }
    }

    pub(crate) fn inputs(&self) -> &[PathBuf] {
        self.source.as_ref().map_or(&[], |source| &source.inputs)
    }

    /// Windows has no limit to raise, so only a linker or a runtime can give a large stack there.
    pub(crate) fn lacks_a_large_stack(&self) -> bool {
        let gets_one = |it: &Source| it.language.linker.is_some() || it.language.makes_its_stack;
        cfg!(windows) && !self.source.as_ref().is_some_and(gets_one)
    }

    /// What its runtime reported as it died, if it did.
    pub(crate) fn crash_in(&self, run: &Run) -> Option<Crash> {
        let Some(source) = &self.source else {
            return Crash::in_any_language(run);
        };
        let names = (&*source.built_from, &*source.name);
        Crash::find(run, &source.language.crashes, Some(names))
    }
}
