//! `cargo xtask check`: runs a solution on a problem's cases.

mod cases;
mod natural;
mod plan;
mod tally;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use self::cases::Case;
use self::plan::Suite;
use self::tally::{Record, Tally};
use crate::limits::Limits;
use crate::process::{self, Executor, Pool, Program, Usage};
use crate::report::{self, excerpt, Failure, Report};
use crate::solution::{Choice, Solution};
use crate::text;
use crate::verdict::Verdict;
use crate::workspace::Workspace;

/// How many of a problem's failures are shown in full. The rest get a line and their note.
const SHOWN_IN_FULL: usize = 3;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,

    #[command(flatten)]
    choice: Choice,

    /// Take cases from DIR/PROBLEM/ instead of testdata/PROBLEM/
    #[arg(long, value_name = "DIR")]
    testdata: Option<PathBuf>,

    /// Run only the case of this name; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,

    /// Stop at the first failure
    #[arg(long)]
    fail_fast: bool,

    /// Cases to run at once
    #[arg(short, long, value_name = "J", default_value = "1")]
    jobs: NonZeroUsize,

    /// Print one JSON object, and move the report to standard error
    #[arg(long)]
    json: bool,
}

/// What one case came to.
struct Judged {
    record: Record,
    /// The headline with the case's note, and the details.
    failure: Option<(String, String)>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let suites = plan::suites(&workspace, &args)?;
    process::CAVEAT.into_iter().for_each(report::note);
    let most_cases = suites.iter().map(|suite| suite.cases.len()).max();
    let mut pool = Pool::new(args.jobs.get().min(most_cases.unwrap_or(1)))?;
    let report = Report { json: args.json };
    let mut tally = Tally::new(&suites);
    for suite in &suites {
        let solution = args
            .choice
            .prepare(&workspace, &suite.problem, pool.executor())?;
        let records = run_suite(suite, &solution, &mut pool, &args)?;
        report.line(tally.add(suite, records, solution.limits))?;
        if args.fail_fast && !tally.all_passed() {
            break;
        }
    }
    if let unrun @ 1.. = tally.unrun() {
        let cases = report::units::count(unrun, "case");
        report.line(format!("--fail-fast skipped {cases}"))?;
    }
    report.line(&tally)?;
    report.data(&tally)?;
    Ok(ExitCode::from(u8::from(!tally.all_passed())))
}

/// Judges the cases, and prints each failure as it comes.
fn run_suite(
    suite: &Suite,
    solution: &Solution,
    pool: &mut Pool,
    args: &Args,
) -> Result<Vec<Record>> {
    let report = Report { json: args.json };
    solution.introduce(&suite.problem, report)?;
    let Ok(program) = &solution.program else {
        let refused = |case| Record::new(case, Verdict::CompileError, Usage::default());
        return Ok(suite.cases.iter().map(refused).collect());
    };
    let progress = report::counter(suite.problem.clone(), Some(suite.cases.len()));
    let mut records = Vec::new();
    let mut failures = 0;
    let work = |executor: &mut Executor, case| {
        let judged = judge(case, program, solution.limits, executor)?;
        Ok(match args.fail_fast && judged.failure.is_some() {
            true => ControlFlow::Break(judged),
            false => ControlFlow::Continue(judged),
        })
    };
    pool.run(suite.cases.iter(), work, |judged| {
        progress.inc(1);
        records.push(judged.record);
        let Some((mut text, details)) = judged.failure else {
            return Ok(());
        };
        failures += 1;
        if failures <= SHOWN_IN_FULL || !args.cases.is_empty() {
            text = format!("{text}{details}\n");
        }
        progress.suspend(|| report.line(text))
    })?;
    drop(progress);
    if failures > SHOWN_IN_FULL && args.cases.is_empty() {
        report.line("--case NAME shows any of these in full\n")?;
    }
    Ok(records)
}

fn judge(
    case: &Case,
    program: &Program,
    limits: Limits,
    executor: &mut Executor,
) -> Result<Judged> {
    let (input, expected) = (text::read(&case.input)?, text::read(&case.output)?);
    let outcome = executor.run(program, &input, Some(limits))?;
    let verdict = Verdict::of(&outcome, &expected);
    let record = Record::new(case, verdict, outcome.usage);
    if verdict.passed() {
        let failure = None;
        return Ok(Judged { record, failure });
    }
    let failure = Failure {
        verdict,
        input: &input,
        expected: &expected,
        outcome: &outcome,
        limits,
    };
    let (mut headline, details) = failure.describe(&format!("{}/{}", case.problem, case.name));
    if let Some(note) = &case.note {
        let note = text::read(note)?;
        headline += &report::field("note", excerpt::lines(&note, 20, 0, 2000));
    }
    let failure = Some((headline, details));
    Ok(Judged { record, failure })
}
