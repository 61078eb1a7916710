//! `stress`: finds an input that a solution gets wrong.

use std::path::{self, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{bail, ensure, Context, Result};

use super::judging::{self, Flags, Judged};
use super::name::runner_name;
use crate::judge::pipeline::Request;
use crate::judge::{Failure, Judge};
use crate::limits::parse_seconds;
use crate::problem::{Catalog, GeneratorFile, Settings, Solution, Suite};
use crate::process::split_words;
use crate::report::effort;
use crate::report::json::Finding;
use crate::verdict::Verdict;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const LEAST_SHRINKING_TIME: Duration = Duration::from_secs(5);
/// How many more lines than `check` it prints.
const LINES_AROUND_PAGE: usize = 4;

#[derive(clap::Args)]
#[command(override_usage = format!("{} stress [PROBLEM] [FILE] [OPTIONS]", runner_name()))]
pub(crate) struct Args {
    /// The problem, by name or by the judge's number, and the solution's file
    #[arg(value_name = "PROBLEM, FILE", num_args = 0..=2)]
    operands: Vec<String>,

    /// Take inputs from this program, run as `generator SEED SIZE`
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,

    /// The generator's arguments [default: "{seed} {size}"]
    #[arg(
        long,
        value_name = "TEXT",
        requires = "generator",
        allow_hyphen_values = true
    )]
    generator_args: Option<String>,

    /// Where SIZE stops growing
    #[arg(long, value_name = "N", requires = "generator")]
    #[arg(value_parser = clap::value_parser!(i32).range(1..))]
    max_size: Option<i32>,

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
    flags: Flags,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode> {
    let (flags, report) = (&args.flags, args.flags.report());
    let (names, solution) = flags.split(&args.operands)?;
    let catalog = flags.catalog(names, &solution, args.generator.is_none())?;
    let suite = args.suite(names, &solution, &catalog)?;
    let mut pool = flags.pool(256)?;
    let built = judging::build(&suite, &mut pool, report)?;
    let program = match &built.program {
        Ok(program) => program,
        Err(error) => {
            report.data(&Finding::of_compile_error(error))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    let judge = Judge::new(&suite, (&built, program), &mut pool, &report)?;
    if args.generator.is_none() {
        let testkit = judge.testkit();
        testkit.context("the problem has no testkit: give --generator")??;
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
    if !judge.can_compare() {
        report.line(
            "With no reference or checker, new inputs are tried only for crashes and broken limits.",
        )?;
    }
    let judged = Judged::new(&judge, &request, &mut pool, false);
    let (outcome, failure) = (&judged.outcome, judged.outcome.failure.as_ref());
    report.lines(effort::lines(&judge, outcome, request.seed))?;
    if failure.is_some() || outcome.cases.iter().any(|it| it.kept.is_some()) {
        report.line("")?;
    }
    let was_kept = judged.show(&judge, request.seed, LINES_AROUND_PAGE, report)?;
    if failure.is_some() || outcome.error.is_none() {
        report.data(&Finding::of(
            &suite.title,
            failure,
            &judged.reasons,
            &judged.caveats,
        ))?;
    }
    if let Some(failure) = failure {
        args.save(&suite, failure, request.seed, was_kept)?;
    }
    report.lines(judged.caveats.lines())?;
    let code = ExitCode::from(u8::from(failure.is_some()));
    judged.outcome.error.map_or(Ok(code), Err)
}

impl Args {
    fn settings(&self) -> Result<Settings> {
        let mut settings = self.flags.settings()?;
        if let Some(path) = &self.generator {
            settings.generator = Some(GeneratorFile {
                path: path.clone(),
                arguments: split_words(self.generator_args.as_deref().unwrap_or("{seed} {size}"))?,
                largest_size: self.max_size.unwrap_or(i32::MAX).unsigned_abs(),
            });
        }
        Ok(settings)
    }

    fn suite<'a>(
        &self,
        names: &[String],
        solution: &Solution,
        catalog: &'a Catalog,
    ) -> Result<Suite<'a>> {
        let suite = Suite::new(solution, &self.settings()?);
        let problem = match (names, solution) {
            ([name], _) => Some(catalog.problem(name)?),
            ([], Solution::File(file)) if self.flags.tests.is_some() => catalog.problem_of(file),
            ([], _) => None,
            _ => bail!("stress takes one problem"),
        };
        let suite = match (&self.flags.tests, problem, solution) {
            (Some(path), ..) => suite.at(path, problem.map(|it| &*it.name), problem)?,
            (None, Some(problem), _) => suite.of_problem(problem)?,
            (None, None, Solution::File(file)) => suite.beside(file, catalog)?,
            (None, None, _) => suite,
        };
        let has_inputs = suite.problem.is_some() || self.generator.is_some();
        ensure!(has_inputs, "name a problem, or give --generator");
        suite.require_answers()?;
        Ok(suite)
    }

    /// Sees to it that the user can come back to the failure.
    fn save(&self, suite: &Suite, failure: &Failure, seed: u64, was_kept: bool) -> Result<()> {
        let report = self.flags.report();
        let saved = self.save.clone().map(|mut folder| {
            if let Some(problem) = suite.problem {
                if !path::absolute(&folder)?.ends_with(&problem.name) {
                    folder.push(&problem.name);
                }
            }
            judging::save(failure, &folder, seed)
        });
        if !was_kept && !failure.comes_back && !matches!(saved, Some(Ok(_))) {
            report.say(judging::keep(failure, seed)?)?;
        }
        let answer = match &failure.answer {
            None => ", with no answer",
            answer if *answer != failure.trial.expected => ", with the problem's usual answer",
            Some(_) => "",
        };
        report.say(match saved {
            Some(path) => format!("Saved as {}{answer}", path?.display()),
            None if failure.is_a_case() => return Ok(()),
            None if failure.comes_back => {
                format!("To keep it as a case, add --seed {seed} --save DIR")
            }
            None => "The generator does not follow its seed, so --seed cannot repeat this.".into(),
        })
    }
}
