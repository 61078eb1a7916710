//! Builds a problem's binaries in release mode.
//!
//! Each build names one package and one binary. Cargo keeps the library with and without the
//! `testkit` feature side by side, so neither build replaces or invalidates the other.

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::process::Program;
use crate::workspace::{self, Problem, Workspace};
use crate::{interrupt, report};

/// A program, or the compiler's reasons for refusing it.
pub(crate) type Built = Result<Program, CompileError>;

#[derive(Debug)]
pub(crate) struct CompileError(pub(crate) String);

pub(crate) fn solver(workspace: &Workspace, problem: &Problem) -> Result<Built> {
    build(workspace, problem, &problem.name, &[])
}

pub(crate) fn testkit(workspace: &Workspace, problem: &Problem) -> Result<Built> {
    let binary = format!("{}-testkit", problem.name);
    build(workspace, problem, &binary, &["--features", "testkit"])
}

fn build(workspace: &Workspace, problem: &Problem, binary: &str, flags: &[&str]) -> Result<Built> {
    /// The part of Cargo's `compiler-artifact` message that matters here.
    #[derive(Deserialize)]
    struct Artifact {
        executable: PathBuf,
    }

    let _spinner = report::spinner(format!("building {binary}"));
    let output = workspace::cargo()
        .current_dir(&workspace.root)
        .args(["build", "--release", "--quiet", "--color", "never"])
        .args(["--message-format", "json-render-diagnostics"])
        .args(["--package", &problem.name, "--bin", binary])
        .args(flags)
        // A relative CARGO_TARGET_DIR was meant from the user's folder.
        .arg("--target-dir")
        .arg(&workspace.target_dir)
        .output()
        .context("cannot run cargo")?;
    interrupt::check()?;
    if !output.status.success() {
        let message = String::from_utf8_lossy(&output.stderr);
        return Ok(Err(CompileError(message.into_owned())));
    }
    let mut messages = output.stdout.rsplit(|&byte| byte == b'\n');
    let artifact = messages.find_map(|line| serde_json::from_slice::<Artifact>(line).ok());
    let artifact = artifact.with_context(|| format!("cargo did not say where {binary} is"))?;
    Ok(Ok(Program::new(artifact.executable)))
}

impl CompileError {
    /// For a program that the run cannot do without.
    pub(crate) fn fatal(self, what: &str) -> anyhow::Error {
        anyhow::anyhow!("cannot build {what}\n{}", self.0.trim_end())
    }
}
