//! Times our solver and its rivals on one input, like against like.
//!
//! The baseline lives in the testkit, so there both sides are timed inside a process. An outside
//! program can only be timed from start to exit, so it meets our own binary, timed the same way.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::compare::Comparison;
use crate::limits::Limits;
use crate::problem::testkit::{Testkit, Timed};
use crate::process::{Executor, Program, Run};
use crate::text::excerpt::one_line;
use crate::verdict::answer_of;

const DEFAULT_ROUNDS: usize = 5;
/// By default no round starts later than this, so a rival that takes minutes runs once.
const LAST_START: Duration = Duration::from_secs(15);
/// An outside program is taken to hang once it is this many times slower than ours.
const MOST_SLOWDOWN: f64 = 500.0;
/// Never reached. Our side is watched all the same, so that both pay for it.
const NO_LIMITS: Limits = Limits {
    time: Duration::from_secs(u32::MAX as u64),
    memory_bytes: u64::MAX,
};

pub(super) struct Race {
    pub(super) testkit: Testkit,
    pub(super) rivals: Vec<Rival>,
    pub(super) threads: NonZeroUsize,
    pub(super) rounds: Option<NonZeroUsize>,
    pub(super) comparison: Comparison,
    /// The problem's limits.
    pub(super) declared: Limits,
    pub(super) time_limit: Option<Duration>,
}

pub(super) enum Rival {
    Baseline,
    Outside {
        command: String,
        theirs: Box<Program>,
        ours: Box<Program>,
    },
}

/// Every round's times for one rival.
#[derive(Default)]
pub(super) struct Laps {
    pub(super) ours: Vec<Lap>,
    /// Empty if the rival was skipped.
    pub(super) theirs: Vec<Lap>,
    /// Our answer.
    pub(super) answer: Vec<u8>,
    /// How the rival failed or disagreed; its times then mean nothing.
    pub(super) fault: Option<String>,
}

/// Seconds.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    pub(super) wall: f64,
    /// Known for a whole process only.
    pub(super) cpu: Option<f64>,
}

impl Race {
    /// One result for each rival. Rounds are interleaved, so a slow spell hits both sides.
    pub(super) fn run(&self, executor: &mut Executor, input: &str) -> Result<Vec<Laps>> {
        let mut results: Vec<Laps> = self.rivals.iter().map(|_| Laps::default()).collect();
        let start = Instant::now();
        for _ in 0..self.rounds.map_or(DEFAULT_ROUNDS, NonZeroUsize::get) {
            for (rival, laps) in self.rivals.iter().zip(&mut results) {
                if laps.fault.is_none() {
                    self.round(executor, input, rival, laps)?;
                }
            }
            if self.rounds.is_none() && start.elapsed() > LAST_START {
                break;
            }
        }
        Ok(results)
    }

    fn round(
        &self,
        executor: &mut Executor,
        input: &str,
        rival: &Rival,
        laps: &mut Laps,
    ) -> Result<()> {
        let ((lap, answer), theirs) = match rival {
            Rival::Baseline => {
                let ours = self.testkit.time_solver(executor, input, self.threads)?;
                let theirs = self.testkit.time_baseline(executor, input)?;
                (of_solve(ours), theirs.map(of_solve).map(Ok))
            }
            Rival::Outside { theirs, ours, .. } => {
                let ours = executor.run(ours, input.as_bytes(), Some(NO_LIMITS))?;
                let ours = of_process(ours, NO_LIMITS)?;
                let patience = Duration::from_secs_f64(ours.0.wall * MOST_SLOWDOWN);
                let time = self
                    .time_limit
                    .unwrap_or(patience.max(self.declared.time * 10));
                // The limit is on CPU time, which every thread adds to.
                let time = time.mul_f64(self.threads.get() as f64);
                let limits = Limits { time, ..NO_LIMITS };
                let theirs = of_process(
                    executor.run(theirs, input.as_bytes(), Some(limits))?,
                    limits,
                );
                (ours, Some(theirs))
            }
        };
        laps.ours.push(lap);
        match theirs {
            None => {}
            Some(Ok((lap, theirs)))
                if self
                    .comparison
                    .object(executor, input.as_bytes(), &answer, &theirs)?
                    .is_none() =>
            {
                laps.theirs.push(lap);
            }
            Some(Ok((_, theirs))) => {
                let (theirs, ours) = (one_line(&theirs), one_line(&answer));
                laps.fault = Some(format!("answers differ: theirs `{theirs}`, ours `{ours}`"));
            }
            Some(Err(error)) => {
                laps.fault = Some(format!(
                    "failed: {}",
                    one_line(error.to_string().as_bytes())
                ));
            }
        }
        laps.answer = answer;
        Ok(())
    }
}

fn of_solve(timed: Timed) -> (Lap, Vec<u8>) {
    let (wall, cpu) = (timed.seconds, None);
    (Lap { wall, cpu }, timed.answer)
}

fn of_process(run: Run, limits: Limits) -> Result<(Lap, Vec<u8>)> {
    let lap = Lap {
        wall: run.usage.wall.as_secs_f64(),
        cpu: Some(run.usage.cpu.as_secs_f64()),
    };
    Ok((lap, answer_of(run, Some(limits))?))
}
