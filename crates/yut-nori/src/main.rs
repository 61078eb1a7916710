//! The `yut-nori` command.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use judge_io::cli;
use yut_nori::command::Options;
use yut_nori::{Game, Rule};

const EXAMPLES: &str = "\
Examples:
  echo 1 2 3 4 1 2 3 4 1 2 | yut-nori               prints 190
  echo 5 5 5 5 5 5 5 1 1 1 | yut-nori --allow-pass  prints 178, not 138
  echo 5 4 3 | yut-nori --turns 3 --explain         shows a best play
  yut-nori --batch games.txt                        prints a score a line

Exit status: 0 with an answer; 2 on bad input, bad usage or an I/O failure.";

/// Prints the best score in dice yut-nori (Baekjoon 17825) for throws of 1 to 5.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Arguments {
    /// The throws; standard input if absent or -
    file: Option<PathBuf>,

    /// Draw the board and list a best play
    #[arg(long)]
    explain: bool,

    /// The number of throws in a game, up to 100
    #[arg(long, value_name = "K", default_value_t = Game::JUDGE_TURNS as u8)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    turns: u8,

    /// Let a finished piece be chosen, which passes the throw
    #[arg(long)]
    allow_pass: bool,

    /// Answer a game a line, stopping at the first bad line
    #[arg(long)]
    batch: bool,
}

fn main() -> ExitCode {
    let arguments =
        cli::parse_arguments(Arguments::try_parse_from).unwrap_or_else(|error| error.exit());
    let options = Options {
        explain: arguments.explain,
        turns: arguments.turns.into(),
        rule: match arguments.allow_pass {
            true => Rule::AllowPass,
            false => Rule::Strict,
        },
        batch: arguments.batch,
    };
    cli::run(|out| options.answer(arguments.file.as_deref(), out))
}
