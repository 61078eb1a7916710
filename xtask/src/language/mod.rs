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
pub(crate) use self::definition::Purpose;
pub(crate) use self::known::is_source;
use self::source::Beside;
pub(crate) use self::tool::{cargo, CompileError};
use crate::limits::Allowance;
use crate::process::Program;

/// A source file or an executable. A helper may also be a folder, and runs in the user's own.
pub(crate) fn build(file: &Path, purpose: Purpose) -> Result<Build> {
    if file.is_dir() && purpose.is_helper() {
        return folder::build(file, purpose);
    }
    match executable(file)? {
        Some(program) => Ok(Build::new(Ok(program), purpose.limits(Allowance::NONE).0)),
        None => source::build(file, Beside::Nothing, purpose),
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
