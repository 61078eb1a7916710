//! Times our solver and its rivals on one input, like against like.
//!
//! The baseline lives in the testkit, so there both sides are timed inside a process. An outside
//! program can only be timed from start to exit, so it meets our own binary, timed the same way.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{anyhow, Context, Result};

use crate::compare::Comparison;
use crate::language::CompileError;
use crate::limits::parse_seconds;
use crate::problem::testkit::Testkit;
use crate::problem::Problem;
use crate::process::{Program, Run};
use crate::text::excerpt::one_line;

const DEFAULT_ROUNDS: usize = 5;
/// By default no round starts later than this, so a rival that takes minutes runs once.
const LAST_START: Duration = Duration::from_secs(15);
/// An outside program is taken to hang once it is this many times slower than ours.
const MOST_SLOWDOWN: f64 = 500.0;

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Threads for our solver, and processors for a program given with --against
    #[arg(long, value_name = "T", default_value = "1")]
    pub(super) threads: NonZeroUsize,

    /// Also time this program, which reads the problem's input; may be repeated
    #[arg(long, value_name = "COMMAND")]
    against: Vec<String>,

    /// Times to run each program [default: 5, or as many as start within 15 s]
    #[arg(long, value_name = "R")]
    rounds: Option<NonZeroUsize>,

    /// Stop an outside program after this long [default: 500 times our time, or 10 times the
    /// problem's limit if that is more]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
}

pub(super) struct Race<'a> {
    pub(super) testkit: Testkit,
    pub(super) rivals: Vec<Rival>,
    flags: &'a Flags,
    comparison: Comparison,
    /// The problem's limit.
    declared: Duration,
}

pub(super) struct Rival {
    pub(super) name: String,
    /// Ours and theirs, unless it is the baseline.
    programs: Option<[Program; 2]>,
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

/// A lap and its answer.
type Timed = (Lap, Vec<u8>);

impl Flags {
    pub(super) fn peers(&self) -> Result<Vec<Program>> {
        self.against.iter().map(|it| Program::parse(it)).collect()
    }

    /// Asks the usual thread pools for our threads and, where the system can, insists.
    fn confine(&self, mut program: Program) -> Program {
        program.processors = Some(self.threads);
        let program = program.env("RAYON_NUM_THREADS", self.threads.to_string());
        program.env("OMP_NUM_THREADS", self.threads.to_string())
    }
}

impl<'a> Race<'a> {
    pub(super) fn new(problem: &Problem, peers: &[Program], flags: &'a Flags) -> Result<Self> {
        if !problem.has_testkit {
            return Err(
                CompileError(format!("there is no binary {}-testkit", problem.name)).into(),
            );
        }
        let testkit = Testkit(problem.build_testkit()?);
        let (name, programs) = ("baseline".to_owned(), None);
        let mut rivals = vec![Rival { name, programs }];
        if !peers.is_empty() {
            let ours = flags.confine(problem.solver(false)?);
            for (command, peer) in flags.against.iter().zip(peers) {
                rivals.push(Rival {
                    name: judge_io::cli::printable(command),
                    programs: Some([ours.clone(), flags.confine(peer.clone())]),
                });
            }
        }
        let settings = &problem.declaration()?.settings;
        let limits = settings.terms().limits();
        // A checker that does not compile is no fault of the solver's.
        let comparison =
            Comparison::new(&settings.rules, limits).map_err(|it| anyhow!("{it:#}"))?;
        Ok(Self {
            testkit,
            rivals,
            flags,
            comparison,
            declared: limits.time,
        })
    }

    /// One result for each rival. Rounds are interleaved, so a slow spell hits both sides.
    pub(super) fn run(&self, input: &[u8]) -> Result<Vec<Laps>> {
        let mut results: Vec<Laps> = self.rivals.iter().map(|_| Laps::default()).collect();
        let (start, rounds) = (Instant::now(), self.flags.rounds);
        for _ in 0..rounds.map_or(DEFAULT_ROUNDS, NonZeroUsize::get) {
            for (rival, laps) in self.rivals.iter().zip(&mut results) {
                if laps.fault.is_none() {
                    self.round(input, rival, laps)?;
                }
            }
            if rounds.is_none() && start.elapsed() > LAST_START {
                break;
            }
        }
        Ok(results)
    }

    fn round(&self, input: &[u8], rival: &Rival, laps: &mut Laps) -> Result<()> {
        let ((lap, ours), theirs) = match &rival.programs {
            None => {
                let ask = |request: &str| self.testkit.ask(request, input);
                let ours = of_solve(&ask(&format!("time solver {}", self.flags.threads))?)?;
                let theirs = Some(ask("time baseline")?).filter(|it| it.trim() != "skipped");
                (ours, theirs.map(|reply| of_solve(&reply)))
            }
            Some([ours, theirs]) => {
                // Ours never reaches its limit, but is watched so that both sides pay for that.
                let ours =
                    of_process(self.run_within(ours, Duration::from_secs(1 << 20), input)?)?;
                let patience = Duration::from_secs_f64(ours.0.wall * MOST_SLOWDOWN);
                let time = (self.flags.time_limit).unwrap_or(patience.max(self.declared * 10));
                (
                    ours,
                    Some(of_process(self.run_within(theirs, time, input)?)),
                )
            }
        };
        laps.ours.push(lap);
        match theirs {
            None => {}
            Some(Ok((lap, theirs))) if self.comparison.object(input, &ours, &theirs)?.is_none() => {
                laps.theirs.push(lap);
            }
            Some(Ok((_, theirs))) => {
                let (theirs, ours) = (one_line(&theirs), one_line(&ours));
                laps.fault = Some(format!("answers differ: theirs `{theirs}`, ours `{ours}`"));
            }
            Some(Err(error)) => laps.fault = Some(one_line(format!("failed: {error}").as_bytes())),
        }
        laps.answer = ours;
        Ok(())
    }

    /// The limit is on CPU time, which every thread adds to.
    fn run_within(&self, program: &Program, time: Duration, input: &[u8]) -> Result<Run> {
        let mut program = program.clone();
        program.limits.time = time.mul_f64(self.flags.threads.get() as f64);
        program.run(input)
    }
}

fn of_solve(reply: &str) -> Result<Timed> {
    let (time, answer) = reply.split_once('\n').unwrap_or((reply, ""));
    let nanoseconds: f64 = time.parse().context("the testkit gave no time")?;
    let (wall, cpu) = (nanoseconds / 1e9, None);
    Ok((Lap { wall, cpu }, answer.into()))
}

fn of_process(run: Run) -> Result<Timed> {
    let wall = run.usage.wall.as_secs_f64();
    let cpu = Some(run.usage.cpu.as_secs_f64());
    Ok((Lap { wall, cpu }, run.into_answer()?))
}
