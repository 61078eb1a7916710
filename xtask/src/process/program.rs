//! A command line that can be run many times.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::process::Command;

use anyhow::{bail, Context, Result};
use serde::{Deserialize, Serialize};

use crate::limits::Limits;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Program {
    pub(crate) executable: OsString,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) limits: Limits,
    /// The folder to run in, if not the user's own.
    pub(crate) dir: Option<OsString>,
    /// Whether each run gets an empty folder instead, and a limit on the files that it writes.
    pub(crate) gets_own_folder: bool,
    /// The size of the file that it finds in that folder, which it did not write.
    pub(crate) given_bytes: u64,
    /// Variables to set or, with `None`, not to inherit.
    pub(crate) environment: Vec<(OsString, Option<OsString>)>,
    /// How many processors it may use, if not all.
    pub(crate) processors: Option<NonZeroUsize>,
}

impl Program {
    pub(crate) fn new(executable: impl Into<OsString>) -> Self {
        Self {
            executable: executable.into(),
            ..Self::default()
        }
    }

    /// Splits a command into words as a shell would, and finds its first word as a shell would.
    pub(crate) fn parse(command: &str) -> Result<Self> {
        let words = split_words(command)?;
        let (name, arguments) = words.split_first().context("the command is empty")?;
        let Ok(executable) = which::which(name) else {
            bail!("cannot run `{name}`: no such program, or it is not executable");
        };
        Ok(Self::new(executable).args(arguments))
    }

    pub(crate) fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub(crate) fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let arguments = arguments.into_iter();
        self.arguments
            .extend(arguments.map(|word| word.as_ref().to_owned()));
        self
    }

    pub(crate) fn in_dir(mut self, dir: impl Into<OsString>) -> Self {
        self.dir = Some(dir.into());
        self
    }

    pub(crate) fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), Some(value.into())));
        self
    }

    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub(crate) fn in_own_folder(mut self) -> Self {
        self.gets_own_folder = true;
        self
    }

    pub(super) fn cannot_run(&self) -> String {
        format!("cannot run {}", self.executable.display())
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        for (name, value) in &self.environment {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        if let Some(dir) = &self.dir {
            command.current_dir(dir);
        }
        command
    }
}

/// Splits as a shell would, expanding nothing.
pub(crate) fn split_words(command: &str) -> Result<Vec<String>> {
    // A backslash separates folders on Windows; it escapes nothing.
    let escaped = command.replace('\\', if cfg!(windows) { r"\\" } else { r"\" });
    shell_words::split(&escaped).with_context(|| format!("cannot split the command `{command}`"))
}
