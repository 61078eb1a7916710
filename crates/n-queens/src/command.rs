//! What the command does with no subcommand, for a judge that has the problem built in too.

use std::io::Write;

use judge_io::cli::{self, Exit};

use crate::{Counter, Error};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Answers the n on standard input. `print_count` is for a board whose search is not shown.
pub fn answer(
    explains: bool,
    out: &mut dyn Write,
    print_count: impl FnOnce(usize, &mut dyn Write) -> Result<Exit>,
) -> Result<Exit> {
    let largest = Counter::MAX_SIZE;
    let prompt = format!("Type n, the size of the board, from 0 to {largest}.");
    let mut reader = cli::open(None, &prompt)?;
    let n = reader.value("n", 0..=largest)?;
    reader.finish()?;
    if !explains {
        return print_count(n, out);
    }
    let explanation = crate::explain(n);
    if let Err(Error::TooLarge { greatest, .. }) = explanation {
        writeln!(
            out,
            "The search is shown only up to n = {greatest}: showing it means visiting every\n\
             partial placement, which the counter never does. The number of placements is:"
        )?;
        out.flush()?;
        return print_count(n, out);
    }
    writeln!(out, "{}", explanation?)?;
    Ok(Exit::Answered)
}
