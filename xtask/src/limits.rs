//! Time, memory and output limits.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A judge's megabyte.
pub(crate) const MB: u64 = 1 << 20;

/// The most bytes that a program may write to either stream, or to files.
pub(crate) const OUTPUT_LIMIT: u64 = 64 * MB;

/// What one run of a program may use, its children included.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Limits {
    pub(crate) time: Duration,
    pub(crate) memory_bytes: u64,
}

/// The limits that one source of settings gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct PartialLimits {
    /// Time for each input, exactly [default: the problem's]
    #[arg(long = "time-limit", value_name = "SECONDS", value_parser = parse_seconds)]
    pub(crate) time: Option<Duration>,

    /// Memory for each input, exactly [default: the problem's]
    #[arg(long = "memory-limit", value_name = "MB", value_parser = parse_megabytes)]
    pub(crate) memory_bytes: Option<u64>,
}

/// All that decides a solution's build and limits, but for its language.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    /// The problem's.
    pub(crate) stated: PartialLimits,
    /// The user's, to which nothing is added.
    pub(crate) exact: PartialLimits,
    pub(crate) on_baekjoon: bool,
    pub(crate) debug: bool,
    /// Whether the build is told that it is not on a judge.
    pub(crate) local: bool,
}

/// What is added to a problem's limits for a slow language, or for a build with checks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Allowance {
    /// A factor, and then seconds.
    pub(crate) time: (u32, u64),
    /// A factor, and then megabytes.
    pub(crate) memory: (u64, u64),
}

impl Allowance {
    pub(crate) const NONE: Self = Self::new((1, 0), (1, 0));

    /// AddressSanitizer keeps 256 MB of freed memory, and guards around the rest.
    const DEBUG: Self = Self::new((10, 0), (4, 512));

    pub(crate) const fn new(time: (u32, u64), memory: (u64, u64)) -> Self {
        Self { time, memory }
    }
}

impl Limits {
    /// A program with these is not even watched.
    pub(crate) const NONE: Self = Self {
        time: Duration::from_secs(u32::MAX as u64),
        memory_bytes: u64::MAX,
    };

    const UNDECLARED: Self = Self {
        time: Duration::from_secs(2),
        memory_bytes: 256 * MB,
    };

    fn with(self, Allowance { time, memory }: Allowance) -> Self {
        Self {
            time: self.time * time.0 + Duration::from_secs(time.1),
            memory_bytes: self.memory_bytes * memory.0 + memory.1 * MB,
        }
    }

    /// For a checker, generator or reference beside a solution with these limits.
    pub(crate) fn for_helper(self) -> Self {
        Self {
            time: (self.time * 10).max(Duration::from_secs(5)),
            memory_bytes: self.memory_bytes.max(4096 * MB),
        }
    }

    /// Judges let the stack fill the memory limit. Java takes no more than 1 GiB.
    pub(crate) fn stack_bytes(self) -> u64 {
        self.memory_bytes.clamp(8 * MB, 1024 * MB)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::NONE
    }
}

impl PartialLimits {
    pub(crate) fn or(self, other: Self) -> Self {
        Self {
            time: self.time.or(other.time),
            memory_bytes: self.memory_bytes.or(other.memory_bytes),
        }
    }

    fn unwrap_or(self, other: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(other.time),
            memory_bytes: self.memory_bytes.unwrap_or(other.memory_bytes),
        }
    }
}

impl Terms {
    /// The limits in force for a program of no known language.
    pub(crate) fn limits(self) -> Limits {
        self.allowing(Allowance::NONE).0
    }

    /// The limits in force, and what a language's allowance added to them, in words. Allowances
    /// are Baekjoon's, so a limit that another judge states gets none.
    pub(crate) fn allowing(self, mut allowance: Allowance) -> (Limits, Vec<String>) {
        let mut fixed = self.exact;
        if !self.on_baekjoon {
            fixed = fixed.or(self.stated);
            allowance.memory.1 = 0;
        }
        let plain = self.stated.unwrap_or(Limits::UNDECLARED);
        let mut limits = fixed.unwrap_or(plain.with(allowance));
        let mut extras = Vec::new();
        if fixed.time.is_none() && limits.time != plain.time {
            let (factor, seconds) = allowance.time;
            extras.push(format!("extra time (×{factor} + {seconds} s)"));
        }
        if fixed.memory_bytes.is_none() && limits.memory_bytes != plain.memory_bytes {
            extras.push(match allowance.memory {
                (2, 0) => "twice the memory".to_owned(),
                (2, megabytes) => format!("twice the memory + {megabytes} MB"),
                (factor, megabytes) => format!("extra memory (×{factor} + {megabytes} MB)"),
            });
        }
        if self.debug {
            limits = self.exact.unwrap_or(limits.with(Allowance::DEBUG));
        }
        (limits, extras)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, megabytes) = (self.time.as_secs_f32(), self.memory_bytes / MB);
        write!(f, "{seconds} s, {megabytes} MB")
    }
}

pub(crate) fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    seconds(text.parse().unwrap_or(f64::NAN))
}

pub(crate) fn parse_megabytes(text: &str) -> Result<u64, &'static str> {
    megabytes(text.parse().unwrap_or(0))
}

pub(crate) fn seconds(count: f64) -> Result<Duration, &'static str> {
    (0.001..=1e6)
        .contains(&count)
        .then(|| Duration::from_secs_f64(count))
        .ok_or("expected a number of seconds from 0.001 to 1000000")
}

pub(crate) fn megabytes(count: u64) -> Result<u64, &'static str> {
    (1..=1_000_000)
        .contains(&count)
        .then(|| count * MB)
        .ok_or("expected a whole number of megabytes from 1 to 1000000")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_raises_only_baekjoons_limits_and_unstated_ones() {
        let none = PartialLimits::default();
        let second = PartialLimits {
            time: Some(Duration::from_secs(1)),
            ..none
        };
        let megabyte = PartialLimits {
            memory_bytes: Some(MB),
            ..none
        };
        for (stated, exact, on_baekjoon, limits, extras) in [
            (none, none, false, "8 s, 512 MB", 2),
            (second, none, false, "1 s, 512 MB", 1),
            (second, megabyte, false, "1 s, 1 MB", 0),
            (second, none, true, "5 s, 544 MB", 2),
            (megabyte, second, true, "1 s, 34 MB", 1),
        ] {
            let terms = Terms {
                stated,
                exact,
                on_baekjoon,
                ..Terms::default()
            };
            let (time, memory) = ((3, 2), (2, 32));
            let found = terms.allowing(Allowance { time, memory });
            assert_eq!((&*found.0.to_string(), found.1.len()), (limits, extras));
        }
    }

    #[test]
    fn senseless_limits_are_refused() {
        for text in ["0", "-1", "nan", "inf", "1e300", "2s", ""] {
            assert!(parse_seconds(text).is_err(), "{text}");
            assert!(parse_megabytes(text).is_err(), "{text}");
        }
        assert!(parse_megabytes("18446744073709551615").is_err());
    }
}
