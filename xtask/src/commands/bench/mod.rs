//! `cargo xtask bench`: times each solver beside its plain baseline and beside outside programs.

mod machine;
mod race;
mod table;

use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{ensure, Context, Result};

use self::race::{Race, Rival};
use self::table::Table;
use crate::compare::Comparison;
use crate::helper::Helper;
use crate::language::CompileError;
use crate::limits::parse_seconds;
use crate::problem::testkit::Testkit;
use crate::problem::{Problem, Workspace};
use crate::process::{self, Executor, Program};
use crate::report::{self, Report};
use crate::status::Status;
use crate::text::units;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Time this judge's input instead of the problem's own; may be repeated
    #[arg(long = "input", value_name = "TEXT")]
    inputs: Vec<String>,

    /// Threads for our solver, and processors for a program given with --against
    #[arg(long, value_name = "T", default_value = "1")]
    threads: NonZeroUsize,

    /// Also time this program, which reads the judge's input; may be repeated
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

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let catalog = Workspace::find()?.catalog;
    let named = args.problems.iter().map(|name| catalog.problem(name));
    let mut problems: Vec<&Problem> = named.collect::<Result<_>>()?;
    if problems.is_empty() {
        problems.extend(&catalog.problems);
    }
    ensure!(!problems.is_empty(), "the workspace has no problems");
    ensure!(
        problems.len() == 1 || (args.inputs.is_empty() && args.against.is_empty()),
        "--input and --against take exactly one problem"
    );
    let peers = args.against.iter().map(|command| Program::parse(command));
    let peers: Vec<Program> = peers.collect::<Result<_>>()?;
    if !peers.is_empty() && !process::CAN_CONFINE {
        report::note(
            "here --threads cannot hold a whole process, ours included; compare CPU times",
        );
    }

    let report = Report::default();
    report.line(machine::describe())?;
    let mut executor = Executor::new()?;
    let mut all_sound = true;
    for problem in problems {
        report.line("")?;
        match prepare(problem, &peers, &args, &mut executor)? {
            Ok(race) => all_sound &= time(problem, &race, &args, &mut executor)?,
            Err(error) => {
                report.lines(report::compile_error(&problem.name, &error))?;
                all_sound = false;
            }
        }
    }
    report.line(format!("\n{}", table::LEGEND))?;
    Ok(ExitCode::from(u8::from(!all_sound)))
}

fn prepare(
    problem: &Problem,
    peers: &[Program],
    args: &Args,
    executor: &mut Executor,
) -> Result<Result<Race, CompileError>> {
    let testkit = match problem.build_testkit(&Report::default())? {
        Ok(program) => Testkit::new(program, None, None),
        Err(error) => return Ok(Err(error)),
    };
    let mut rivals = vec![Rival::Baseline];
    if !peers.is_empty() {
        let ours = match problem.solver(false, &Report::default())? {
            Ok(program) => confined(program, args.threads),
            Err(error) => return Ok(Err(error)),
        };
        let named = args.against.iter().zip(peers);
        rivals.extend(named.map(|(command, peer)| Rival::Outside {
            command: command.clone(),
            theirs: Box::new(confined(peer.clone(), args.threads)),
            ours: Box::new(ours.clone()),
        }));
    }
    let settings = &problem.declaration()?.settings;
    let (rules, declared) = (settings.rules.clone(), settings.terms().limits());
    let comparison = Comparison::new(&rules.unwrap_or_default(), |role, file| {
        Helper::build(role, file, declared, executor, &Report::default())
    })?;
    Ok(Ok(Race {
        comparison,
        declared,
        time_limit: args.time_limit,
        testkit,
        rivals,
        threads: args.threads,
        rounds: args.rounds,
    }))
}

/// Asks the usual thread pools for that many threads and, where the system can, insists.
fn confined(mut program: Program, threads: NonZeroUsize) -> Program {
    program.processors = Some(threads);
    program
        .env("RAYON_NUM_THREADS", threads.to_string())
        .env("OMP_NUM_THREADS", threads.to_string())
}

/// Prints a problem's table, and tells whether every answer agreed.
fn time(problem: &Problem, race: &Race, args: &Args, executor: &mut Executor) -> Result<bool> {
    let report = Report::default();
    let inputs = match args.inputs.as_slice() {
        [] => race.testkit.bench_inputs(executor)?,
        given => given
            .iter()
            .map(|text| format!("{}\n", text.trim_end()))
            .collect(),
    };
    let threads = units::count(args.threads.get(), "thread");
    report.line(match race.testkit.kernel(executor)? {
        Some(kernel) => format!("{}: {kernel} kernel, {threads}", problem.name),
        None => format!("{}: {threads}", problem.name),
    })?;
    let table = Table::new(&inputs, &race.rivals);
    report.line(table.heading())?;
    let mut all_sound = true;
    for input in &inputs {
        let label = table::label(input);
        report.doing(&format!("timing {label}"));
        let results = race.run(executor, input);
        let results = results.with_context(|| format!("cannot time `{label}`"))?;
        for (rival, result) in race.rivals.iter().zip(&results) {
            report.line(table.row(input, rival, result))?;
            all_sound &= result.fault.is_none();
        }
        if results
            .iter()
            .all(|result| result.theirs.is_empty() && result.fault.is_none())
        {
            report.line(table.unchecked(&results[0].answer))?;
        }
    }
    Ok(all_sound)
}
