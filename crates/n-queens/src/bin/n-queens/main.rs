//! The `n-queens` command: a module for each subcommand.

// The command line needs Rust 1.89; only the library keeps to the older compiler.
#![allow(clippy::incompatible_msrv)]

mod audit;
mod bar;
mod check;
mod complete;
mod count;
mod estimate;
mod journal;
mod list;
mod memory;
mod merge;
mod message;
mod options;
mod place;
mod total;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use judge_io::cli::{self, Exit};

/// Counts the ways to place n queens on an n×n board so that none attacks another.
///
/// With no command, it reads n, from 0 to 30, on standard input and prints the count.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Draw the first placement and show the search row by row, for n up to 14
    #[arg(long)]
    explain: bool,
}

const EXAMPLES: &str = "\
Examples:
  echo 8 | n-queens
  echo 8 | n-queens --explain
  n-queens count 18
  n-queens estimate 24
  n-queens count 22 --journal 22.journal
  n-queens audit 22.journal
  n-queens list 8 --limit 3
  n-queens place 8 --board
  echo 4 0 1 0 0 | n-queens complete
  echo 2 4 1 3 | n-queens check";

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    Estimate(estimate::Args),
    Merge(merge::Args),
    Audit(audit::Args),
    List(list::Args),
    Place(place::Args),
    Complete(complete::Args),
    Check(check::Args),
}

fn main() -> ExitCode {
    let arguments = cli::parse_arguments(Cli::try_parse_from).unwrap_or_else(|error| error.exit());
    let print_count = |n, out: &mut dyn Write| Ok(count::run(count::Args::of_size(n), out)?);
    cli::run(|out| match arguments.command {
        Some(command) => Ok(run(command, out)?),
        None => n_queens::command::answer(arguments.explain, out, print_count),
    })
}

fn run(command: Command, out: &mut dyn Write) -> anyhow::Result<Exit> {
    match command {
        Command::Count(args) => count::run(args, out),
        Command::Estimate(args) => estimate::run(args, out),
        Command::Merge(args) => merge::run(args, out),
        Command::Audit(args) => audit::run(args),
        Command::List(args) => list::run(args, out),
        Command::Place(args) => place::run(args, out),
        Command::Complete(args) => complete::run(args, out),
        Command::Check(args) => check::run(args),
    }
}
