//! The results so far: a line for each problem, the closing line, and the JSON object.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::cases::Case;
use super::plan::Suite;
use crate::limits::Limits;
use crate::process::Usage;
use crate::report::{excerpt, units, BAD, GOOD, QUIET};
use crate::verdict::Verdict;

#[derive(Serialize)]
pub(super) struct Tally {
    cases: Vec<Record>,
    #[serde(skip)]
    planned: usize,
    #[serde(skip)]
    name_width: usize,
}

/// One case, with the fields of the JSON output.
#[derive(Serialize)]
pub(super) struct Record {
    problem: String,
    name: String,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
}

impl Record {
    pub(super) fn new(case: &Case, verdict: Verdict, usage: Usage) -> Self {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        Self {
            problem: case.problem.clone(),
            name: case.name.clone(),
            verdict,
            cpu_ms: milliseconds(usage.cpu),
            wall_ms: milliseconds(usage.wall),
            memory_kib: usage.memory_bytes / 1024,
        }
    }
}

impl Tally {
    pub(super) fn new(suites: &[Suite]) -> Self {
        let widths = suites.iter().map(|suite| suite.problem.chars().count());
        Self {
            cases: Vec::new(),
            planned: suites.iter().map(|suite| suite.cases.len()).sum(),
            name_width: widths.max().unwrap_or(0),
        }
    }

    /// Takes in a problem's results, and gives its line of the report.
    pub(super) fn add(&mut self, suite: &Suite, records: Vec<Record>, limits: Limits) -> String {
        let mut verdicts = records.iter().map(|record| record.verdict);
        let verdict = verdicts.find(|v| !v.passed()).unwrap_or(Verdict::Accepted);
        let style = if verdict.passed() { GOOD } else { BAD };
        let (name, width) = (excerpt::name(&suite.problem), self.name_width);
        let score = format!("{}/{}", passed(&records), suite.cases.len());
        let mut line = format!("{style}{verdict:<3}{style:#} {name:<width$}  {score:>5}");

        let slowest = records.iter().max_by(|a, b| a.cpu_ms.total_cmp(&b.cpu_ms));
        if let Some(slowest) = slowest.filter(|_| verdict != Verdict::CompileError) {
            let peak = records.iter().map(|record| record.memory_kib).max();
            line += &format!(
                "  peak {}  slowest {:.1} ms ({})  {QUIET}limits {limits}{QUIET:#}",
                units::memory(peak.unwrap_or(0) * 1024),
                slowest.cpu_ms,
                excerpt::name(&slowest.name),
            );
        }
        self.cases.extend(records);
        line
    }

    pub(super) fn all_passed(&self) -> bool {
        passed(&self.cases) == self.cases.len()
    }

    pub(super) fn unrun(&self) -> usize {
        self.planned - self.cases.len()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let style = if self.all_passed() { GOOD } else { BAD };
        let passed = passed(&self.cases);
        let failed = self.cases.len() - passed;
        write!(f, "{style}{passed} passed, {failed} failed{style:#}")
    }
}

fn passed(records: &[Record]) -> usize {
    records.iter().filter(|case| case.verdict.passed()).count()
}
