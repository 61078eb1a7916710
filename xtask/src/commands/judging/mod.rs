//! What `check` and `stress` share: their flags, and all of a report but its start and end.

mod flags;
mod keep;
pub(super) mod remembered;

use std::path::PathBuf;

use anyhow::Result;

pub(super) use self::flags::Flags;
use super::name::runner_name;
use crate::judge::pipeline::Request;
use crate::judge::{self, Failure, Judge, Outcome};
use crate::language::Build;
use crate::limits::MB;
use crate::problem::{Origin, Solution, Suite};
use crate::process::{self, Program};
use crate::reasons::Reasons;
use crate::report::{self, CaseView, Caveats, Report};
use crate::status::Status;
use crate::text::{self, units};
use crate::verdict::Verdict;

/// An outcome, and what follows from it.
pub(super) struct Judged<'a> {
    pub(super) outcome: Outcome<'a, Option<CaseView>>,
    pub(super) reasons: Reasons,
    pub(super) caveats: Caveats,
    judge: &'a Judge<'a>,
    seed: u64,
    in_full: bool,
}

/// What this system cannot enforce. A command says it once, however many suites it has.
pub(super) fn tell_system_caveat() {
    if let Some(caveat) = process::CAVEAT {
        Status::Note.tell(caveat);
    }
}

/// Builds the solution, and says how it is run or else why it does not compile. `solver` is ours,
/// if that is built already.
pub(super) fn build(suite: &Suite, solver: Option<Program>, report: Report) -> Result<Build> {
    let variant = suite.variant()?;
    report.say_all(suite.settings.remembered.iter().chain(&finding(suite)))?;
    let solution = judge::build_solution(suite, solver)?;
    if let Some(source) = &solution.source {
        report.say_all(&source.remarks)?;
        report.say_all(source.warnings.iter().filter(|_| source.wants_warnings))?;
    }
    report.say_all(variant)?;
    if let Some(caveat) = small_stack(&solution).filter(|_| suite.solution != Solution::Ours) {
        Status::Note.tell(caveat);
    }
    if let Err(error) = &solution.program {
        report.lines(report::compile_error(&suite.title, error))?;
        report.line("")?;
    }
    Ok(solution)
}

/// Why the solution has less stack than a judge gives, if it has.
fn small_stack(solution: &Build) -> Option<String> {
    let wanted = solution.limits.stack_bytes() / MB;
    let why = match process::stack_ceiling().map(|bytes| bytes / MB) {
        _ if solution.lacks_a_large_stack() => "Windows cannot raise this program's stack".into(),
        // On macOS it is the same for everyone, and a compiled solution is not bound by it.
        Some(ceiling) if ceiling < wanted && !cfg!(target_os = "macos") => {
            format!("the stack cannot be raised past {ceiling} MB (`ulimit -Hs`)")
        }
        _ => return None,
    };
    Some(format!(
        "{why}; an online judge gives {wanted} MB, so deep recursion may crash only here"
    ))
}

/// Which cases were chosen, where the user did not name them.
fn finding(suite: &Suite) -> Option<String> {
    let count = units::count(suite.cases.all.len(), "case");
    let (title, places) = (&suite.title, suite.cases.places().join(", "));
    match suite.origin {
        Origin::Number => Some(format!("problem {title}, by the number in the file's name")),
        Origin::Beside if !places.is_empty() => Some(format!("found {count} in {places}")),
        _ => None,
    }
}

impl<'a> Judged<'a> {
    /// `in_full` is for cases that the user named.
    pub(super) fn new(judge: &'a Judge<'a>, request: &Request<'a>, in_full: bool) -> Self {
        let outcome = request.run(judge, &|case, trial| {
            CaseView::new(case, trial, judge, in_full)
        });
        Self {
            reasons: Reasons::of(&outcome.evidence, judge),
            caveats: Caveats::of(&judge.suite.cases, &outcome.cases),
            outcome,
            judge,
            seed: request.seed,
            in_full,
        }
    }

    /// Prints the reasons and the trials, and sees that a counter-example is in a file: in the
    /// folder `save`, or else in a temporary one. The command prints `spent` further lines.
    pub(super) fn show(&self, spent: usize, save: Option<PathBuf>, report: Report) -> Result<()> {
        let (judge, outcome) = (self.judge, &self.outcome);
        let remarks = judge.solution.source.iter().flat_map(|it| &it.remarks);
        let settings = &judge.suite.settings;
        let openings = remarks.chain(&settings.variant).chain(&settings.remembered);
        let spent = spent + openings.count() + self.caveats.lines().len();
        report.lines(report::page(
            judge,
            outcome,
            &self.reasons,
            self.in_full,
            spent,
        ))?;
        let Some(failure) = &outcome.failure else {
            return Ok(());
        };
        let saved = save.map(|folder| keep::save(failure, &folder, self.seed));
        let mut last = Vec::from_iter(how_to_explain(judge, failure));
        match &saved {
            Some(Ok(line)) => last.push(line.clone()),
            _ if failure.case().is_some() => {}
            _ => last.push(keep::keep(failure, self.seed)?),
        }
        report.say_all(&last)?;
        report.lines(last.first().map(|_| ""))?;
        saved.transpose().map(drop)
    }
}

/// How to see our solver's reasoning on a short input, if it can show that.
fn how_to_explain(judge: &Judge<'_>, failure: &Failure<'_>) -> Option<String> {
    let (settings, trial) = (&judge.suite.settings, &failure.trial);
    let is_ours = settings.reference.is_none() && settings.variant.is_none();
    let has_answered = trial.verdict == Verdict::WrongAnswer && !text::is_blank(&trial.run.stdout);
    let is_wanted = has_answered && trial.input.len() < 200;
    if !(is_ours && is_wanted && judge.suite.declaration()?.explain) {
        return None;
    }
    let input = String::from_utf8_lossy(&trial.input);
    // Solvers take values on any lines, and a bare `echo` works in every shell.
    let line = input.split_whitespace().collect::<Vec<_>>().join(" ");
    let feed = match line.bytes().all(|it| it == b' ' || it.is_ascii_digit()) {
        true => format!("echo {line}"),
        false => format!("printf %s {}", shell_words::quote(&line)),
    };
    let (runner, name) = (runner_name(), &judge.suite.problem?.name);
    Some(format!("To see why: {feed} | {runner} explain {name}"))
}
