//! A judge's verdict on one run.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::compare;
use crate::process::{Breach, Outcome};

/// What C++, Java, Python and Rust print as they die of a refused allocation.
const OUT_OF_MEMORY: [&str; 3] = ["std::bad_alloc", "MemoryError", "memory allocation of "];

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
    pub(crate) fn of(outcome: &Outcome, expected: &[u8]) -> Self {
        match outcome.breach {
            Some(Breach::Cpu | Breach::Asleep | Breach::Clock) => Self::TimeLimit,
            Some(Breach::Memory) => Self::MemoryLimit,
            Some(Breach::Output(_)) => Self::OutputLimit,
            None if outcome.succeeded() => match compare::mismatch(expected, &outcome.stdout) {
                None => Self::Accepted,
                Some(_) => Self::WrongAnswer,
            },
            None if was_refused_memory(outcome) => Self::MemoryLimit,
            None => Self::RuntimeError,
        }
    }

    pub(crate) fn passed(self) -> bool {
        self == Self::Accepted
    }
}

/// One huge request fails before any of it shows in the memory figure.
fn was_refused_memory(outcome: &Outcome) -> bool {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign))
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
