//! Runs a program on an input, within limits, and leaves nothing of it running.
//!
//! Invariants on every system:
//! - Standard input is a file, as on a judge, so a program need not read it. Only in a
//!   dialogue is it a pipe, and under `run` it may be the terminal.
//! - Both output streams are drained as they fill, so no amount of output can deadlock.
//! - A run ends when its first process does, and everything that it started is then killed.

mod capture;
mod dialogue;
mod executor;
mod jobs;
mod meter;
mod named_files;
mod program;
mod referee;
mod relay;
mod run;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use self::executor::{dismiss_executors, scratch_folder, Executor, CANNOT_WRITE};
pub(crate) use self::jobs::{cores, in_order};
pub(crate) use self::named_files::{plain_name, NamedFiles};
pub(crate) use self::program::{split_words, Program};
pub(crate) use self::relay::Speaker;
pub(crate) use self::run::{Breach, Ending, Run, Usage};
pub(crate) use self::system::{hangup_signal, stack_ceiling, CAVEAT};
#[cfg(unix)]
use self::unix as system;
#[cfg(unix)]
pub(crate) use self::unix::serve_if_monitor;
#[cfg(windows)]
use self::windows as system;

/// Whether [`Program::processors`] has any effect here.
pub(crate) const CAN_CONFINE: bool = cfg!(target_os = "linux");
