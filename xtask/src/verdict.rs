//! A judge's verdict on one run.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::process::{Breach, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
