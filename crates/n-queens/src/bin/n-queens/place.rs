//! `n-queens place`

use std::io::Write;

use judge_io::cli::Exit;

/// A drawing takes n² bytes: 100 MB here, and 100 TB at the greatest n.
const LARGEST_DRAWN: usize = 10_000;

/// Print one placement, or -1 where there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The size of the board, up to 10000000
    n: usize,
    /// Draw the placement; for N up to 10000
    #[arg(long)]
    board: bool,
}

const EXAMPLES: &str = "\
Examples:
  n-queens place 8 --board
  n-queens place 1000000 > queens.txt";

pub(crate) fn run(Args { n, board }: Args, out: &mut dyn Write) -> anyhow::Result<Exit> {
    anyhow::ensure!(
        !board || n <= LARGEST_DRAWN,
        "--board draws n up to {LARGEST_DRAWN}, found {n}; leave it out to print the columns"
    );
    match n_queens::place(n)? {
        None => writeln!(out, "-1")?,
        Some(placement) if board => writeln!(out, "{}", placement.draw())?,
        Some(placement) => writeln!(out, "{placement}")?,
    }
    Ok(Exit::Answered)
}
