//! `n-queens list`

use std::io::Write;

use judge_io::cli::Exit;

/// Print every placement, in lexicographic order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The size of the board, up to 32
    n: usize,
    /// Stop after K placements
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    /// Draw each placement, with a blank line between boards
    #[arg(long)]
    board: bool,
}

const EXAMPLES: &str = "\
Examples:
  n-queens list 6
  n-queens list 30 --limit 1 --board";

pub(crate) fn run(args: Args, out: &mut dyn Write) -> anyhow::Result<Exit> {
    // The range comes first, so that no placement past the limit is searched for.
    let numbers = 1..=args.limit.unwrap_or(u64::MAX);
    for (number, placement) in numbers.zip(n_queens::list(args.n)?) {
        match (args.board, number) {
            (false, _) => writeln!(out, "{placement}")?,
            (true, 1) => writeln!(out, "{}", placement.draw())?,
            (true, _) => writeln!(out, "\n{}", placement.draw())?,
        }
        // On a large board, a buffer's worth of placements is a long wait.
        if number.is_power_of_two() {
            out.flush()?;
        }
    }
    Ok(Exit::Answered)
}
