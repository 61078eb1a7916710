//! `n-queens merge`

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use judge_io::cli::{self, Exit};
use n_queens::Shard;

use crate::journal::{self, Books, Reader};

/// Add up journals, and print the total if they account for all the work
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Journals of one board, in any order; work that is in several counts once
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  n-queens count 18 --shard 1/2 --journal 18-1.journal
  n-queens count 18 --shard 2/2 --journal 18-2.journal
  n-queens merge 18-1.journal 18-2.journal

Exits 1 when work is missing, and 2 when a journal is damaged or disagrees.";

pub(crate) fn run(args: Args, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let (mut books, mut given) = (None, BTreeSet::new());
    for path in &args.journals {
        let shard = enter(&mut books, path);
        given.insert(shard.with_context(|| format!("cannot merge {}", path.display()))?);
    }
    // The finest division names the least work to do.
    let count = given.iter().map(|shard| shard.count()).max();
    let (books, count) = books.zip(count).context("no journal was given")?;

    let mut missing = BTreeMap::<Shard, usize>::new();
    for (_, shard) in books.missing(count) {
        *missing.entry(shard).or_default() += 1;
    }
    if missing.is_empty() {
        writeln!(out, "{}", books.total)?;
        return Ok(Exit::Answered);
    }
    cli::note(format_args!(
        "no total for n = {}: work is missing",
        books.n
    ));
    for (shard, units) in missing {
        let state = if given.contains(&shard) {
            "unfinished"
        } else {
            "no journal"
        };
        cli::note(format_args!(
            "  shard {shard}: {state}, units left: {units}"
        ));
    }
    Ok(Exit::NoAnswer)
}

/// Enters one journal in the books, which the first one opens, and returns its shard.
fn enter(books: &mut Option<Books>, path: &Path) -> anyhow::Result<Shard> {
    let file = journal::open(path, File::options().read(true))?;
    let mut reader = Reader::new(&file)?;
    let header = reader.header;
    books
        .get_or_insert_with(|| Books::new(header.n))
        .enter(path, &mut reader)?;
    Ok(header.shard)
}
