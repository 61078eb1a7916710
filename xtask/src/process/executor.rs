//! Runs programs, and keeps the files that a run needs.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::dialogue::{self, Dialogue};
use super::program::Program;
use super::run::Run;
use super::system::Supervisor;
use crate::interrupt;

pub(crate) const CANNOT_WRITE: &str = "cannot write to the temporary folder";
const OWN_FOLDER: &str = "run";

/// It runs one program at a time. Starting one costs more than a short run, so they are reused.
pub(crate) struct Executor {
    supervisor: Supervisor,
    /// Comes last, so that it is removed once nothing uses it.
    scratch: TempDir,
}

fn idle() -> MutexGuard<'static, Vec<Executor>> {
    static IDLE: Mutex<Vec<Executor>> = Mutex::new(Vec::new());
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes their processes and folders.
pub(crate) fn dismiss_executors() {
    idle().clear();
}

impl Program {
    /// Fails only if it cannot be started or the runner is interrupted.
    pub(crate) fn run(&self, input: &[u8]) -> Result<Run> {
        Executor::with(|executor| executor.run(self, input, None))
    }

    /// With our own standard streams, but for the input if one is given. The run has no output.
    pub(crate) fn run_on_terminal(&self, input: Option<&[u8]>) -> Result<Run> {
        Executor::with(|executor| {
            let open = |input| anyhow::Ok(File::open(executor.file("stdin", input)?)?);
            let input = input.map(open).transpose()?;
            let run = executor.supervisor.attach(self, input);
            run.with_context(|| self.cannot_run())
        })
    }
}

impl Executor {
    /// Lends one. After an error it is dropped, with whatever it still runs.
    pub(crate) fn with<T>(work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        interrupt::check()?;
        let spare = idle().pop();
        let mut executor = match spare {
            Some(executor) => executor,
            None => Self {
                scratch: scratch_folder()?,
                supervisor: Supervisor::start().context("cannot start a monitor process")?,
            },
        };
        let value = work(&mut executor)?;
        idle().push(executor);
        Ok(value)
    }

    /// A program that gets its own folder finds there the file of that name and those contents.
    pub(crate) fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        file: Option<(&str, &[u8])>,
    ) -> Result<Run> {
        let stdin = self.file("stdin", input)?;
        let program = self.housed(program, file)?;
        let run = self.supervisor.run(&program, &stdin);
        run.with_context(|| program.cannot_run())
    }

    /// Runs two programs, each reading what the other writes.
    pub(crate) fn converse(
        &mut self,
        solution: &Program,
        interactor: &Program,
    ) -> Result<Dialogue> {
        Self::with(|other| {
            let solution = other.housed(solution, None)?;
            let solution = (&mut other.supervisor, &solution);
            dialogue::converse(solution, (&mut self.supervisor, interactor))
        })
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
        if !fs::read_dir(&path).is_ok_and(|mut entries| entries.next().is_none()) {
            let _ = fs::remove_dir_all(&path);
            fs::create_dir(&path).context(CANNOT_WRITE)?;
        }
        Ok(path)
    }

    /// The program in a fresh folder with that file, if it gets its own.
    fn housed(&self, program: &Program, file: Option<(&str, &[u8])>) -> Result<Program> {
        if !program.gets_own_folder {
            return Ok(program.clone());
        }
        let folder = self.empty_folder(OWN_FOLDER)?;
        let mut program = program.clone().in_dir(&folder);
        if let Some((name, contents)) = file {
            fs::write(folder.join(name), contents).context(CANNOT_WRITE)?;
            program.given_bytes = contents.len() as u64;
        }
        Ok(program)
    }
}

/// A temporary folder whose path holds in any program's own folder.
pub(crate) fn scratch_folder() -> Result<TempDir> {
    let parent = path::absolute(std::env::temp_dir());
    let scratch = parent.and_then(|parent| TempDir::with_prefix_in("judge-", parent));
    scratch.context(CANNOT_WRITE)
}

/// In place: ext4 flushes a file that was emptied and written again.
fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    let mut file = options.open(path)?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)
}
