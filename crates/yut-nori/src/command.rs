//! What the command does once its flags are read, for a judge that has the problem built in too.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use judge_io::cli::{self, Exit};
use judge_io::Reader;

use crate::{explain, solve, Game, Rule};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// The command's flags.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub explain: bool,
    pub turns: usize,
    pub rule: Rule,
    pub batch: bool,
}

impl Options {
    /// `--explain` alone.
    pub const EXPLAIN: Self = Self {
        explain: true,
        turns: Game::JUDGE_TURNS,
        rule: Rule::Strict,
        batch: false,
    };

    /// Answers the games in the file, or else on standard input.
    pub fn answer(self, file: Option<&Path>, out: &mut dyn Write) -> Result<Exit> {
        let mut reader = cli::open(file, &self.prompt())?;
        if !self.batch {
            self.answer_one(reader, out)?;
            return Ok(Exit::Answered);
        }
        while let Some(record) = reader.next_record()? {
            self.answer_one(record, out)?;
            if self.explain {
                writeln!(out)?;
            }
            // Whoever feeds a pipe or a terminal may be waiting for the answer.
            if !reader.has_record_ready() {
                out.flush()?;
            }
        }
        Ok(Exit::Answered)
    }

    fn answer_one(self, mut reader: Reader<'_>, out: &mut dyn Write) -> Result<()> {
        let game = Game::read_turns(&mut reader, self.turns)?;
        reader.finish()?;
        if self.explain {
            let colour = cli::stdout_has_colour();
            writeln!(out, "{}", explain(&game, self.rule).with_colour(colour))?;
        } else {
            writeln!(out, "{}", solve(&game, self.rule))?;
        }
        Ok(())
    }

    fn prompt(self) -> String {
        let throws = match self.turns {
            1 => "one throw from 1 to 5".to_owned(),
            turns => format!("{turns} throws from 1 to 5, separated by spaces"),
        };
        if self.batch {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            format!("Type a game a line: {throws}. {end} ends.")
        } else {
            format!("Type {throws}.")
        }
    }
}
