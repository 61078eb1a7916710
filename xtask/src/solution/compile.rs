//! What compiling in any language needs.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::binaries::CompileError;
use crate::limits::{Limits, MB};
use crate::process::{Executor, Program};

/// A compiler can run away too.
const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(60),
    memory_bytes: 4096 * MB,
};

pub(super) struct Workshop<'a> {
    /// The user's file, which is only ever read.
    pub(super) source: &'a Path,
    /// A temporary folder for everything that gets written.
    pub(super) dir: &'a Path,
    pub(super) tool: Program,
    /// The limits that the solution will run under.
    pub(super) limits: Limits,
    pub(super) executor: &'a mut Executor,
}

impl Workshop<'_> {
    /// Runs a compiler, and gives what it printed on standard output.
    pub(super) fn run(&mut self, compiler: Program) -> Result<Result<Vec<u8>, CompileError>> {
        let compiler = compiler.in_dir(self.dir);
        let outcome = self.executor.run(&compiler, b"", Some(COMPILER_LIMITS))?;
        if outcome.succeeded() {
            return Ok(Ok(outcome.stdout));
        }
        let message = if outcome.breach.is_some() {
            format!("the compiler was stopped at its limits ({COMPILER_LIMITS})")
        } else if outcome.stderr.is_empty() {
            format!("the compiler failed: {}", outcome.ending)
        } else {
            String::from_utf8_lossy(&outcome.stderr).into_owned()
        };
        // The folder would only push each line's news off the screen.
        let name = self.source.file_name().unwrap_or_default();
        let message = message.replace(&*self.source.to_string_lossy(), &name.to_string_lossy());
        Ok(Err(CompileError(message)))
    }
}
