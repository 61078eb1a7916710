//! Runs a solution on inputs and gives the verdicts.
//!
//! A [`Judge`] is built once from a suite, and makes one `trial` at a time. The `pipeline` takes a
//! request through the cases, a `search` of new inputs and shrinking, and gathers `evidence`.

mod debug_lines;
mod evidence;
mod expected;
mod generator;
mod history;
mod interactor;
mod named_files;
mod outcome;
pub(crate) mod pipeline;
mod reference;
mod search;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{OnceLock, RwLock};

use anyhow::{bail, ensure, Context, Result};

pub(crate) use self::evidence::{Evidence, Outputs};
use self::generator::Generator;
pub(crate) use self::history::{Answer, History};
pub(crate) use self::named_files::NamedFiles;
pub(crate) use self::outcome::{CaseResult, Failure, Outcome};
use self::reference::Reference;
pub(crate) use self::search::{Exploration, Shrinking};
pub(crate) use self::trial::{Trial, Weight};
use crate::cases::Case;
use crate::compare::{Checker, Comparison, Objection};
use crate::helper::{on_input, Helper};
use crate::language::{self, Build};
use crate::problem::testkit::Testkit;
use crate::problem::{Solution, Suite};
use crate::process::{Executor, Pool, Program};
use crate::status::Status;
use crate::verdict::Verdict;

pub(crate) struct Judge<'a> {
    pub(crate) suite: &'a Suite<'a>,
    pub(crate) solution: &'a Build,
    /// The solution's, which compiled.
    pub(crate) program: &'a Program,
    pub(crate) files: NamedFiles,
    /// It has the first word. What it writes is then compared.
    interactor: Option<Checker>,
    pub(crate) comparison: Comparison,
    reference: Option<Reference>,
    generator: Option<Generator>,
    /// What answers for the problem, built when it is first needed.
    problems_program: OnceLock<Result<Program, String>>,
    /// There if several runs share the machine.
    crowd: Option<Crowd>,
    status: &'a dyn Status,
}

/// Runs slow each other through shared caches and cores, so a first time-out is repeated alone.
#[derive(Default)]
struct Crowd {
    machine: RwLock<()>,
    timed_out_alone: AtomicBool,
}

/// Fails first if the suite's settings cannot be met.
pub(crate) fn build_solution(
    suite: &Suite<'_>,
    executor: &mut Executor,
    status: &dyn Status,
) -> Result<Build> {
    let settings = &suite.settings;
    ensure!(
        settings.has_interactor() || !settings.needs_interactor,
        "this problem is interactive, so its samples are no cases: give --interactor FILE, \
         or --validator FILE --interactive"
    );
    let (files, terms) = (NamedFiles::of(settings), settings.terms());
    let has_own_folder = matches!(suite.solution, Solution::File(_));
    ensure!(
        files == NamedFiles::default() || (has_own_folder && !settings.has_interactor()),
        "named files ({}) need a solution's file, which gets its own folder, and no interactor",
        files.flags()
    );
    let program = match &suite.solution {
        Solution::File(file) => return language::solution(file, terms, executor, status),
        Solution::Command(command) => Ok(Program::parse(command)?),
        Solution::Ours => {
            let problem = suite.problem;
            let problem = problem.context("name a problem or a solution, or give --cmd")?;
            problem.solver(settings.debug, status)?
        }
    };
    Ok(Build::new(program, terms.limits()))
}

impl<'a> Judge<'a> {
    /// Builds the suite's helpers.
    pub(crate) fn new(
        suite: &'a Suite<'a>,
        (solution, program): (&'a Build, &'a Program),
        pool: &mut Pool,
        status: &'a dyn Status,
    ) -> Result<Self> {
        let crowd = pool.has_several().then(Crowd::default);
        let mut helper = |role: &str, file: &Path| {
            Helper::build(role, file, solution.limits, pool.executor(), status)
        };
        let (settings, files) = (&suite.settings, NamedFiles::of(&suite.settings));
        let rules = settings.rules.clone().unwrap_or_default();
        let mut interactor = None;
        if let Some(file) = &rules.interactor {
            interactor = Some(file.build(&mut helper)?);
        }
        let mut reference = None;
        if let Some(file) = &settings.reference {
            reference = Some(Reference::new(helper("reference", file)?, files.clone()));
        }
        let mut generator = None;
        if let Some(file) = &settings.generator {
            generator = Some(Generator::new(helper("generator", &file.path)?, file));
        }
        Ok(Self {
            suite,
            solution,
            program,
            files,
            interactor,
            comparison: Comparison::new(&rules, helper)?,
            reference,
            generator,
            problems_program: OnceLock::new(),
            crowd,
            status,
        })
    }

    /// The files that went into its helpers, beyond those that were named.
    pub(crate) fn helpers_inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let checkers = self.interactor.iter().chain(self.comparison.checker());
        let helpers = checkers.map(|checker| &checker.helper);
        let helpers = helpers.chain(self.reference.iter().map(|it| &it.helper));
        helpers.flat_map(|helper| helper.build.inputs())
    }

    /// Whether the solution is to read standard input and write standard output, and no more.
    pub(crate) fn uses_streams(&self) -> bool {
        self.files == NamedFiles::default() && self.interactor.is_none()
    }

    pub(crate) fn testkit(&self) -> Option<Result<Testkit>> {
        self.testkit_under(self.suite.settings.variant.as_deref())
    }

    fn testkit_under(&self, variant: Option<&str>) -> Option<Result<Testkit>> {
        let problem = self.suite.problem.filter(|problem| problem.has_testkit)?;
        Some(problem.testkit(variant, self.solution.limits.for_helper(), self.status))
    }

    /// Judges the input of a case, or with `None` one that was made just now.
    fn trial(&self, executor: &mut Executor, input: Vec<u8>, case: Option<&Case>) -> Result<Trial> {
        let expected = self.expected(executor, &input, case)?;
        self.trial_against(executor, input, expected, case)
    }

    fn trial_against(
        &self,
        executor: &mut Executor,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        case: Option<&Case>,
    ) -> Result<Trial> {
        let trial = self.attempt_in_crowd(executor, input, expected)?;
        if trial.expected.is_some() && !self.has_answer(case) {
            self.ensure_it_needs_no_answer(executor, &trial)?;
        }
        // An answer that a program printed is a right output, as a case's file need not be.
        let was_printed = case.is_none_or(|case| case.answer.is_none());
        if let Some(Objection::Rejection(rejection)) = &trial.objection {
            ensure!(
                !(rejection.of_the_answer_too && was_printed),
                "{} rejects the expected answer {}, which {} gave: one of them is at fault",
                rejection.by,
                on_input(&trial.input),
                self.authority()
            );
        }
        Ok(trial)
    }

    /// For a trial that had an empty file in place of an answer.
    fn ensure_it_needs_no_answer(&self, executor: &mut Executor, trial: &Trial) -> Result<()> {
        let (input, output) = (&trial.input, &trial.run.stdout);
        match (&self.comparison, &trial.objection) {
            (Comparison::Checker(checker), objection)
                if objection.is_some() || output.trim_ascii().is_empty() =>
            {
                checker.ensure_it_needs_no_answer(executor, input, output)
            }
            (_, Some(Objection::Mismatch(_))) => bail!(
                "{} wrote an output {}, and nothing judges that: add an answer file, or \
                 --checker FILE",
                self.authority(),
                on_input(input)
            ),
            _ => Ok(()),
        }
    }

    fn attempt_in_crowd(
        &self,
        executor: &mut Executor,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
    ) -> Result<Trial> {
        let Some(crowd) = &self.crowd else {
            return self.attempt(executor, input, expected);
        };
        let shared = crowd.machine.read();
        let trial = self.attempt(executor, input, expected)?;
        drop(shared);
        let is_sure = || crowd.timed_out_alone.load(Ordering::Relaxed);
        if trial.verdict != Verdict::TimeLimit || trial.stalled || is_sure() {
            return Ok(trial);
        }
        let _alone = crowd.machine.write();
        if is_sure() {
            return Ok(trial);
        }
        let trial = self.attempt(executor, trial.input, trial.expected)?;
        let timed_out = trial.verdict == Verdict::TimeLimit;
        crowd.timed_out_alone.store(timed_out, Ordering::Relaxed);
        Ok(trial)
    }

    fn attempt(
        &self,
        executor: &mut Executor,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
    ) -> Result<Trial> {
        let (solution, program) = (self.solution, self.program);
        let mut trial = match &self.interactor {
            Some(it) => interactor::talk(it, (solution, program), executor, input, expected)?,
            None => {
                let run = self
                    .files
                    .run(executor, (program, solution.limits), &input)?;
                Trial::new(input, expected, run, solution)
            }
        };
        let Some(expected) = trial.expected.as_ref().filter(|_| trial.verdict.passed()) else {
            return Ok(trial);
        };
        if let (Some(interactor), Comparison::Text(_)) = (&self.interactor, &self.comparison) {
            if !interactor::leaves_the_verdict(interactor, executor, &trial)? {
                return Ok(trial);
            }
        }
        let (input, output) = (&trial.input, &trial.run.stdout);
        if let Some(objection) = self.comparison.object(executor, input, expected, output)? {
            trial.reject(objection);
        }
        Ok(trial)
    }
}
