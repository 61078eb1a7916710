//! The workspace's runner. Its manual is `xtask/README.md`.
//!
//! Each command has a module. None links a solver: they build a problem's binaries and run them,
//! so one broken crate never stops the others.

mod bench;
mod binaries;
mod bundle;
mod check;
mod compare;
mod interrupt;
mod limits;
mod new;
mod process;
mod report;
mod solution;
mod stress;
mod testkit;
mod text;
mod verdict;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  cargo xtask check                                 every solver on its cases
  cargo xtask check yut-nori --solution mine.cpp    your solution on those cases
  cargo xtask stress yut-nori --solution mine.cpp   look for an input that breaks it
  cargo xtask bench n-queens --input 15             our counter beside backtracking
  cargo xtask bundle yut-nori > main.rs             our solver as one file

Exit status: 0 if all passed, 1 on any other verdict, 2 if the run itself is at fault.";

/// Judges, stress-tests and benchmarks solutions to this workspace's problems
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask", version, after_help = EXAMPLES)]
enum Task {
    /// Run a solution on every case, and give a judge's verdicts
    Check(check::Args),
    /// Search generated inputs for one that a solution gets wrong, and shrink it
    Stress(stress::Args),
    /// Time each solver beside its plain baseline, or beside another program
    Bench(bench::Args),
    /// Print a solver as the one source file that a judge takes
    Bundle(bundle::Args),
    /// Add a crate and a case folder for another problem
    New(new::Args),
}

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = process::serve_if_monitor() {
        return status;
    }
    let result = run(Task::parse());
    interrupt::resume();
    result.unwrap_or_else(|error| {
        report::error(&error);
        ExitCode::from(2)
    })
}

fn run(task: Task) -> Result<ExitCode> {
    interrupt::catch()?;
    match task {
        Task::Check(args) => check::run(args),
        Task::Stress(args) => stress::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Bundle(args) => bundle::run(args),
        Task::New(args) => new::run(args),
    }
}
