//! The `magic-square` command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use judge_io::cli;

const EXAMPLES: &str = "\
Examples:
  echo 0 12 12  16 10 0  8 8 14 | magic-square       prints the square
  echo 0 1 6  3 0 7  4 9 0 | magic-square --explain  shows the reasoning
  magic-square puzzle.txt                            reads a file

Exit status: 0 with one completion; 1 with none or several, as standard error
then shows; 2 on bad input, bad usage or an I/O failure.";

/// Completes a 3x3 magic square of positive integers (Baekjoon 2045).
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    /// Nine values up to 10^15, 0 for a blank; standard input if absent or -
    file: Option<PathBuf>,

    /// Show how the sum and each blank are found, or the contradiction
    #[arg(long)]
    explain: bool,
}

fn main() -> ExitCode {
    let arguments =
        cli::parse_arguments(Arguments::try_parse_from).unwrap_or_else(|error| error.exit());
    cli::run(|out| magic_square::command::answer(arguments.file.as_deref(), arguments.explain, out))
}
