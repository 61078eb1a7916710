//! What became of a run.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) breach: Option<Breach>,
    pub(crate) usage: Usage,
    pub(crate) stdout: Vec<u8>,
    /// The start and the end of standard error.
    pub(crate) stderr: Vec<u8>,
}

/// How the first process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Code(i32),
    Signal(i32),
}

/// The limit that a program passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Breach {
    Cpu,
    /// It passed the time limit mostly by waiting.
    Asleep,
    /// It was neither seen to compute nor to sleep for that long, yet did not end.
    Clock,
    Memory,
    Output(Stream),
    /// It wrote too much to files.
    Files,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stream {
    Stdout,
    Stderr,
}

/// What a program and its children used.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) wall: Duration,
    pub(crate) memory_bytes: u64,
}

impl Run {
    pub(crate) fn succeeded(&self) -> bool {
        self.breach.is_none() && self.ending == Ending::Code(0)
    }
}

impl Breach {
    pub(super) fn is_of_time(self) -> bool {
        matches!(self, Self::Cpu | Self::Asleep | Self::Clock)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match *self {
            Self::Signal(number) => {
                let name = signal_hook::low_level::signal_name(number);
                match name {
                    Some(name) => write!(f, "killed by {name}")?,
                    None => write!(f, "killed by signal {number}")?,
                }
                match name {
                    Some("SIGSEGV" | "SIGBUS") => "a bad index or pointer, or a stack overflow",
                    Some("SIGFPE") => "a division by zero",
                    Some("SIGABRT") => "a failed assertion or an uncaught exception",
                    Some("SIGILL" | "SIGTRAP") => "often a function that lacks its `return`",
                    _ => return Ok(()),
                }
            }
            // Windows reports a crash as an exit code with the top bit set.
            Self::Code(code @ ..0) => {
                write!(f, "exit code {code:#X}")?;
                match code as u32 {
                    0xC000_0005 => "an access violation: a bad index or pointer",
                    0xC000_0094 => "a division by zero",
                    0xC000_00FD => "a stack overflow",
                    0xC000_0409 => "an abort, or an overrun buffer",
                    _ => return Ok(()),
                }
            }
            Self::Code(code) => return write!(f, "exit code {code}"),
        };
        write!(f, " ({cause})")
    }
}

impl fmt::Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stdout => "standard output",
            Self::Stderr => "standard error",
        })
    }
}
