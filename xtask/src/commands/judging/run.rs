//! Sends a request through the pipeline, and prints what `check` and `stress` both show.

use anyhow::Result;

use super::keep::keep;
use crate::commands::name::runner_name;
use crate::judge::pipeline::{self, Request};
use crate::judge::{self, Failure, Judge, Outcome};
use crate::language::Build;
use crate::limits::MB;
use crate::problem::{Origin, Solution, Suite};
use crate::process::{self, Pool};
use crate::reasons::Reasons;
use crate::report::{self, CaseView, Caveats, Page, Report};
use crate::text::{self, units};
use crate::verdict::Verdict;

/// An outcome, and what follows from it.
pub(crate) struct Judged<'a> {
    pub(crate) outcome: Outcome<'a, CaseView>,
    pub(crate) reasons: Reasons,
    pub(crate) caveats: Caveats,
    in_full: bool,
}

/// Builds the solution, and says how it is run or else why it does not compile.
pub(crate) fn build(suite: &Suite<'_>, pool: &mut Pool, report: Report) -> Result<Build> {
    let (finding, variant) = (finding(suite), suite.variant()?);
    report.say_all(finding)?;
    let solution = judge::build_solution(suite, pool.executor(), &report)?;
    if let Some(source) = &solution.source {
        report.say_all(&source.remarks)?;
        if source.wants_warnings {
            report.say_all(&source.warnings)?;
        }
    }
    report.say_all(variant)?;
    if suite.solution != Solution::Ours {
        small_stack(&solution).into_iter().for_each(report::note);
    }
    if let Err(error) = &solution.program {
        report.lines(report::compile_error(&suite.title, error))?;
        report.line("")?;
    }
    Ok(solution)
}

/// Why the solution has less stack than a judge gives, if it has.
fn small_stack(solution: &Build) -> Option<String> {
    let wanted = solution.limits.stack_bytes();
    let why = match process::stack_ceiling() {
        _ if solution.lacks_a_large_stack() => "Windows cannot raise this program's stack".into(),
        // On macOS it is the same for everyone, and a compiled solution is not bound by it.
        Some(ceiling) if ceiling < wanted && !cfg!(target_os = "macos") => {
            let megabytes = ceiling / MB;
            format!("the stack cannot be raised past {megabytes} MB (`ulimit -Hs`)")
        }
        _ => return None,
    };
    Some(format!(
        "{why}; a judge gives {} MB, so deep recursion may crash only here",
        wanted / MB
    ))
}

/// Which cases were chosen, where the user did not name them.
fn finding(suite: &Suite<'_>) -> Option<String> {
    let count = units::count(suite.cases.all.len(), "case");
    let places = suite.cases.places().join(", ");
    match suite.origin {
        Origin::Number => Some(format!(
            "problem {}, by the number in the file's name",
            suite.title
        )),
        Origin::Beside if !places.is_empty() => Some(format!("found {count} in {places}")),
        _ => None,
    }
}

impl<'a> Judged<'a> {
    /// `in_full` is for cases that the user named.
    pub(crate) fn new(
        judge: &Judge<'_>,
        request: &Request<'a>,
        pool: &mut Pool,
        in_full: bool,
    ) -> Self {
        let outcome = pipeline::run(judge, request, pool, &|case, trial| {
            CaseView::new(case, trial, judge, in_full)
        });
        outcome.notes.iter().for_each(report::note);
        Self {
            reasons: Reasons::of(&outcome.evidence, judge),
            caveats: Caveats::of(&judge.suite.cases, &outcome.cases),
            outcome,
            in_full,
        }
    }

    /// Prints the reasons and the trials, and keeps a failure that it had to clip. Tells whether it
    /// did. `spent` is how many further lines the command prints for this problem.
    pub(crate) fn show(
        &self,
        judge: &Judge<'_>,
        seed: u64,
        spent: usize,
        report: Report,
    ) -> Result<bool> {
        let remarks = judge.solution.source.iter().flat_map(|it| &it.remarks);
        let variant = usize::from(judge.suite.settings.variant.is_some());
        let spent = spent + remarks.count() + variant + self.caveats.lines().len();
        let page = Page::new(judge, &self.outcome, &self.reasons, self.in_full, spent);
        report.lines(&page.lines)?;
        let mut last = Vec::new();
        if let Some(failure) = &self.outcome.failure {
            if page.clips_failure {
                last.push(keep(failure, seed)?);
            }
            last.extend(how_to_explain(judge, failure));
        }
        report.say_all(&last)?;
        if !last.is_empty() {
            report.line("")?;
        }
        Ok(page.clips_failure)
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
