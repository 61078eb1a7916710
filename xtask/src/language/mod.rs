//! Turns a source file into a program to run, for solutions and helpers alike, and reads how it died.
//!
//! All that is particular to a language is in its file of `known`. Each group of modules imports
//! only from the groups below it.

mod folder;
mod source;

mod built;
mod standards;

mod cache;

mod tool;

mod crash;
mod environment;

mod known;

mod definition;

use std::path::{self, Path};

use anyhow::{ensure, Context, Result};

pub(crate) use self::built::{Build, Source};
pub(crate) use self::crash::Crash;
use self::definition::Purpose;
pub(crate) use self::known::is_source;
use self::source::Beside;
pub(crate) use self::tool::{cargo, CompileError};
use crate::limits::{Limits, Terms};
use crate::process::{Executor, Program};
use crate::status::Status;

/// A source file or an executable. Each of its runs gets an empty folder.
pub(crate) fn solution(
    file: &Path,
    terms: Terms,
    executor: &mut Executor,
    status: &dyn Status,
) -> Result<Build> {
    let mut build = match executable(file)? {
        Some(program) => Build::new(Ok(program), terms.limits()),
        None => source::build(
            file,
            Beside::Nothing,
            Purpose::Solution(terms),
            executor,
            status,
        )?,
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
        None => source::build(
            file,
            Beside::Nothing,
            Purpose::Helper(limits),
            executor,
            status,
        ),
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
    // On Windows `which` takes any file that has an extension.
    let extension = file.extension().unwrap_or("exe".as_ref());
    let runs = |it: &str| cfg!(unix) || extension.eq_ignore_ascii_case(it);
    let executable = which::which(path::absolute(file)?).ok();
    let executable = executable.filter(|_| ["exe", "com", "bat", "cmd"].into_iter().any(runs));
    let executable = executable.with_context(|| {
        format!(
            "cannot tell the language of {name}: it is neither executable nor a .{} file; \
             run anything else with --cmd",
            known::extensions().join(", .")
        )
    })?;
    Ok(Some(environment::as_on_a_judge(Program::new(executable))))
}
