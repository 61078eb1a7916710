//! `n-queens count`, and the judge mode.

use std::io::Write;
use std::path::PathBuf;

use judge_io::cli::{self, Exit};
use n_queens::{Shard, Work};

use crate::journal::{Header, Journal};
use crate::options::Options;
use crate::{memory, total, watch};

/// Print the number of placements
#[derive(clap::Args, Default)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The size of the board, from 0 to 30
    n: usize,
    #[command(flatten)]
    options: Options,
    /// Count placements that are rotations or reflections of each other once
    #[arg(long)]
    distinct: bool,
    /// Record finished work in FILE; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Do only share I of K, counting from 1, and print nothing; `merge` adds the journals up
    #[arg(
        long,
        value_name = "I/K",
        requires = "journal",
        conflicts_with = "distinct"
    )]
    shard: Option<Shard>,
}

const EXAMPLES: &str = "\
Examples:
  n-queens count 16
  n-queens count 16 --distinct --threads 1 --kernel portable
  n-queens count 22 --journal 22.journal
  n-queens count 24 --shard 3/16 --journal 24-3.journal";

impl Args {
    pub(crate) fn of_size(n: usize) -> Self {
        Self {
            n,
            ..Self::default()
        }
    }
}

pub(crate) fn run(args: Args, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let (n, counter) = (args.n, args.options.counter()?);
    let mut work = match args.shard {
        Some(shard) => shard.work(n)?,
        None => Work::new(n)?,
    };
    memory::check(&counter, &work)?;

    let header = Header {
        n,
        shard: args.shard.unwrap_or(Shard::WHOLE),
    };
    let opened = args
        .journal
        .map(|path| Journal::resume(path, header, &mut work));
    let (journal, earlier) = opened.transpose()?.unzip();
    let counted = watch::count(&counter, &work, journal)?;
    let total = counted.saturating_add(earlier.unwrap_or(0));

    if let Some(shard) = args.shard {
        cli::note(format_args!(
            "shard {shard} of n = {n} is complete; `n-queens merge` gives the total once all are"
        ));
        return Ok(Exit::Answered);
    }
    if args.distinct || earlier.is_some() || n >= total::SMALLEST_WITH_CHEAP_SYMMETRY {
        let distinct = total::check(n, total)?;
        writeln!(out, "{}", if args.distinct { distinct } else { total })?;
    } else {
        total::check_quickly(n, total)?;
        writeln!(out, "{total}")?;
    }
    Ok(Exit::Answered)
}
