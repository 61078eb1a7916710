//! `stress`: finds an input that a solution gets wrong.

use std::path::{self, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};

use super::judging::{self, Flags, Judged};
use super::name::with_runner_name;
use crate::judge::pipeline::Request;
use crate::judge::Judge;
use crate::limits::parse_seconds;
use crate::problem::{Generating, Problem, Solution, Suite};
use crate::report::{effort, json};
use crate::verdict::Verdict;

const USAGE: &str = "\
RUNNER stress PROBLEM FILE                          your solution, against our solver
       RUNNER stress FILE --generator G --reference R      any problem, with your own programs
       RUNNER stress PROBLEM                               our solver, against the slow oracle

PROBLEM is a name or a Baekjoon number. A judge.toml beside FILE may hold the options.";

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(5);
/// How many more lines than `check` it prints.
const LINES_AROUND_PAGE: usize = 4;

#[derive(clap::Args)]
#[command(override_usage = with_runner_name(USAGE))]
pub(crate) struct Args {
    #[command(flatten)]
    generating: Generating,

    /// Repeat an earlier run's inputs [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How long to search [default: 10]
    #[arg(long, value_name = "T", value_parser = parse_seconds)]
    seconds: Option<Duration>,

    /// Write the counter-example as a new case in DIR, or in DIR/PROBLEM/ if there is a problem
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[command(flatten)]
    pub(super) flags: Flags,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let (suite, report) = (args.suite()?, args.flags.report());
    judging::tell_system_caveat();
    let built = judging::build(&suite, None, report)?;
    if let Err(error) = &built.program {
        report.data(&json::compile_error(error))?;
        return Ok(ExitCode::FAILURE);
    }
    let judge = Judge::new(&suite, built, args.flags.jobs())?;
    if args.generating.generator.is_none() {
        (judge.testkit()?).context("the problem has no testkit: give --generator")?;
    }
    if !judge.can_compare() {
        report.line(
            "With no reference or checker, new inputs are tried only for crashes and broken limits.",
        )?;
    }

    let time = args.seconds.unwrap_or(DEFAULT_TIME);
    let request = Request {
        cases: suite.cases.all.iter().collect(),
        // A diagnosis needs all the wrong answers, and they tell more than a time-out.
        stops_at: |verdict| verdict != Verdict::WrongAnswer,
        spares_the_slow: suite.has_problems_cases() && !suite.is_exhaustive(),
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)),
        search_time: Some(time),
        finishes_short_lists: args.seconds.is_none(),
        shrinks: |_| true,
        shrinking_time: (2 * time).max(LEAST_SHRINKING_TIME),
    };
    let judged = Judged::new(&judge, &request, false);
    let (outcome, failure) = (&judged.outcome, judged.outcome.failure.as_ref());
    report.lines(effort::lines(&judge, outcome, request.seed))?;
    if failure.is_some() || outcome.cases.iter().any(|it| it.kept.is_some()) {
        report.line("")?;
    }
    let shown = judged.show(LINES_AROUND_PAGE, args.save_in(&suite), report);
    if failure.is_some() || outcome.error.is_none() {
        report.data(&json::Finding {
            counterexample: failure.map(json::failure),
            diagnoses: json::diagnoses(&suite.title, &judged.reasons.diagnoses),
            caveats: judged.caveats.clone(),
        })?;
    }
    shown?;
    report.lines(judged.caveats.lines())?;
    let code = ExitCode::from(u8::from(failure.is_some()));
    judged.outcome.error.map_or(Ok(code), Err)
}

impl Args {
    fn suite(&self) -> Result<Suite> {
        let (names, solution) = self.flags.split()?;
        let mut suite = Suite::new(&solution, &self.flags.settings);
        suite.settings.generating = self.generating.clone();
        let has_generator = self.generating.generator.is_some();
        let problem = match (names, &solution) {
            ([name], _) => Some(Problem::named(name)?),
            ([], Solution::File(file)) if self.flags.tests.is_some() && !has_generator => {
                Problem::of_file(file)?
            }
            ([], _) => None,
            _ => bail!("stress takes one problem"),
        };
        let suite = match (&self.flags.tests, problem, &solution) {
            (Some(path), ..) => suite.at(path, problem.map(|it| &*it.name), problem)?,
            (None, Some(problem), _) => suite.of_problem(problem)?,
            (None, None, Solution::File(file)) => suite.beside(file)?,
            (None, None, _) => suite,
        };
        suite.require_interactor()?;
        let has_inputs = suite.problem.is_some() || has_generator;
        ensure!(has_inputs, "name a problem, or give --generator");
        suite.require_answers()?;
        Ok(suite)
    }

    fn save_in(&self, suite: &Suite) -> Option<PathBuf> {
        let folder = self.save.clone()?;
        let is_named = |name| path::absolute(&folder).is_ok_and(|it| it.ends_with(name));
        match suite.problem {
            Some(problem) if !is_named(&problem.name) => Some(folder.join(&problem.name)),
            _ => Some(folder),
        }
    }
}
