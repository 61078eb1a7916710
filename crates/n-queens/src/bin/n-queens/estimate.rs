//! `n-queens estimate`

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Instant;

use indicatif::{HumanBytes, HumanCount};
use judge_io::cli::Exit;
use n_queens::estimate::Survey;
use n_queens::{Kernel, Work};

use crate::bar::about;
use crate::memory;
use crate::message::note;
use crate::options::Options;

/// Sample a count, and estimate its time, its memory and its result
#[derive(clap::Args)]
#[command(after_help = DETAILS, allow_negative_numbers = true)]
pub(crate) struct Args {
    /// The size of the board, from 0 to 30
    n: usize,
    /// How long to sample. The largest boards need longer, and small ones less
    #[arg(long, value_name = "T", default_value_t = 10.0, value_parser = seconds)]
    seconds: f64,
    #[command(flatten)]
    options: Options,
    /// Draw the same work as the run that showed this seed, as far as the time allows [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Print one JSON object: n, core_seconds, peak_bytes, placements and placements_error
    #[arg(long)]
    json: bool,
}

const DETAILS: &str = "\
Examples:
  n-queens estimate 24
  n-queens estimate 28 --threads 16 --seconds 300 --json

The duration and memory are for the threads asked for, even with fewer cores here.";

/// The share of the sample's time that goes to the number of placements.
const FOR_PLACEMENTS: f64 = 0.3;
/// What the program needs beside the counter.
const PROGRAM_BYTES: u64 = 8 << 20;

pub(crate) fn run(args: Args, out: &mut dyn Write) -> anyhow::Result<Exit> {
    let (n, counter) = (args.n, args.options.counter()?);
    let work = Work::new(n)?;
    memory::check(&counter, &work)?;
    let survey = Survey::new(&counter, &work)?;
    // A sample need not take longer than the whole count.
    let allowed = args.seconds.min(survey.guessed_seconds());
    let least = survey.least_seconds() + FOR_PLACEMENTS * allowed;
    if least > args.seconds.max(1.0) {
        note(format_args!(
            "the smallest useful sample of n = {n} takes {}",
            about(least)
        ));
    }
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let start = Instant::now();
    let elapsed = || start.elapsed().as_secs_f64();
    let (placements, error) =
        survey.placements(seed, &|_| elapsed() >= FOR_PLACEMENTS * allowed)?;
    let seconds = survey.core_seconds(seed, allowed - elapsed())?;

    // Rounding to three digits moves it too.
    let error = error.hypot(last_digit(placements, 3) / 2.0);
    let threads = args
        .options
        .threads
        .map_or(survey.threads(), NonZeroUsize::get);
    let bytes = survey.bytes(threads).saturating_add(PROGRAM_BYTES);
    if args.json {
        writeln!(
            out,
            "{{\"n\":{n},\"core_seconds\":{seconds:.2e},\"peak_bytes\":{bytes},\
             \"placements\":{placements:.2e},\"placements_error\":{error:.1e}}}"
        )?;
        return Ok(Exit::Answered);
    }
    let kernel = args.options.kernel().unwrap_or_else(Kernel::best);
    let with = format!(
        "with {threads} thread{}",
        if threads == 1 { "" } else { "s" }
    );
    writeln!(
        out,
        "Estimates for n = {n}, from a sample of {:.1} s on the {kernel} kernel (seed {seed}):\n\
         time        {} core-hours on this machine, or {} {with}\n\
         memory      up to {} {with}\n\
         placements  about {placements:.2e}, with a standard error of {error:.1e}",
        elapsed(),
        two_digits(seconds / 3600.0),
        about(seconds / threads as f64),
        HumanBytes(bytes),
    )?;
    Ok(Exit::Answered)
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds > 0.0);
    seconds.ok_or("expected a number of seconds above 0")
}

/// What the last of so many leading `digits` of a number is worth.
fn last_digit(number: f64, digits: i32) -> f64 {
    10_f64.powf(number.log10().floor() + f64::from(1 - digits))
}

fn two_digits(number: f64) -> String {
    let unit = last_digit(number, 2);
    match number {
        10.0.. => format!(
            "about {}",
            HumanCount(((number / unit).round() * unit) as u64)
        ),
        0.001.. => format!("about {number:.*}", -unit.log10().round() as usize),
        _ => "under 0.001".to_owned(),
    }
}
