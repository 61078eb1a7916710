//! Puts a mistake into a lesson's solution, and judges it.

use std::fs;

use serde_json::Value;

use crate::harness::solvers::root;
use crate::harness::Session;

/// Two lines of the solution to yut-nori.
pub(crate) const FINISHED: &str = "if from == GOAL {";
pub(crate) const BLOCKED: &str = "if to != GOAL && pieces.contains(&to) {";

/// A lesson's solution with some of its text replaced, and what `check` made of it.
pub(crate) struct Checked {
    names: Vec<String>,
    report: String,
}

pub(crate) fn edited(problem: &str, edits: &[(&str, &str)]) -> Checked {
    let textbook = root().join(format!("crates/{problem}/examples/textbook.rs"));
    let mut source = fs::read_to_string(textbook).unwrap();
    for (old, new) in edits {
        assert_eq!(source.matches(old).count(), 1, "{old}");
        source = source.replace(old, new);
    }
    let session = Session::elsewhere();
    session.write("main.rs", source);
    let run = session.run(&["check", problem, "main.rs", "--json"]);
    let (json, report) = (run.json(), run.stderr);
    let mut cases = json["cases"].as_array().unwrap().iter();
    assert!(cases.any(|case| case["verdict"] == "WA"), "{report}");
    // A slow run also tells its progress.
    let lines = report.lines().filter(|line| !line.starts_with("case "));
    assert!(lines.count() < 40, "{report}");
    let names = names(&json);
    Checked { names, report }
}

impl Checked {
    #[track_caller]
    pub(crate) fn names(self, names: &[&str]) -> Self {
        assert_eq!(self.names, names, "{}", self.report);
        self
    }

    /// Wherever the lines happen to break.
    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.on_one_line().contains(text), "{}", self.report);
        self
    }

    #[track_caller]
    pub(crate) fn omits(self, text: &str) -> Self {
        assert!(!self.on_one_line().contains(text), "{}", self.report);
        self
    }

    fn on_one_line(&self) -> String {
        Vec::from_iter(self.report.split_whitespace()).join(" ")
    }
}

pub(crate) fn names(json: &Value) -> Vec<String> {
    let diagnoses = json["diagnoses"].as_array().into_iter().flatten();
    let name = |diagnosis: &Value| diagnosis["mistake"].as_str().unwrap().to_owned();
    diagnoses.map(name).collect()
}
