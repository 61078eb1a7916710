//! A judge's verdict on one run.

use std::fmt;

use anyhow::{bail, Result};
use serde::{Serialize, Serializer};

use crate::limits::{Limits, MB, OUTPUT_LIMIT};
use crate::process::{Breach, Run};
use crate::text::units;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// `None` for a program that ended well, which is judged by its output.
    pub(crate) fn of_failed_run(run: &Run, was_refused_memory: bool) -> Option<Self> {
        Some(match run.breach {
            Some(Breach::Cpu | Breach::Asleep | Breach::Clock) => Self::TimeLimit,
            Some(Breach::Memory) => Self::MemoryLimit,
            Some(Breach::Output(_) | Breach::Files) => Self::OutputLimit,
            None if run.succeeded() => return None,
            None if was_refused_memory => Self::MemoryLimit,
            None => Self::RuntimeError,
        })
    }

    pub(crate) fn passed(self) -> bool {
        self == Self::Accepted
    }
}

/// For a run that broke a limit or did not end well.
pub(crate) fn why_it_failed(run: &Run, limits: Limits) -> String {
    let usage = run.usage;
    let [cpu, wall] = [usage.cpu, usage.wall].map(units::time_used);
    let (time_limit, output_limit) = (limits.time.as_secs_f32(), OUTPUT_LIMIT / MB);
    match run.breach {
        Some(Breach::Cpu) => format!("over the {time_limit} s limit, with {cpu} of CPU time"),
        Some(Breach::Asleep) => {
            format!("over the {time_limit} s limit, mostly asleep or waiting ({cpu} of CPU time)")
        }
        Some(Breach::Clock) => format!("still running after {wall}, with {cpu} of CPU time"),
        Some(Breach::Memory) => {
            let (used, limit) = (usage.memory_bytes, limits.memory_bytes / MB);
            format!("over the {limit} MB limit, with {}", units::memory(used))
        }
        Some(Breach::Output(stream)) => format!("wrote more than {output_limit} MiB to {stream}"),
        Some(Breach::Files) => format!("wrote more than {output_limit} MiB to files"),
        None => run.ending.to_string(),
    }
}

/// Standard output, for a program that is trusted not to fail.
pub(crate) fn answer_of(run: Run, limits: Option<Limits>) -> Result<Vec<u8>> {
    if run.succeeded() {
        return Ok(run.stdout);
    }
    if let Some(limits) = limits.filter(|_| run.breach.is_some()) {
        bail!("stopped: {}", why_it_failed(&run, limits));
    }
    let message = String::from_utf8_lossy(&run.stderr);
    match message.trim().trim_start_matches("error: ") {
        "" => bail!("{}", run.ending),
        message => bail!("{message} ({})", run.ending),
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::RuntimeError => "RE",
            Self::OutputLimit => "OLE",
            Self::CompileError => "CE",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
