//! The languages that `--solution` knows, and their toolchains.

use std::path::Path;
use std::{env, fmt};

use anyhow::{bail, Context, Result};

use crate::limits::Allowance;
use crate::process::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Python,
}

impl Language {
    pub(super) fn of(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy();
        Ok(match extension.to_lowercase().as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "py" => Self::Python,
            _ => bail!(
                "cannot tell the language of {}: --solution takes .c, .cpp, .rs, .java and .py \
                 files; run anything else with --cmd",
                file.display()
            ),
        })
    }

    pub(super) fn allowance(self) -> Option<Allowance> {
        let (time_factor, extra_seconds) = match self {
            Self::Java => (2, 1),
            Self::Python => (3, 2),
            Self::C | Self::Cpp | Self::Rust => return None,
        };
        Some(Allowance {
            time_factor,
            extra_seconds,
        })
    }

    /// The compiler or interpreter: the one that its variable names, or else the first installed.
    pub(super) fn find_tool(self) -> Result<Program> {
        let (variable, names): (_, &[_]) = match self {
            Self::C => ("CC", &["gcc", "clang", "cc"]),
            Self::Cpp => ("CXX", &["g++", "clang++", "c++"]),
            Self::Rust => ("RUSTC", &["rustc"]),
            Self::Java => ("JAVAC", &["javac"]),
            // On Windows `python3` is often a stub that opens the app store.
            Self::Python if cfg!(windows) => ("PYTHON", &["pypy3", "py", "python"]),
            Self::Python => ("PYTHON", &["pypy3", "python3", "python"]),
        };
        if let Some(command) = env::var(variable).ok().filter(|value| !value.is_empty()) {
            // A path with spaces, or else a command with flags.
            let tool = which::which(&command).map(Program::new);
            let tool = tool.or_else(|_| Program::parse(&command));
            return tool.with_context(|| format!("{variable} names no {self} toolchain"));
        }
        let found = names.iter().find_map(|name| which::which(name).ok());
        found.map(Program::new).with_context(|| {
            let names = names.join(" or ");
            format!("{self} needs {names} on the PATH; install it, or set {variable}")
        })
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Rust => "Rust",
            Self::Java => "Java",
            Self::Python => "Python",
        })
    }
}
