//! Adds up what a running program uses, and says when that is too much.
//!
//! A program is charged its CPU time plus the time it spends asleep. Time spent waiting for a
//! processor is free, so a busy machine does not turn a pass into a time-out.

use std::path::PathBuf;
use std::time::Duration;

use walkdir::WalkDir;

use super::program::Program;
use super::run::{Breach, Ending, Run, Stream, Usage};
use crate::limits::{Limits, OUTPUT_LIMIT};

/// Often enough that a runaway allocation gains only tens of megabytes between two looks.
pub(super) const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);

/// One look at a program and its children.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(super) cpu: Duration,
    pub(super) memory_bytes: u64,
    /// Whether no thread wanted a processor; `None` where the system does not tell.
    pub(super) asleep: Option<bool>,
    pub(super) wait: Wait,
    /// Whether it has crashed, and a crash handler is taking its memory whatever our limit.
    pub(super) is_dumped: bool,
}

/// What a program that is asleep waits for. Only Linux tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub(super) enum Wait {
    #[default]
    Unknown,
    /// To read or write a pipe.
    Pipe,
    /// For a timer, or for itself: nothing that another program could end.
    Sleep,
}

#[derive(Default)]
pub(super) struct Meter {
    limits: Limits,
    /// The program's own folder, if it has one.
    folder: Option<PathBuf>,
    given_bytes: u64,
    usage: Usage,
    slept: Duration,
    was_asleep: bool,
    has_crashed: bool,
    written: [u64; 2],
    breach: Option<Breach>,
}

impl Meter {
    pub(super) fn new(program: &Program) -> Self {
        let folder = program.dir.as_ref().filter(|_| program.gets_own_folder);
        Self {
            limits: program.limits,
            folder: folder.map(PathBuf::from),
            given_bytes: program.given_bytes,
            ..Self::default()
        }
    }

    pub(super) fn breach(&self) -> Option<Breach> {
        self.breach
    }

    /// Records a breach, unless there was an earlier one.
    pub(super) fn declare(&mut self, breach: Breach) {
        self.breach.get_or_insert(breach);
    }

    pub(super) fn count_output(&mut self, stream: Stream, bytes: usize) {
        let written = &mut self.written[stream as usize];
        *written += bytes as u64;
        if *written > OUTPUT_LIMIT {
            self.declare(Breach::Output(stream));
        }
    }

    /// Takes in a sample made `wall` after the start.
    pub(super) fn record(&mut self, wall: Duration, mut sample: Sample) {
        self.has_crashed |= sample.is_dumped;
        if self.has_crashed {
            sample.cpu = self.usage.cpu; // The dump's time is not the program's.
        }
        let asleep = sample.asleep == Some(true);
        if asleep {
            // A sample stands for the time since the last, so short naps add up. A late one,
            // on a busy machine, vouches for all that time only if the last agrees.
            let since = wall.saturating_sub(self.usage.wall);
            self.slept += match self.was_asleep {
                true => since,
                false => since.min(SAMPLE_INTERVAL),
            };
        }
        self.slept = self.slept.min(wall.saturating_sub(sample.cpu));
        self.was_asleep = asleep;
        self.usage = Usage {
            cpu: self.usage.cpu.max(sample.cpu),
            wall,
            memory_bytes: self.usage.memory_bytes.max(sample.memory_bytes),
        };
        let sees_sleep = sample.asleep.is_some();
        self.breach = self.breach.or_else(|| self.passed_limit(sees_sleep));
    }

    /// Closes with the system's own totals, which also cover what happened between samples.
    /// The run has no output yet.
    pub(super) fn finish(&mut self, ending: Ending, totals: Usage) -> Run {
        let last = Sample {
            cpu: totals.cpu,
            memory_bytes: totals.memory_bytes,
            asleep: Some(false),
            ..Sample::default()
        };
        #[cfg(unix)]
        if ending == Ending::Signal(libc::SIGXFSZ) {
            self.declare(Breach::Files);
        }
        self.record(totals.wall, last);
        Run {
            ending,
            limits: self.limits,
            breach: self.breach,
            usage: self.usage,
            stdout: Vec::new(),
            stderr: Vec::new(),
        }
    }

    fn passed_limit(&self, sees_sleep: bool) -> Option<Breach> {
        let limits = self.limits;
        let patience = match sees_sleep {
            true => limits.time * 10 + Duration::from_secs(30),
            false => limits.time * 2 + Duration::from_secs(1),
        };
        if self.usage.memory_bytes > limits.memory_bytes {
            Some(Breach::Memory)
        } else if self.file_bytes() > OUTPUT_LIMIT + self.given_bytes {
            Some(Breach::Files)
        } else if self.usage.cpu + self.slept <= limits.time {
            (self.usage.wall > patience).then_some(Breach::Clock)
        } else if self.slept > self.usage.cpu {
            Some(Breach::Asleep)
        } else {
            Some(Breach::Cpu)
        }
    }

    fn file_bytes(&self) -> u64 {
        let files = |folder| WalkDir::new(folder).min_depth(1);
        let entries = self.folder.iter().flat_map(files);
        let sizes = entries.filter_map(|entry| Some(entry.ok()?.metadata().ok()?.len()));
        sizes.sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_a_second() -> Meter {
        let (time, memory_bytes) = (Duration::from_secs(1), 1);
        Meter::new(&Program::default().within(Limits { time, memory_bytes }))
    }

    /// When a program with that share of a processor breaks a one-second limit, in milliseconds.
    fn stopped_at(cpu_percent: u32, asleep: Option<bool>) -> (u128, Option<Breach>) {
        let (mut meter, mut wall) = (with_a_second(), Duration::ZERO);
        while meter.breach.is_none() {
            wall += SAMPLE_INTERVAL;
            let sample = Sample {
                cpu: wall * cpu_percent / 100,
                asleep,
                ..Sample::default()
            };
            meter.record(wall, sample);
        }
        (wall.as_millis(), meter.breach)
    }

    #[test]
    fn sleep_is_charged_and_a_busy_machine_is_not() {
        assert_eq!(stopped_at(100, Some(false)), (1010, Some(Breach::Cpu)));
        assert_eq!(stopped_at(0, Some(true)), (1010, Some(Breach::Asleep)));
        assert_eq!(stopped_at(10, Some(false)), (10_010, Some(Breach::Cpu)));
    }

    #[test]
    fn a_core_dump_is_not_charged() {
        let (mut meter, mut sample) = (with_a_second(), Sample::default());
        (sample.cpu, sample.is_dumped) = (Duration::from_secs(2), true);
        meter.record(sample.cpu, sample);
        assert_eq!(meter.breach, None);
    }

    #[test]
    fn the_clock_ends_what_nothing_else_does() {
        assert_eq!(stopped_at(0, None), (3010, Some(Breach::Clock)));
        assert_eq!(stopped_at(0, Some(false)), (40_010, Some(Breach::Clock)));
    }
}
