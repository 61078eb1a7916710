//! An input on which a solution fails, and the ways to show it.

use serde::Serialize;

use crate::binaries::CompileError;
use crate::limits::{Limits, MB};
use crate::process::Outcome;
use crate::report::Failure;
use crate::verdict::Verdict;

/// The most of a solution's output that goes into JSON.
const JSON_OUTPUT_LIMIT: usize = MB as usize;

pub(super) struct Counterexample {
    pub(super) input: String,
    pub(super) expected: Vec<u8>,
    pub(super) outcome: Outcome,
    pub(super) verdict: Verdict,
}

/// What `--json` prints.
#[derive(Default, Serialize)]
pub(super) struct Json {
    counterexample: Option<Fields>,
}

#[derive(Serialize)]
struct Fields {
    input: String,
    expected: String,
    actual: String,
    verdict: Verdict,
}

impl Counterexample {
    pub(super) fn describe(&self, problem: &str, limits: Limits) -> String {
        let failure = Failure {
            verdict: self.verdict,
            input: self.input.as_bytes(),
            expected: &self.expected,
            outcome: &self.outcome,
            limits,
        };
        let (headline, details) = failure.describe(problem);
        headline + &details
    }

    /// A command line that shows the solver's reasoning on this input.
    pub(super) fn explain_command(&self, problem: &str) -> String {
        // Solvers take values on any lines, and a bare `echo` works in every shell.
        let feed = match self.input.split_whitespace().collect::<Vec<_>>().join(" ") {
            line if line
                .bytes()
                .all(|byte| byte == b' ' || byte.is_ascii_digit()) =>
            {
                format!("echo {line}")
            }
            _ => format!("printf %s {}", shell_words::quote(&self.input)),
        };
        format!("{feed} | cargo run -qr -p {problem} -- --explain")
    }
}

impl Json {
    pub(super) fn of(found: &Counterexample) -> Self {
        let stdout = &found.outcome.stdout;
        let actual = &stdout[..stdout.len().min(JSON_OUTPUT_LIMIT)];
        let counterexample = Some(Fields {
            input: found.input.clone(),
            expected: String::from_utf8_lossy(&found.expected).into_owned(),
            actual: String::from_utf8_lossy(actual).into_owned(),
            verdict: found.verdict,
        });
        Self { counterexample }
    }

    /// Not `null`, which a script would take for a pass.
    pub(super) fn of_compile_error(error: &CompileError) -> Self {
        let counterexample = Some(Fields {
            input: String::new(),
            expected: String::new(),
            actual: error.0.clone(),
            verdict: Verdict::CompileError,
        });
        Self { counterexample }
    }
}
