//! `cargo xtask bench`: times each solver beside its plain baseline and beside outside programs.

mod machine;
mod race;
mod table;

use std::process::ExitCode;

use anyhow::{ensure, Context, Result};

use self::race::{Flags, Laps, Race};
use self::table::Table;
use crate::language::CompileError;
use crate::problem::{Catalog, Problem};
use crate::process;
use crate::report::{self, Report};
use crate::status::Status;
use crate::text::units;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problems to time [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    /// Time this input instead of the problem's own; may be repeated
    #[arg(long = "input", value_name = "TEXT")]
    inputs: Vec<String>,

    #[command(flatten)]
    flags: Flags,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    Catalog::workspace()?;
    let named = args.problems.iter().map(|name| Problem::named(name));
    let mut problems: Vec<&Problem> = named.collect::<Result<_>>()?;
    if problems.is_empty() {
        problems.extend(&Catalog::get()?.problems);
    }
    ensure!(!problems.is_empty(), "the workspace has no problems");
    let peers = args.flags.peers()?;
    ensure!(
        problems.len() == 1 || (args.inputs.is_empty() && peers.is_empty()),
        "--input and --against take exactly one problem"
    );
    if !peers.is_empty() && !process::CAN_CONFINE {
        Status::Note
            .tell("here --threads cannot hold a whole process, ours included; compare CPU times");
    }

    let (report, mut all_sound) = (Report::default(), true);
    report.line(machine::describe())?;
    for problem in problems {
        report.line("")?;
        match Race::new(problem, &peers, &args.flags) {
            Ok(race) => all_sound &= time(&problem.name, &race, &args)?,
            Err(error) => {
                let error: CompileError = error.downcast()?;
                report.lines(report::compile_error(&problem.name, &error))?;
                all_sound = false;
            }
        }
    }
    report.line(format!("\n{}", table::LEGEND))?;
    Ok(ExitCode::from(u8::from(!all_sound)))
}

/// Prints a problem's table, and tells whether every answer agreed.
fn time(problem: &str, race: &Race, args: &Args) -> Result<bool> {
    let report = Report::default();
    let inputs = match args.inputs.as_slice() {
        [] => race.testkit.list("bench-inputs", b"")?,
        given => Vec::from_iter(given.iter().map(|text| format!("{}\n", text.trim_end()))),
    };
    let threads = units::count(args.flags.threads.get(), "thread");
    report.line(match race.testkit.ask("kernel", b"")?.trim() {
        "" => format!("{problem}: {threads}"),
        kernel => format!("{problem}: {kernel} kernel, {threads}"),
    })?;
    let table = Table::new(&inputs, &race.rivals);
    report.line(table.heading())?;
    let mut all_sound = true;
    for input in &inputs {
        let label = table::label(input);
        Status::Doing.tell(format!("timing {label}"));
        let results = race.run(input.as_bytes());
        let results = results.with_context(|| format!("cannot time `{label}`"))?;
        for (rival, laps) in race.rivals.iter().zip(&results) {
            report.line(table.row(input, &rival.name, laps))?;
            all_sound &= laps.fault.is_none();
        }
        let was_skipped = |laps: &Laps| laps.theirs.is_empty() && laps.fault.is_none();
        if results.iter().all(was_skipped) {
            report.line(table.unchecked(&results[0].answer))?;
        }
    }
    Ok(all_sound)
}
