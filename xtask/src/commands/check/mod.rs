//! `check`: runs a solution on a problem's cases.

mod plan;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, Result};

pub(crate) use self::plan::Args;
use self::plan::Plan;
use super::judging::{self, Judged};
use crate::judge::pipeline::Request;
use crate::judge::{Exploration, Judge};
use crate::problem::{self, Solution, Suite};
use crate::process::{Program, Usage};
use crate::report::{json, Caveats, Tally};
use crate::status::Status;
use crate::text::units;
use crate::verdict::Verdict;

/// The same new inputs on every run, as far as the time reaches.
const SEED: u64 = 1;
/// For new inputs, and again for shrinking.
const TIME: Duration = Duration::from_secs(2);

/// `parse_again` gives the arguments as they are by then.
pub(crate) fn run(args: Args, parse_again: impl Fn() -> Result<Args>) -> Result<ExitCode> {
    let plan = Plan::new(args)?;
    match plan.args.watch {
        true => watch::watch(plan, || Plan::new(parse_again()?), check),
        false => check(&plan, &mut Vec::new()),
    }
}

/// Adds to `inputs` the files that the builds have read.
fn check(plan: &Plan, inputs: &mut Vec<PathBuf>) -> Result<ExitCode> {
    let (args, report) = (&plan.args, plan.args.flags.report());
    plan.notes.iter().for_each(|note| Status::Note.tell(note));
    judging::tell_system_caveat();
    let mut solvers = Vec::new();
    if plan.suites.len() > 1 {
        // After a failure, each is built on its own.
        let problems = Vec::from_iter(plan.suites.iter().flat_map(|suite| suite.problem));
        solvers = problem::build_solvers(&problems, args.flags.settings.debug).unwrap_or_default();
    }
    let mut total = Tally::default();
    for (index, suite) in plan.suites.iter().enumerate() {
        if args.fail_fast && !total.all_passed() {
            total.unrun += args.chosen(suite).len();
        } else {
            total.append(check_one(plan, suite, solvers.get(index).cloned(), inputs)?);
        }
    }
    report.lines(total.caveats.lines())?;
    if total.unrun > 0 {
        let cases = units::count(total.unrun, "case");
        report.line(match args.fail_fast {
            true => format!("--fail-fast skipped {cases}"),
            false => format!("{cases} not run: the solution had failed, and they would take long"),
        })?;
    }
    report.data(&total)?;
    if !total.has_verdict() && args.patterns.is_empty() {
        bail!(
            "no case has an answer, so there is no verdict\n\
             Add one, as 1.out for 1.in or answer.txt for input.txt, or give --reference FILE"
        );
    }
    report.line(&total)?;
    Ok(ExitCode::from(u8::from(!total.all_passed())))
}

fn check_one(
    plan: &Plan,
    suite: &Suite,
    solver: Option<Program>,
    inputs: &mut Vec<PathBuf>,
) -> Result<Tally> {
    let (args, report) = (&plan.args, plan.args.flags.report());
    let in_full = !args.patterns.is_empty();
    let is_promise = !in_full && suite.solution != Solution::Ours && suite.has_problems_cases();
    let goes_on = is_promise && !suite.is_exhaustive();
    let request = Request {
        cases: args.chosen(suite),
        stops_at: if args.fail_fast { |_| true } else { |_| false },
        spares_the_slow: goes_on,
        seed: SEED,
        search_time: goes_on.then_some(TIME),
        finishes_short_lists: false,
        // A time-out takes too long to repeat, and is no clearer on another input.
        shrinks: match in_full {
            true => |_| false,
            false => |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError),
        },
        shrinking_time: TIME,
    };
    let widths = plan.suites.iter().map(|suite| suite.title.chars().count());
    let width = widths.max().unwrap_or(0);

    let built = judging::build(suite, solver, report)?;
    inputs.extend_from_slice(built.inputs());
    if built.program.is_err() {
        let mut tally = Tally::default();
        for case in &request.cases {
            let (verdict, usage) = (Verdict::CompileError, Usage::default());
            tally.add(&case.place, &case.name, verdict, usage);
        }
        tally.caveats = Caveats::of::<()>(&suite.cases, &[]);
        report.lines(tally.line(&suite.title, width, None))?;
        return Ok(tally);
    }
    let judge = Judge::new(suite, built, args.flags.jobs().min(request.cases.len()))?;
    inputs.extend(judge.helpers_inputs().cloned());
    let judged = Judged::new(&judge, &request, in_full);
    // After Ctrl-C or a broken checker, what has failed so far is still shown.
    judged.show(0, None, report)?;
    let outcome = judged.outcome;
    let mut tally = Tally::of(suite, &outcome);
    if let Some(error) = outcome.error {
        return Err(error);
    }
    tally.unrun = request.cases.len() - outcome.cases.len();
    tally.diagnoses = json::diagnoses(&suite.title, &judged.reasons.diagnoses);
    tally.caveats = judged.caveats;
    report.lines(tally.line(&suite.title, width, Some(judge.solution.limits)))?;
    if tally.all_passed() && is_promise {
        let slips = suite.rules_out();
        report.say_all(slips.map(|slips| format!("    This rules out {slips}.")))?;
        report.lines(basis(suite, outcome.exploration))?;
    }
    Ok(tally)
}

/// What a pass rests on, beyond the cases.
fn basis(suite: &Suite, exploration: Option<Exploration>) -> Option<String> {
    let Some(exploration) = exploration else {
        let line = "    These cases are all the inputs that the problem has.";
        return suite.is_exhaustive().then(|| line.to_owned());
    };
    let tried = units::count(exploration.tried, "generated input");
    let mut line = format!("    It also passed {tried}. `stress` in place of `check` tries more");
    if matches!(suite.solution, Solution::File(_)) && !suite.settings.debug {
        line += ", and --debug finds faults that pass by luck";
    }
    Some(line + ".")
}
