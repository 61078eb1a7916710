//! What a program printed, and what a test expects of that.

use std::process::Command;

use serde_json::Value;

use super::running::Running;

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        let (status, stdout, stderr) = Running::start(command).finish();
        let code = status.code();
        Self {
            code,
            stdout,
            stderr,
        }
    }

    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// One field of every case.
    pub(crate) fn column(&self, field: &str) -> Vec<Value> {
        let json = self.json();
        let cases = json["cases"].as_array().unwrap();
        cases.iter().map(|case| case[field].clone()).collect()
    }

    /// A number from the first case.
    pub(crate) fn figure(&self, field: &str) -> f64 {
        self.column(field)[0].as_f64().unwrap()
    }

    #[track_caller]
    pub(crate) fn gives(&self, verdicts: &[&str]) -> &Self {
        assert_eq!(self.column("verdict"), verdicts, "{self:#?}");
        self.exits(i32::from(verdicts.iter().any(|&verdict| verdict != "AC")))
    }

    #[track_caller]
    pub(crate) fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn says(&self, text: &str) -> &Self {
        let Self { stdout, stderr, .. } = self;
        let said = stdout.contains(text) || stderr.contains(text);
        assert!(said, "no {text:?} in:\n{stdout}{stderr}");
        self
    }

    #[track_caller]
    pub(crate) fn omits(&self, text: &str) -> &Self {
        let Self { stdout, stderr, .. } = self;
        let said = stdout.contains(text) || stderr.contains(text);
        assert!(!said, "{text:?} in:\n{stdout}{stderr}");
        self
    }

    /// Its standard output, if it succeeded.
    #[track_caller]
    pub(crate) fn output(&self) -> String {
        self.exits(0).stdout.clone()
    }

    /// The run itself was at fault: a message, exit status 2, and no result.
    #[track_caller]
    pub(crate) fn refuses(&self, text: &str) {
        assert_eq!(self.exits(2).says(text).stdout, "");
    }
}
