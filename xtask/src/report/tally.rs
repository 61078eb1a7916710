//! The results of `check`: a line for each problem, the closing line, and the JSON object.

use std::fmt;
use std::time::Duration;

use judge_io::cli::printable;
use serde::Serialize;

use super::caveats::Caveats;
use super::style::{BAD, GOOD, QUIET};
use crate::judge::Outcome;
use crate::limits::Limits;
use crate::problem::Suite;
use crate::process::Usage;
use crate::text::units;
use crate::verdict::Verdict;

/// What a failure on a new input is called among the cases.
const GENERATED: &str = "generated";

#[derive(Default, Serialize)]
pub(crate) struct Tally {
    cases: Vec<Row>,
    pub(crate) diagnoses: Vec<serde_json::Value>,
    #[serde(flatten)]
    pub(crate) caveats: Caveats,
    /// How many cases were not run.
    #[serde(rename = "not_run", skip_serializing_if = "is_zero")]
    pub(crate) unrun: usize,
}

#[derive(Serialize)]
struct Row {
    problem: String,
    name: String,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
}

impl Tally {
    pub(crate) fn of<T>(suite: &Suite, outcome: &Outcome<'_, T>) -> Self {
        let mut tally = Self::default();
        for result in &outcome.cases {
            if let Some(verdict) = result.verdict {
                tally.add(&result.case.place, &result.case.name, verdict, result.usage);
            }
        }
        if let Some(failure) = outcome.failure.as_ref().filter(|it| it.start.is_none()) {
            let trial = &failure.trial;
            tally.add(&suite.title, GENERATED, trial.verdict, trial.run.usage);
        }
        tally
    }

    pub(crate) fn add(&mut self, problem: &str, name: &str, verdict: Verdict, usage: Usage) {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        self.cases.push(Row {
            problem: problem.to_owned(),
            name: name.to_owned(),
            verdict,
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
            memory_kib: usage.memory_bytes / 1024,
        });
    }

    pub(crate) fn append(&mut self, mut more: Self) {
        self.cases.append(&mut more.cases);
        self.diagnoses.append(&mut more.diagnoses);
        self.caveats.append(more.caveats);
        self.unrun += more.unrun;
    }

    /// The line for one problem's tally, unless none of its cases got a verdict.
    pub(crate) fn line(&self, title: &str, width: usize, limits: Option<Limits>) -> Option<String> {
        let rows = &self.cases;
        let slowest = rows.iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms))?;
        let mut verdicts = rows.iter().map(|row| row.verdict);
        let verdict = verdicts.find(|v| !v.passed()).unwrap_or(Verdict::Accepted);
        let style = if verdict.passed() { GOOD } else { BAD };
        let score = format!("{}/{}", self.passed(), rows.len() + self.unrun);
        let name = printable(title);
        let mut line = format!("{style}{verdict:<3}{style:#} {name:<width$}  {score:>5}");
        if let Some(limits) = limits {
            let peak = rows.iter().map(|row| row.memory_kib).max()?;
            line += &format!(
                "  peak {}  slowest {:.1} ms ({})  {QUIET}limits {limits}{QUIET:#}",
                units::memory(peak * 1024),
                slowest.cpu_ms,
                printable(&slowest.name),
            );
        }
        Some(line)
    }

    pub(crate) fn has_verdict(&self) -> bool {
        !self.cases.is_empty()
    }

    pub(crate) fn all_passed(&self) -> bool {
        self.passed() == self.cases.len()
    }

    fn passed(&self) -> usize {
        self.cases.iter().filter(|row| row.verdict.passed()).count()
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = if self.all_passed() { GOOD } else { BAD };
        let (passed, failed) = (self.passed(), self.cases.len() - self.passed());
        write!(f, "{style}{passed} passed, {failed} failed{style:#}")
    }
}
