//! Runs a program on an input, within limits, and leaves nothing of it running.
//!
//! Invariants on every system:
//! - Standard input is a file, as on a judge, so a program need not read it.
//! - Both output streams are drained as they fill, so no amount of output can deadlock.
//! - A run ends when its first process does, and everything that it started is then killed.

mod capture;
mod meter;
mod outcome;
mod pool;
mod program;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::io::{Seek, Write};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

pub(crate) use self::outcome::{Breach, Outcome, Usage};
pub(crate) use self::pool::Pool;
pub(crate) use self::program::Program;
#[cfg(unix)]
use self::unix as system;
#[cfg(unix)]
pub(crate) use self::unix::serve_if_monitor;
#[cfg(windows)]
use self::windows as system;
use crate::interrupt;
use crate::limits::Limits;

/// What this system cannot enforce or measure, if anything.
pub(crate) const CAVEAT: Option<&str> = system::CAVEAT;

/// Whether [`Program::processors`] has any effect here.
pub(crate) const CAN_CONFINE: bool = cfg!(target_os = "linux");

/// Runs programs, one at a time.
pub(crate) struct Executor {
    supervisor: system::Supervisor,
    input: NamedTempFile,
}

impl Executor {
    pub(crate) fn new() -> Result<Self> {
        Ok(Self {
            supervisor: system::Supervisor::start().context("cannot start a monitor process")?,
            input: NamedTempFile::with_prefix("xtask-input-")
                .context("cannot create a temporary file")?,
        })
    }

    /// Fails only if the program cannot be started or the runner is interrupted.
    pub(crate) fn run(
        &mut self,
        program: &Program,
        input: &[u8],
        limits: Option<Limits>,
    ) -> Result<Outcome> {
        interrupt::check()?;
        self.store(input).context("cannot store the input")?;
        let outcome = self.supervisor.run(program, self.input.path(), limits);
        outcome.with_context(|| format!("cannot run {}", program.executable.display()))
    }

    /// Overwrites in place: ext4 flushes a file that was emptied and written again.
    fn store(&mut self, input: &[u8]) -> std::io::Result<()> {
        self.input.rewind()?;
        self.input.write_all(input)?;
        self.input.as_file().set_len(input.len() as u64)
    }
}
