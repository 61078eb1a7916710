//! `check`: runs a solution on a problem's cases.

mod args;
mod plan;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, Result};

pub(crate) use self::args::Args;
use super::judging::{self, Judged};
use crate::judge::pipeline::Request;
use crate::judge::{Exploration, Judge};
use crate::problem::{self, Solution, Suite};
use crate::process::{Pool, Usage};
use crate::report::{self, json, Caveats, Tally};
use crate::text::units;
use crate::verdict::Verdict;

/// The same new inputs on every run, as far as the time reaches.
const SEED: u64 = 1;
/// For new inputs, and again for shrinking.
const TIME: Duration = Duration::from_secs(2);

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let (names, solution) = args.flags.split(&args.operands)?;
    let is_needed = match solution {
        _ if args.flags.tests.is_some() => false,
        Solution::File(_) => args.testdata.is_some(),
        _ => true,
    };
    let catalog = args.flags.catalog(names, &solution, is_needed)?;
    let suites = plan::suites(args, &catalog, report::note)?;
    if !args.watch {
        return check(&suites, args, &mut Vec::new());
    }
    let plan = || plan::suites(args, &catalog, drop);
    watch::watch(plan, |suites, inputs| check(suites, args, inputs))
}

/// Adds to `inputs` the files that the builds have read.
fn check(suites: &[Suite<'_>], args: &Args, inputs: &mut Vec<PathBuf>) -> Result<ExitCode> {
    let report = args.flags.report();
    let mut requests = Vec::from_iter(suites.iter().map(|it| (it, request(it, args))));
    requests.retain(|(_, request)| !request.cases.is_empty());
    let most_cases = requests.iter().map(|(_, it)| it.cases.len()).max();
    let mut pool = args.flags.pool(most_cases.unwrap_or(1))?;
    if requests.len() > 1 {
        let problems = Vec::from_iter(requests.iter().flat_map(|(suite, _)| suite.problem));
        problem::build_ahead(&problems, suites[0].settings.debug, &report)?;
    }
    let titles = requests.iter().map(|(it, _)| it.title.chars().count());
    let width = titles.max().unwrap_or(0);
    let mut total = Tally::default();
    for (suite, request) in &requests {
        if args.fail_fast && !total.all_passed() {
            total.unrun += request.cases.len();
        } else {
            total.append(check_one(suite, request, args, &mut pool, width, inputs)?);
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

fn request<'a>(suite: &'a Suite<'_>, args: &Args) -> Request<'a> {
    let is_whole = args.patterns.is_empty();
    let goes_on = is_whole && is_users_solution_to_a_problem(suite) && !suite.is_exhaustive();
    Request {
        cases: plan::chosen(suite, &args.patterns),
        stops_at: if args.fail_fast { |_| true } else { |_| false },
        spares_the_slow: goes_on,
        seed: SEED,
        search_time: goes_on.then_some(TIME),
        finishes_short_lists: false,
        // A time-out takes too long to repeat, and is no clearer on another input.
        shrinks: match is_whole {
            true => |verdict| matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError),
            false => |_| false,
        },
        shrinking_time: TIME,
    }
}

fn is_users_solution_to_a_problem(suite: &Suite<'_>) -> bool {
    suite.solution != Solution::Ours && suite.has_problems_cases()
}

fn check_one(
    suite: &Suite<'_>,
    request: &Request<'_>,
    args: &Args,
    pool: &mut Pool,
    title_width: usize,
    inputs: &mut Vec<PathBuf>,
) -> Result<Tally> {
    let (report, in_full) = (args.flags.report(), !args.patterns.is_empty());
    let built = judging::build(suite, pool, report)?;
    inputs.extend_from_slice(built.inputs());
    let Ok(program) = &built.program else {
        let mut tally = Tally::default();
        for case in &request.cases {
            let (verdict, usage) = (Verdict::CompileError, Usage::default());
            tally.add(&case.place, &case.name, verdict, usage);
        }
        tally.caveats = Caveats::of::<()>(&suite.cases, &[]);
        report.lines(tally.line(&suite.title, title_width, None))?;
        return Ok(tally);
    };
    let judge = Judge::new(suite, (&built, program), pool, &report)?;
    inputs.extend(judge.helpers_inputs().cloned());
    let judged = Judged::new(&judge, request, pool, in_full);
    // After Ctrl-C or a broken checker, what has failed so far is still shown.
    judged.show(&judge, SEED, 0, report)?;
    let outcome = judged.outcome;
    let mut tally = Tally::of(suite, &outcome);
    if let Some(error) = outcome.error {
        return Err(error);
    }
    tally.unrun = request.cases.len() - outcome.cases.len();
    tally.diagnoses = json::diagnoses(&suite.title, &judged.reasons);
    tally.caveats = judged.caveats;
    report.lines(tally.line(&suite.title, title_width, Some(built.limits)))?;
    if tally.all_passed() && !in_full && is_users_solution_to_a_problem(suite) {
        report.say_all(
            suite
                .rules_out()
                .map(|it| format!("    This rules out {it}.")),
        )?;
        report.lines(basis(suite, outcome.exploration))?;
    }
    Ok(tally)
}

/// What a pass rests on, beyond the cases.
fn basis(suite: &Suite<'_>, exploration: Option<Exploration>) -> Option<String> {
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
