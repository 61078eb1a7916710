//! What the command does once its flags are read, for a judge that has the problem built in too.

use std::error::Error;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use judge_io::cli::{self, Exit};

use crate::{explain, solve, Puzzle, Solution};

const PROMPT: &str = "Type three rows of three numbers, with 0 for each blank.";

/// Answers the puzzle in the file, or else on standard input.
pub fn answer(
    file: Option<&Path>,
    explains: bool,
    out: &mut dyn Write,
) -> Result<Exit, Box<dyn Error + Send + Sync>> {
    let mut reader = cli::open(file, PROMPT)?;
    let puzzle = Puzzle::read(&mut reader)?;
    reader.finish()?;
    let solution = solve(&puzzle);
    let unique = matches!(solution, Solution::Unique(_));
    if explains {
        writeln!(out, "{}", explain(&puzzle))?;
    } else if unique {
        writeln!(out, "{solution}")?;
    }
    if unique {
        return Ok(Exit::Answered);
    }
    // Someone reading the explanation at a terminal has just been told.
    let one_screen = io::stdout().is_terminal() && io::stderr().is_terminal();
    if !(explains && one_screen) {
        // `cli::run` flushes again and reports a failure; a closed pipe must not stop us here.
        let _ = out.flush();
        cli::note(solution);
    }
    Ok(Exit::NoAnswer)
}
