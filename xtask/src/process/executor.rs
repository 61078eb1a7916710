//! Runs programs, one at a time, and keeps the files that a run needs.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::dialogue::{self, Dialogue};
use super::program::Program;
use super::run::Run;
use super::system::Supervisor;
use crate::interrupt;
use crate::limits::Limits;

const OWN_FOLDER: &str = "run";

pub(crate) struct Executor {
    supervisor: Supervisor,
    /// For an interactor, once there has been one.
    second: Option<Supervisor>,
    /// Comes last, so that it is removed once nothing uses it.
    scratch: TempDir,
}

impl Executor {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self {
            scratch: scratch_folder()?,
            supervisor: start_supervisor()?,
            second: None,
        })
    }

    /// Fails only if the program cannot be started or the runner is interrupted.
    pub(crate) fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        limits: Option<Limits>,
    ) -> Result<Run> {
        self.run_beside(None, program, input, limits)
    }

    /// The same, but a program that gets its own folder finds that file there.
    pub(crate) fn run_beside(
        &mut self,
        file: Option<(&str, &[u8])>,
        program: &Program,
        input: &[u8],
        limits: Option<Limits>,
    ) -> Result<Run> {
        interrupt::check()?;
        let stdin = self.file("stdin", input)?;
        let program = self.housed(program, OWN_FOLDER, file)?;
        let run = self.supervisor.run(&program, &stdin, limits);
        run.with_context(|| program.cannot_run())
    }

    /// Runs two programs, each reading what the other writes.
    pub(crate) fn converse(
        &mut self,
        solution: (&Program, Limits),
        interactor: (&Program, Limits),
    ) -> Result<Dialogue> {
        interrupt::check()?;
        let housed_solution = self.housed(solution.0, OWN_FOLDER, None)?;
        let housed_interactor = self.housed(interactor.0, "interactor-run", None)?;
        let second = self.second.take().map_or_else(start_supervisor, Ok)?;
        dialogue::converse(
            (&mut self.supervisor, &housed_solution, solution.1),
            (self.second.insert(second), &housed_interactor, interactor.1),
        )
    }

    /// What the last program that had its own folder left in that file there.
    pub(crate) fn left_in(&self, name: &str) -> Option<Vec<u8>> {
        let path = self.scratch.path().join(OWN_FOLDER).join(name);
        path.is_file().then(|| fs::read(path).ok()).flatten()
    }

    /// A file with these contents, until the name is used again.
    pub(crate) fn file(&self, name: &str, contents: &[u8]) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        overwrite(&path, contents).context(CANNOT_WRITE)?;
        Ok(path)
    }

    /// A folder with nothing in it, whatever was left there when the name was last used.
    pub(crate) fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        if !is_empty_folder(&path) {
            let _ = fs::remove_dir_all(&path);
            fs::create_dir(&path).context(CANNOT_WRITE)?;
        }
        Ok(path)
    }

    /// The program in a fresh folder with that file, if it gets its own.
    fn housed<'a>(
        &self,
        program: &'a Program,
        folder: &str,
        file: Option<(&str, &[u8])>,
    ) -> Result<Cow<'a, Program>> {
        if !program.gets_own_folder {
            return Ok(Cow::Borrowed(program));
        }
        let folder = self.empty_folder(folder)?;
        let mut program = program.clone().in_dir(&folder);
        if let Some((name, contents)) = file {
            fs::write(folder.join(name), contents).context(CANNOT_WRITE)?;
            program.given_bytes = contents.len() as u64;
        }
        Ok(Cow::Owned(program))
    }
}

fn start_supervisor() -> Result<Supervisor> {
    Supervisor::start().context("cannot start a monitor process")
}

pub(crate) const CANNOT_WRITE: &str = "cannot write to the temporary folder";

/// A temporary folder whose path holds in any program's own folder.
pub(crate) fn scratch_folder() -> Result<TempDir> {
    let parent = path::absolute(std::env::temp_dir());
    let scratch = parent.and_then(|parent| TempDir::with_prefix_in("xtask-", parent));
    scratch.context(CANNOT_WRITE)
}

fn is_empty_folder(path: &Path) -> bool {
    fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none())
}

/// In place: ext4 flushes a file that was emptied and written again.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    let options = options.write(true).create(true).truncate(false);
    let mut file = options.open(path)?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)
}
