//! Running the `n-queens` command.

// Each test file uses its own share of these.
#![allow(dead_code)]

use std::fs;
use std::io::{Seek, Write};
use std::process::Command;

use tempfile::TempDir;

/// The exit code, standard output and standard error.
pub(crate) type Outcome = (i32, String, String);

/// A scratch folder to run in.
pub(crate) struct Folder(pub(crate) TempDir);

pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_n-queens"));
    command.args(arguments.split_whitespace());
    command
}

pub(crate) fn run(arguments: &str, input: &str) -> Outcome {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    file.rewind().unwrap();
    outcome(command(arguments).stdin(file))
}

pub(crate) fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        outcome(command(arguments).current_dir(&self.0))
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub(crate) fn answer(&self, arguments: &str) -> String {
        let (code, out, errors) = self.run(arguments);
        assert_eq!(code, 0, "{arguments}: {errors}");
        out
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

/// Checks that a run printed no answer, and ended with `code` and a message that has `reason`.
#[track_caller]
pub(crate) fn assert_refused((found, out, errors): Outcome, code: i32, reason: &str) {
    assert_eq!((found, out.as_str()), (code, ""), "{errors}");
    assert!(errors.contains(reason), "no {reason:?} in: {errors}");
}
