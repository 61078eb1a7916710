//! Diagnoses and counter-examples as `--json` gives them.

use serde::Serialize;
use serde_json::{json, Value};

use super::caveats::Caveats;
use crate::judge::{Failure, Trial};
use crate::language::CompileError;
use crate::problem::testkit::Diagnosis;
use crate::verdict::Verdict;

/// What `stress` found.
#[derive(Default, Serialize)]
pub(crate) struct Finding {
    pub(crate) counterexample: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) diagnoses: Vec<Value>,
    #[serde(flatten)]
    pub(crate) caveats: Caveats,
}

pub(crate) fn diagnoses(problem: &str, all: &[Diagnosis]) -> Vec<Value> {
    let text = |it: &Diagnosis| format!("{}\n{}", it.sentence, it.mend);
    let one = |it: &Diagnosis| json!({"problem": problem, "mistake": it.mistake, "text": text(it)});
    all.iter().map(one).collect()
}

pub(crate) fn failure(Failure { trial, .. }: &Failure<'_>) -> Value {
    let actual = &trial.run.stdout[..trial.run.stdout.len().min(Trial::KEPT_OUTPUT)];
    let expected = trial.expected.as_deref().unwrap_or_default();
    counterexample([&trial.input, expected, actual], trial.verdict)
}

/// Not `null`, which a script would take for a pass.
pub(crate) fn compile_error(error: &CompileError) -> Finding {
    let texts = [b"", b"", error.0.as_bytes()];
    Finding {
        counterexample: Some(counterexample(texts, Verdict::CompileError)),
        ..Finding::default()
    }
}

fn counterexample(texts: [&[u8]; 3], verdict: Verdict) -> Value {
    let [input, expected, actual] = texts.map(String::from_utf8_lossy);
    json!({"input": input, "expected": expected, "actual": actual, "verdict": verdict})
}
