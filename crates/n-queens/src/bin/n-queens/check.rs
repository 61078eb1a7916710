//! `n-queens check`

use std::io::Write;
use std::path::PathBuf;

use judge_io::cli::{self, Exit};
use n_queens::Placement;

/// Check placements, and name two queens that attack each other
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    /// One placement a line; standard input if left out or `-`
    file: Option<PathBuf>,
}

const DETAILS: &str = "\
Prints a verdict for each line, and exits 1 if any placement is invalid.

Examples:
  echo 1 3 4 2 | n-queens check
  n-queens list 6 | n-queens check";

const PROMPT: &str = "Type a placement a line, as columns counted from 1: 2 4 1 3";

pub(crate) fn run(args: Args, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let mut reader = cli::open(args.file.as_deref(), PROMPT)?;
    // Silence from a program that failed further up a pipe must not read as a pass.
    if reader.peek()?.is_none() {
        let message = "expected a placement, found the end of the input";
        return Err(judge_io::Error::invalid(reader.position(), message).into());
    }
    let mut exit = Exit::Answered;
    while let Some(mut line) = reader.next_record()? {
        match n_queens::check(&Placement::read(&mut line)?) {
            Ok(()) => writeln!(out, "valid")?,
            Err(attack) => {
                writeln!(out, "invalid: {attack}")?;
                exit = Exit::NoAnswer;
            }
        }
        // Whoever gave this line may be waiting for its verdict.
        out.flush()?;
    }
    Ok(exit)
}
