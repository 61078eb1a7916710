//! The `n-queens` command: a module for each subcommand.

// The command line needs Rust 1.89; only the library keeps to the older compiler.
#![allow(clippy::incompatible_msrv)]

mod check;
mod complete;
mod count;
mod journal;
mod list;
mod memory;
mod merge;
mod place;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Counts the ways to place n queens on an n×n board so that none attacks another.
///
/// With no command, it reads n, from 0 to 28, on standard input and prints the count.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  echo 8 | n-queens
  n-queens count 18
  n-queens count 22 --journal 22.journal
  n-queens list 8 --limit 3
  n-queens place 8 --board
  echo 4 0 1 0 0 | n-queens complete
  echo 2 4 1 3 | n-queens check";

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    Merge(merge::Args),
    List(list::Args),
    Place(place::Args),
    Complete(complete::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    judge_io::cli::run(|out| match command {
        None => count::run(count::Args::from_judge()?, out),
        Some(Command::Count(args)) => count::run(args, out),
        Some(Command::Merge(args)) => merge::run(args, out),
        Some(Command::List(args)) => list::run(args, out),
        Some(Command::Place(args)) => place::run(args, out),
        Some(Command::Complete(args)) => complete::run(args, out),
        Some(Command::Check(args)) => check::run(args, out),
    })
}
