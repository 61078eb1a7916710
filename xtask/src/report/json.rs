//! Diagnoses and counter-examples as `--json` gives them.

use serde::Serialize;

use super::caveats::Caveats;
use crate::judge::{Failure, Trial};
use crate::language::CompileError;
use crate::reasons::Reasons;
use crate::verdict::Verdict;

#[derive(Serialize)]
pub(crate) struct Diagnosis {
    problem: String,
    mistake: String,
    text: String,
}

/// What `stress` found.
#[derive(Default, Serialize)]
pub(crate) struct Finding {
    counterexample: Option<Counterexample>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    diagnoses: Vec<Diagnosis>,
    #[serde(flatten)]
    caveats: Caveats,
}

#[derive(Serialize)]
struct Counterexample {
    input: String,
    expected: String,
    actual: String,
    verdict: Verdict,
}

pub(crate) fn diagnoses(problem: &str, reasons: &Reasons) -> Vec<Diagnosis> {
    let all = reasons.diagnoses.iter().map(|found| Diagnosis {
        problem: problem.to_owned(),
        mistake: found.mistake.clone(),
        text: format!("{}\n{}", found.sentence, found.mend),
    });
    all.collect()
}

impl Finding {
    pub(crate) fn of(
        problem: &str,
        failure: Option<&Failure<'_>>,
        reasons: &Reasons,
        caveats: &Caveats,
    ) -> Self {
        let counterexample = failure.map(|Failure { trial, .. }| {
            let stdout = &trial.run.stdout;
            let actual = &stdout[..stdout.len().min(Trial::KEPT_OUTPUT)];
            let expected = trial.expected.as_deref().unwrap_or_default();
            Counterexample::new([&trial.input, expected, actual], trial.verdict)
        });
        Self {
            counterexample,
            diagnoses: diagnoses(problem, reasons),
            caveats: caveats.clone(),
        }
    }

    /// Not `null`, which a script would take for a pass.
    pub(crate) fn of_compile_error(error: &CompileError) -> Self {
        let texts = [b"", b"", error.0.as_bytes()];
        Self {
            counterexample: Some(Counterexample::new(texts, Verdict::CompileError)),
            ..Self::default()
        }
    }
}

impl Counterexample {
    fn new(texts: [&[u8]; 3], verdict: Verdict) -> Self {
        let [input, expected, actual] = texts.map(|text| String::from_utf8_lossy(text).into());
        Self {
            input,
            expected,
            actual,
            verdict,
        }
    }
}
