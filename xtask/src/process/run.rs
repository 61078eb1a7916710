//! What became of a run.

use std::fmt;
use std::time::Duration;

use anyhow::{bail, Result};
use serde::{Deserialize, Serialize};

use crate::limits::{Limits, MB, OUTPUT_LIMIT};
use crate::text::units;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) ending: Ending,
    pub(crate) limits: Limits,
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

    /// For one that broke a limit or did not end well.
    pub(crate) fn why_it_failed(&self) -> String {
        let [cpu, wall] = [self.usage.cpu, self.usage.wall].map(units::time_used);
        let over_time = format!("over the {} s limit", self.limits.time.as_secs_f32());
        let too_much = format!("wrote more than {} MiB", OUTPUT_LIMIT / MB);
        match self.breach {
            Some(Breach::Cpu) => format!("{over_time}, with {cpu} of CPU time"),
            Some(Breach::Asleep) => {
                format!("{over_time}, mostly asleep or waiting ({cpu} of CPU time)")
            }
            Some(Breach::Clock) => format!("still running after {wall}, with {cpu} of CPU time"),
            Some(Breach::Memory) => {
                let (used, limit) = (self.usage.memory_bytes, self.limits.memory_bytes / MB);
                format!("over the {limit} MB limit, with {}", units::memory(used))
            }
            Some(Breach::Output(Stream::Stdout)) => format!("{too_much} to standard output"),
            Some(Breach::Output(Stream::Stderr)) => format!("{too_much} to standard error"),
            Some(Breach::Files) => format!("{too_much} to files"),
            None => self.ending.to_string(),
        }
    }

    /// Standard output, of a program that is trusted not to fail.
    pub(crate) fn into_answer(self) -> Result<Vec<u8>> {
        let message = String::from_utf8_lossy(&self.stderr);
        match message.trim().trim_start_matches("error: ") {
            _ if self.succeeded() => Ok(self.stdout),
            _ if self.breach.is_some() => bail!("stopped: {}", self.why_it_failed()),
            "" => bail!("{}", self.ending),
            message => bail!("{message} ({})", self.ending),
        }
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
