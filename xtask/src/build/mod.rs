//! Turns a source file into a program to run, for solutions and helpers alike.
//!
//! A row of `language` and the tool that is installed make a `toolchain`. The `compiler` runs it,
//! under each of the `standards` that may help. `reuse` keeps what it makes in the `cache`, under a
//! `key`, and `launch` gives the command that runs it.

mod cache;
pub(crate) mod cargo;
mod compiler;
mod diagnostics;
mod environment;
mod folder;
mod header;
mod jvm;
mod key;
mod language;
mod launch;
mod purpose;
mod reuse;
mod source;
mod standards;
mod toolchain;

use std::path::{self, Path, PathBuf};

use anyhow::{ensure, Context, Result};
use tempfile::TempDir;

pub(crate) use self::diagnostics::CompileError;
pub(crate) use self::language::is_source;
use self::purpose::Purpose;
use crate::limits::{Limits, Terms};
use crate::process::{Executor, Program};
use crate::status::Status;

/// A program and the limits that it runs under, or the reason that there is none.
pub(crate) struct Build {
    pub(crate) program: Result<Program, CompileError>,
    pub(crate) limits: Limits,
    pub(crate) source: Option<Source>,
    /// Holds the program, so that neither an edit nor a deleted cache can reach it.
    _scratch: Option<TempDir>,
}

/// What is known of a program's source.
pub(crate) struct Source {
    pub(crate) name: String,
    /// The path by which a crash names it.
    pub(crate) built_from: PathBuf,
    pub(crate) text: Vec<u8>,
    /// The other files that went into it.
    inputs: Vec<PathBuf>,
    pub(crate) language: &'static str,
    /// How it is run, and then what to mind when submitting it.
    pub(crate) remarks: Vec<String>,
    /// The compiler's, one line each.
    pub(crate) warnings: Vec<String>,
    /// Whether they are to be shown even if nothing fails.
    pub(crate) wants_warnings: bool,
    pub(crate) has_baekjoons_heap: bool,
    pub(crate) lacks_pypy: bool,
    /// Whether `--debug` would add them.
    pub(crate) has_sanitizers: bool,
}

impl Build {
    pub(crate) fn new(program: Result<Program, CompileError>, limits: Limits) -> Self {
        Self {
            program,
            limits,
            source: None,
            _scratch: None,
        }
    }

    pub(crate) fn inputs(&self) -> &[PathBuf] {
        self.source.as_ref().map_or(&[], |source| &source.inputs)
    }
}

/// A source file or an executable. Each of its runs gets an empty folder.
pub(crate) fn solution(
    file: &Path,
    terms: Terms,
    executor: &mut Executor,
    status: &dyn Status,
) -> Result<Build> {
    let mut build = match executable(file)? {
        Some(program) => Build::new(Ok(program), terms.limits()),
        None => source::build(file, &[], Purpose::Solution(terms), executor, status)?,
    };
    build.program = build.program.map(Program::in_own_folder);
    Ok(build)
}

/// A checker, validator, interactor or generator: a source file, an executable or a folder.
/// It runs in the user's own folder.
pub(crate) fn helper(
    file: &Path,
    limits: Limits,
    executor: &mut Executor,
    status: &dyn Status,
) -> Result<Build> {
    if file.is_dir() {
        return folder::build(file, limits, executor, status);
    }
    match executable(file)? {
        Some(program) => Ok(Build::new(Ok(program), limits)),
        None => source::build(file, &[], Purpose::Helper(limits), executor, status),
    }
}

/// The file as a program, or `None` if it is source.
fn executable(file: &Path) -> Result<Option<Program>> {
    let name = file.display();
    let metadata = file.metadata();
    let metadata = metadata.with_context(|| format!("cannot read {name}"))?;
    ensure!(metadata.is_file(), "{name} is not a file");
    if is_source(file) {
        return Ok(None);
    }
    let executable = which::which(path::absolute(file)?).ok().with_context(|| {
        format!(
            "cannot tell the language of {name}: it is neither executable nor a .{} file; \
             run anything else with --cmd",
            language::extensions().join(", .")
        )
    })?;
    Ok(Some(environment::as_on_a_judge(Program::new(executable))))
}
