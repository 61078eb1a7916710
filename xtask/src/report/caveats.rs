//! What a verdict does not cover: files that were left out, and inputs that had no answer.

use std::collections::BTreeMap;

use serde::Serialize;

use super::style::names;
use crate::cases::{Cases, Omission};
use crate::judge::CaseResult;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Caveats {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_out: Vec<LeftOut>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    no_answer: Vec<String>,
}

#[derive(Clone, Serialize)]
struct LeftOut {
    path: String,
    reason: Omission,
}

impl Caveats {
    pub(crate) fn of<T>(cases: &Cases, results: &[CaseResult<'_, T>]) -> Self {
        let left_out = cases.left_out.iter().map(|(path, reason)| LeftOut {
            path: path.strip_prefix(".").unwrap_or(path).display().to_string(),
            reason: *reason,
        });
        let unanswered = results.iter().filter(|result| !result.has_answer);
        Self {
            left_out: left_out.collect(),
            no_answer: unanswered.map(|result| result.case.title()).collect(),
        }
    }

    pub(crate) fn append(&mut self, mut more: Self) {
        self.left_out.append(&mut more.left_out);
        self.no_answer.append(&mut more.no_answer);
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let mut by_reason: BTreeMap<Omission, Vec<String>> = BTreeMap::new();
        for LeftOut { path, reason } in &self.left_out {
            by_reason.entry(*reason).or_default().push(path.clone());
        }
        let line =
            |(Omission(why), paths): (_, Vec<_>)| format!("left out ({why}): {}", names(&paths));
        let mut lines = Vec::from_iter(by_reason.into_iter().map(line));
        if !self.no_answer.is_empty() {
            let inputs = names(&self.no_answer);
            lines.push(format!("no answer to compare with: {inputs}"));
        }
        lines
    }
}
