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
pub(crate) mod local_files;
mod outcome;
pub(crate) mod pipeline;
mod reference;
mod search;
mod trial;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::RwLock;

use anyhow::{bail, ensure, Context, Result};

pub(crate) use self::evidence::{Evidence, Outputs};
use self::generator::Generator;
pub(crate) use self::history::{Answer, History};
pub(crate) use self::outcome::{CaseResult, Outcome};
use self::reference::Reference;
pub(crate) use self::search::{Exploration, Failure};
pub(crate) use self::trial::{Trial, Weight};
use crate::cases::Case;
use crate::compare::{Comparison, Objection};
use crate::helper::on_input;
use crate::language::{self, Build, Purpose};
use crate::problem::testkit::Testkit;
use crate::problem::{Solution, Suite};
use crate::process::Program;
use crate::verdict::Verdict;

pub(crate) struct Judge<'a> {
    pub(crate) suite: &'a Suite,
    pub(crate) solution: Build,
    /// The solution's, which compiled.
    pub(crate) program: Program,
    pub(crate) comparison: Comparison,
    reference: Option<Reference>,
    generator: Option<Generator>,
    /// How many runs share the machine.
    jobs: usize,
    /// They slow each other through caches and cores, so a first time-out is repeated alone.
    machine: RwLock<()>,
    timed_out_alone: AtomicBool,
}

/// Fails first if the suite's settings cannot be met. `solver` is ours, if that is built already.
pub(crate) fn build_solution(suite: &Suite, solver: Option<Program>) -> Result<Build> {
    let settings = &suite.settings;
    let (files, has_interactor) = (&settings.files, settings.rules.has_interactor());
    ensure!(
        files.is_empty() || (matches!(suite.solution, Solution::File(_)) && !has_interactor),
        "named files ({}) need a solution's file, which gets its own folder, and no interactor",
        files.flags()
    );
    let program = match &suite.solution {
        Solution::File(file) => {
            let mut build = language::build(file, Purpose::Solution(settings.terms()))?;
            build.program = build.program.map(Program::in_own_folder);
            return Ok(build);
        }
        Solution::Command(command) => Ok(Program::parse(command)?),
        Solution::Ours => {
            let problem = suite
                .problem
                .context("name a problem or a solution, or give --cmd")?;
            match solver.map_or_else(|| problem.solver(settings.debug), Ok) {
                Ok(program) => Ok(program),
                Err(error) => Err(error.downcast()?),
            }
        }
    };
    Ok(Build::new(program, settings.terms().limits()))
}

impl<'a> Judge<'a> {
    /// Builds the suite's helpers, for a solution that compiled.
    pub(crate) fn new(suite: &'a Suite, solution: Build, jobs: usize) -> Result<Self> {
        let (settings, limits) = (&suite.settings, solution.limits);
        Ok(Self {
            suite,
            program: solution.program.clone()?,
            solution,
            comparison: Comparison::new(&settings.rules, limits)?,
            reference: Reference::build(settings, limits)?,
            generator: Generator::build(&settings.generating, limits)?,
            jobs,
            machine: RwLock::default(),
            timed_out_alone: AtomicBool::new(false),
        })
    }

    /// The files that went into its helpers, beyond those that were named.
    pub(crate) fn helpers_inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let checkers = [&self.comparison.interactor, &self.comparison.checker];
        let helpers = checkers.into_iter().flatten().map(|it| &it.helper);
        let helpers = helpers.chain(self.reference.iter().map(|it| &it.helper));
        helpers.flat_map(|helper| helper.build.inputs())
    }

    /// Whether the solution is to read standard input and write standard output, and no more.
    pub(crate) fn uses_streams(&self) -> bool {
        self.suite.settings.files.is_empty() && self.comparison.interactor.is_none()
    }

    pub(crate) fn testkit(&self) -> Result<Option<Testkit>> {
        let problem = self.suite.problem.filter(|problem| problem.has_testkit);
        let (variant, limits) = (&self.suite.settings.variant, self.solution.limits);
        let testkit = problem.map(|it| it.testkit(variant.as_deref(), limits.for_helper()));
        testkit.transpose()
    }

    /// Judges the input of a case, or with `None` one that was made just now.
    fn trial(
        &self,
        input: Vec<u8>,
        expected: Option<Vec<u8>>,
        case: Option<&Case>,
    ) -> Result<Trial> {
        let trial = self.attempt_in_crowd(input, expected)?;
        if trial.expected.is_some() && !self.has_answer(case) {
            self.ensure_it_needs_no_answer(&trial)?;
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
    fn ensure_it_needs_no_answer(&self, trial: &Trial) -> Result<()> {
        let (input, output) = (&trial.input, &trial.run.stdout);
        match (&self.comparison.checker, &trial.objection) {
            (Some(checker), objection) if objection.is_some() || output.trim_ascii().is_empty() => {
                checker.ensure_it_needs_no_answer(input, output)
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

    fn attempt_in_crowd(&self, input: Vec<u8>, expected: Option<Vec<u8>>) -> Result<Trial> {
        let shared = self.machine.read();
        let trial = self.attempt(input, expected)?;
        drop(shared);
        let is_sure = || self.jobs == 1 || self.timed_out_alone.load(Ordering::Relaxed);
        if trial.verdict != Verdict::TimeLimit || trial.stalled || is_sure() {
            return Ok(trial);
        }
        let _alone = self.machine.write();
        if is_sure() {
            return Ok(trial);
        }
        let trial = self.attempt(trial.input, trial.expected)?;
        let timed_out = trial.verdict == Verdict::TimeLimit;
        self.timed_out_alone.store(timed_out, Ordering::Relaxed);
        Ok(trial)
    }

    fn attempt(&self, input: Vec<u8>, expected: Option<Vec<u8>>) -> Result<Trial> {
        let mut trial = match &self.comparison.interactor {
            Some(interactor) => self.talk(interactor, input, expected)?,
            None => {
                let run = self.suite.settings.files.run(&self.program, &input)?;
                Trial::new(input, expected, run, &self.solution)
            }
        };
        let Some(expected) = trial.expected.as_ref().filter(|_| trial.verdict.passed()) else {
            return Ok(trial);
        };
        if !self.interactor_has_decided(&trial)? {
            let (input, output) = (&trial.input, &trial.run.stdout);
            trial.reject(self.comparison.object(input, expected, output)?);
        }
        Ok(trial)
    }
}
