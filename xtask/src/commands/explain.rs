//! `explain`: the solver's `--explain`, wherever the solver is.

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Context, Result};

use crate::problem::Problem;
use crate::report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The problem, by name or by Baekjoon number
    problem: String,

    /// The input [default: standard input]
    input_file: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let problem = Problem::named(&args.problem)?;
    let explains = problem.declaration()?.explain;
    ensure!(explains, "{} does not declare `explain`", problem.name);
    let file = args.input_file.filter(|path| path.as_os_str() != "-");
    let open = |path: &PathBuf| {
        File::open(path).with_context(|| format!("cannot read {}", path.display()))
    };
    let input = file.as_ref().map(open).transpose()?;
    let solver = problem.solver(false).context("cannot build our solver")?;
    report::clear_spinner();
    let mut command = solver.arg("--explain").command();
    if let Some(input) = input {
        command.stdin(input);
    }
    let status = command.status().context("cannot run our solver")?;
    Ok(ExitCode::from(
        status.code().map_or(2, |code| code.clamp(0, 2) as u8),
    ))
}
