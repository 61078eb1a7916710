//! `cargo xtask stress`: finds an input that a solution gets wrong.

mod counterexample;
mod save;
mod search;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use self::counterexample::{Counterexample, Json};
use self::search::{Budget, Search};
use crate::binaries;
use crate::limits::parse_seconds;
use crate::process::{self, Pool};
use crate::report::{self, units, Report, GOOD};
use crate::solution::Choice;
use crate::testkit::Testkit;
use crate::workspace::{Problem, Workspace};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(5);
/// Each job may fill the memory limit.
const MOST_DEFAULT_JOBS: usize = 4;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problem whose inputs to generate
    problem: String,

    #[command(flatten)]
    choice: Choice,

    /// Repeat an earlier run's inputs [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Start no new input after this long [default: 10]
    #[arg(long, value_name = "T", value_parser = parse_seconds)]
    seconds: Option<Duration>,

    /// Write the counter-example as a new case in DIR/PROBLEM/
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// Inputs to run at once [default: one a core, up to 4]
    #[arg(short, long, value_name = "J", value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,

    /// Print one JSON object, and move the report to standard error
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let report = Report { json: args.json };
    process::CAVEAT.into_iter().for_each(report::note);
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let mut pool = Pool::new(args.jobs.map_or(cores.min(MOST_DEFAULT_JOBS), usize::from))?;

    let solution = args
        .choice
        .prepare(&workspace, &problem.name, pool.executor())?;
    solution.introduce(&problem.name, report)?;
    let program = match &solution.program {
        Ok(program) => program,
        Err(error) => {
            report.data(&Json::of_compile_error(error))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let testkit = binaries::testkit(&workspace, problem)?;
    let testkit = Testkit(testkit.map_err(|error| error.fatal("the input generator"))?);
    let (reference, authority) = if args.choice.is_given() {
        let solver = binaries::solver(&workspace, problem)?;
        (
            solver.map_err(|error| error.fatal("our solver"))?,
            "our solver",
        )
    } else {
        (testkit.oracle(), "the slow oracle")
    };
    let mut search = Search::new(program, solution.limits, reference, testkit, pool);

    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let time = args.seconds.unwrap_or(DEFAULT_TIME);
    let start = Instant::now();
    let budget = Budget {
        time,
        finishes_short_lists: args.seconds.is_none(),
    };
    let pass = search.explore(seed, budget)?;
    let (tried, elapsed) = (units::count(pass.tried, "input"), start.elapsed());
    let all = if pass.complete {
        ", all there are,"
    } else {
        ""
    };
    let elapsed = units::time(elapsed.as_secs_f64());
    let effort = format!("tried {tried}{all} in {elapsed} against {authority} (seed {seed})");
    let Some(first) = pass.failure else {
        report.line(format!("{GOOD}no counter-example{GOOD:#}: {effort}"))?;
        report.data(&Json::default())?;
        return Ok(ExitCode::SUCCESS);
    };

    report.line(effort)?;
    let (found, history) = search.shrink(first, (2 * time).max(LEAST_SHRINKING_TIME));
    report.line(format!("{history}\n"))?;
    report.line(found.describe(&problem.name, solution.limits) + "\n")?;
    report.data(&Json::of(&found))?;
    follow_up(&found, problem, seed, &args)?;
    Ok(ExitCode::FAILURE)
}

/// Says how to learn more, and saves the case if that was asked for.
fn follow_up(found: &Counterexample, problem: &Problem, seed: u64, args: &Args) -> Result<()> {
    let report = Report { json: args.json };
    if problem.declaration()?.explain {
        let command = found.explain_command(&problem.name);
        report.line(format!(
            "To see how the expected answer comes about:\n    {command}"
        ))?;
    }
    match &args.save {
        Some(dir) => {
            let path = save::as_case(found, dir, &problem.name, seed)?;
            report.line(format!("Saved as {}", path.display()))
        }
        None => report.line(format!(
            "To keep it as a case, add --seed {seed} --save DIR"
        )),
    }
}
