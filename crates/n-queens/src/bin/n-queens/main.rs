//! The `n-queens` command: a module for each subcommand.

mod check;
mod complete;
mod list;
mod place;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Places n queens on an n×n board so that none attacks another.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  n-queens list 8 --limit 3
  n-queens place 8 --board
  echo 4 0 1 0 0 | n-queens complete
  echo 2 4 1 3 | n-queens check";

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Place(place::Args),
    Complete(complete::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    judge_io::cli::run(|out| match command {
        Command::List(args) => list::run(args, out),
        Command::Place(args) => place::run(args, out),
        Command::Complete(args) => complete::run(args, out),
        Command::Check(args) => check::run(args, out),
    })
}
