//! `n-queens audit`

mod recount;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use judge_io::cli::Exit;
use n_queens::{Shard, Unit};

use crate::bar::{about, Bar};
use crate::journal::{Entry, Records};
use crate::message::{note, report};
use recount::{Method, Recount};

/// Count the journals' units again by other code, and compare the sums
#[derive(clap::Args)]
#[command(after_help = DETAILS)]
pub(crate) struct Args {
    /// Journals of one board, finished or not; they are only read
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
    /// Recount K units, drawn at random [default: as many as fit in about ten seconds, and at least 8]
    #[arg(long, value_name = "K")]
    units: Option<NonZeroUsize>,
    /// Recount every recorded unit
    #[arg(long, conflicts_with_all = ["units", "seed"])]
    all: bool,
    /// Repeat the draw of the run that showed this seed, given the same number of units [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Use at most T threads [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    /// Recount by the counter's other method and kernel: faster for many units, but less independent
    #[arg(long)]
    second_opinion: bool,
}

const DETAILS: &str = "\
Examples:
  n-queens audit 22.journal
  n-queens audit 24-*.journal --units 300

Exits 1 when a record is wrong, and 2 when a journal cannot be read.";

/// For a longer recount by the plain method, the second opinion is suggested.
const HOUR: f64 = 3600.0;
const DEFAULT_SECONDS: f64 = 10.0;
const LEAST_DEFAULT_DRAW: usize = 8;

pub(crate) fn run(args: Args) -> anyhow::Result<Exit> {
    let records = Records::read(&args.journals, "audit")?;
    let recorded: Vec<&[Entry]> = records.by_unit().collect();
    let Some(n) = records.size().filter(|_| !recorded.is_empty()) else {
        report("Nothing was checked: the journals record no unit.")?;
        return Ok(Exit::Answered);
    };

    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let drawn = match args.units {
        _ if args.all => usize::MAX,
        Some(units) => units.get(),
        None => default_draw(n, &recorded, args.threads),
    };
    let drawn = drawn.min(recorded.len());
    let sample = choose(&recorded, drawn, seed);
    let mut recount = Recount::new(n, &sample, args.threads);
    if args.second_opinion {
        recount.method = Method::SecondOpinion;
    }
    let scope = format!(
        "{} of {} recorded units of n = {n}",
        sample.len(),
        recorded.len()
    );
    let (method, seconds) = (recount.method, recount.seconds());
    let seed = if drawn < recorded.len() {
        format!(" (seed {seed})")
    } else {
        String::new()
    };
    note(format_args!(
        "recounting {scope}{seed} by {method}; it will take {}",
        about(seconds)
    ));
    if method == Method::Plain && seconds > HOUR {
        note("`--second-opinion` is faster for many units");
    }

    let (mut bar, mut wrong) = (Bar::start(), 0);
    recount.run(|sums, fraction| {
        for &(unit, sum) in sums {
            let entries = recorded[recorded.partition_point(|entries| entries[0].unit < unit)];
            for entry in entries.iter().filter(|entry| entry.sum != sum) {
                bar.clear();
                report_wrong(&records, entry, sum)?;
                wrong += 1;
            }
        }
        bar.show(fraction);
        Ok(())
    })?;
    bar.clear();

    let verdict = if wrong == 0 {
        "all agree".to_owned()
    } else {
        format!("wrong records: {wrong}")
    };
    report(format_args!("Recounted {scope} by {method}: {verdict}."))?;
    report_limits(wrong == 0, drawn, recorded.len(), method)?;
    Ok(if wrong == 0 {
        Exit::Answered
    } else {
        Exit::NoAnswer
    })
}

/// It goes by the estimate and not by the clock, so that a seed repeats a run.
fn default_draw(n: usize, recorded: &[&[Entry]], threads: Option<NonZeroUsize>) -> usize {
    let all: Vec<Unit> = recorded.iter().map(|entries| entries[0].unit).collect();
    let share = DEFAULT_SECONDS / Recount::new(n, &all, threads).seconds();
    ((all.len() as f64 * share) as usize).max(LEAST_DEFAULT_DRAW)
}

/// `drawn` units at random, and every unit whose records disagree, in order.
fn choose(recorded: &[&[Entry]], drawn: usize, seed: u64) -> Vec<Unit> {
    let mut sample = fastrand::Rng::with_seed(seed).choose_multiple(recorded, drawn);
    let is_disputed = |entries: &&&[Entry]| entries.iter().any(|entry| entry.sum != entries[0].sum);
    sample.extend(recorded.iter().filter(is_disputed));
    let mut units: Vec<Unit> = sample.iter().map(|entries| entries[0].unit).collect();
    units.sort_unstable();
    units.dedup();
    units
}

fn report_wrong(records: &Records, entry: &Entry, sum: u128) -> anyhow::Result<()> {
    let (place, header) = (records.place(entry), records.journal(entry).1);
    report(format_args!(
        "wrong: {place} has {}, and the recount gives {sum}",
        entry.sum
    ))?;
    let shard = match header.shard {
        Shard::WHOLE => String::new(),
        shard => format!(" --shard {shard}"),
    };
    report(format_args!(
        "  To have it redone, delete that record (it starts with {}), and run \
         `n-queens count {}{shard} --journal` on that file.",
        header.name(entry.unit.white_rows()),
        header.n
    ))
}

/// Says what the audit does and does not show.
fn report_limits(
    agreed: bool,
    drawn: usize,
    recorded: usize,
    method: Method,
) -> anyhow::Result<()> {
    if drawn < recorded && agreed {
        // The share s of wrong units at which (1 − s)^drawn, the chance to miss them all, is 5%.
        let percent = 100.0 * (1.0 - 0.05_f64.powf(1.0 / drawn as f64));
        report(format_args!(
            "A fault in {:.1}% of the units or more would have shown, 19 times in 20. \
             A rarer one may not have; `--units` draws more.",
            (percent * 10.0).ceil() / 10.0
        ))?;
    } else if drawn < recorded {
        report("Others may be wrong too: `--all` checks every record of the journals given.")?;
    }
    if method == Method::SecondOpinion {
        report(
            "That shares code with the count, so it shows a faulty machine, but not every bug.",
        )?;
    }
    report("An audit does not show that every unit is recorded; `n-queens merge` does.")
}
