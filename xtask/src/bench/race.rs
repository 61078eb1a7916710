//! Times our solver and its rivals on one input, like against like.
//!
//! The baseline lives in the testkit, so there both sides are timed inside a process. An outside
//! program can only be timed from start to exit, so it meets our own binary, timed the same way.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::compare;
use crate::process::{Executor, Outcome, Program};
use crate::report::excerpt;
use crate::testkit::{Testkit, Timed};

const DEFAULT_ROUNDS: usize = 5;
/// By default no round starts later than this, so a rival that takes minutes runs once.
const LAST_START: Duration = Duration::from_secs(15);

pub(super) struct Race {
    pub(super) testkit: Testkit,
    pub(super) rivals: Vec<Rival>,
    pub(super) threads: NonZeroUsize,
    pub(super) rounds: Option<NonZeroUsize>,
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
                let ours = of_process(executor.run(ours, input.as_bytes(), None)?)?;
                let theirs = of_process(executor.run(theirs, input.as_bytes(), None)?);
                (ours, Some(theirs))
            }
        };
        laps.ours.push(lap);
        match theirs {
            None => {}
            Some(Ok((lap, theirs))) if compare::mismatch(&answer, &theirs).is_none() => {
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

pub(super) fn one_line(text: &[u8]) -> String {
    excerpt::lines(text, 3, 1, 80).join(" / ")
}

fn of_solve(timed: Timed) -> (Lap, Vec<u8>) {
    let (wall, cpu) = (timed.seconds, None);
    (Lap { wall, cpu }, timed.answer)
}

fn of_process(outcome: Outcome) -> Result<(Lap, Vec<u8>)> {
    let lap = Lap {
        wall: outcome.usage.wall.as_secs_f64(),
        cpu: Some(outcome.usage.cpu.as_secs_f64()),
    };
    Ok((lap, outcome.into_answer()?))
}
