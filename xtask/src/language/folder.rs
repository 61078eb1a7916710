//! A helper that is a folder, as in Kattis's packages: scripts, or the files of one program.

use std::ffi::OsStr;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};

use super::built::Build;
use super::definition::Purpose;
use super::source::{self, Beside};
use super::tool::{run_tool, CompileError};
use super::{cache, environment, known};
use crate::limits::Allowance;
use crate::process::{scratch_folder, Program};
use crate::status::Status;

pub(super) fn build(folder: &Path, purpose: Purpose) -> Result<Build> {
    let name = folder.display();
    if folder.join("build").is_file() || folder.join("run").is_file() {
        Status::Doing.tell(format!("building {name}"));
        return by_scripts(folder, purpose).with_context(|| format!("cannot build {name}"));
    }
    let listed =
        fs::read_dir(path::absolute(folder)?).with_context(|| format!("cannot read {name}"))?;
    let mut files: Vec<PathBuf> = listed.flatten().map(|entry| entry.path()).collect();
    let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
    files.retain(|file| !file.file_name().is_some_and(is_hidden));
    // Kattis has `output_validator/NAME/`.
    if files.len() == 1 && files[0].is_dir() && !files[0].is_symlink() {
        return build(&files[0], purpose);
    }
    files.retain(|file| file.is_file() && known::is_source(file));
    files.sort();
    let first = files
        .first()
        .with_context(|| format!("{name} has no source file and no `run` script"))?;
    let language = known::of(first)[0];
    let is_alike = |file: &PathBuf| known::of(file)[0].name == language.name;
    if language.links_files && files.iter().all(is_alike) {
        let others = Beside::Sources(&files[1..]);
        return source::build(first, others, purpose);
    }
    let is_main = |file: &&PathBuf| {
        let stem = file.file_stem().unwrap_or_default();
        files.len() == 1 || stem.eq_ignore_ascii_case("main") || stem == "__main__"
    };
    let main = files.iter().find(is_main);
    let main =
        main.with_context(|| format!("{name} has several source files; name the one to run"))?;
    source::build(main, Beside::Folder, purpose)
}

/// `build` runs in a copy of the folder, and leaves the program there as `run`.
fn by_scripts(folder: &Path, purpose: Purpose) -> Result<Build> {
    let scratch = scratch_folder()?;
    let copy = scratch.path();
    cache::copy_folder(folder, copy)?;
    let mut program = Ok(environment::as_on_a_judge(Program::new(copy.join("run"))));
    if copy.join("build").is_file() {
        let script = Program::new(copy.join("build")).in_dir(copy);
        let run = run_tool(script, b"")?;
        if !run.succeeded() {
            let said = String::from_utf8_lossy(&run.stderr).into();
            program = Err(CompileError::of(&run, said));
        }
    }
    Ok(Build {
        _scratch: Some(scratch),
        ..Build::new(program, purpose.limits(Allowance::NONE).0)
    })
}
