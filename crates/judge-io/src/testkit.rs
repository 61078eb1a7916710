//! The protocol between a problem and the runner, which links no solver.
//!
//! A problem implements [`Kit`], and its `<problem>-testkit` binary calls [`main`]. That much is
//! promised to a problem's crate; the requests below may change. In a list every item ends with a
//! NUL byte.
//!
//! | Arguments | Reads | Prints |
//! |---|---|---|
//! | `generate SEED` | | a list of inputs, perhaps endless |
//! | `shrink` | an input | a list of simpler inputs |
//! | `solve` | an input | the real solver's answer |
//! | `oracle` | an input | the slow oracle's answer |
//! | `bench-inputs` | | a list of inputs |
//! | `kernel` | | the vector kernel's name, or nothing |
//! | `time solver THREADS` | an input | nanoseconds a solve on one line, then the answer |
//! | `time baseline` | an input | the same, or the line `skipped` |
//! | `diagnose [last]` | a list: an input, a program's output, and so on | a list, as below |
//! | `facts` | the same list, a wrong answer first | a list of paragraphs that are true of those answers |
//! | `section` | a wrong solver's name | the section of the lesson that covers it, or nothing |
//! | `variant NAME REQUEST...` | what `REQUEST` reads | what it prints under that variant of the rules |
//!
//! `diagnose` takes right and wrong answers alike, and gives one of three lists:
//!
//! - An empty one: no mistake can be named.
//! - `try` and up to sixteen inputs. Run the program on them, and ask again with the longer list.
//!   `diagnose last` never answers this.
//! - `found` and four items for each diagnosis: the mistake's name, a sentence that says what it
//!   is, how to mend it, and the section of the lesson that says more, which may be empty.

mod case;
mod diagnose;
#[cfg(feature = "inspect")]
mod inspect;
mod kit;
mod list;
mod mistake;
mod suspect;
mod testing;

use std::collections::HashSet;
use std::hint::black_box;
use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::cli::{self, Exit};
pub use case::Case;
use diagnose::diagnose;
pub use kit::Kit;
use list::{input, pairs, write_list};
pub use mistake::{Mistake, Outcome};
pub use testing::{sweep, watchdog, PATIENCE};

/// The room that a report has for a problem's facts.
const FACT_LINES: usize = 9;
const FACT_COLUMNS: usize = 100;

/// Answers the request on the command line.
pub fn main(kit: &dyn Kit) -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    cli::run(|out| serve(kit, &arguments, out).map(|()| Exit::Answered))
}

fn serve(kit: &dyn Kit, arguments: &[&str], out: &mut dyn Write) -> Outcome<()> {
    match arguments {
        ["generate", seed] => write_list(out, kit.generate(seed.parse()?))?,
        ["shrink"] => write_list(out, kit.shrink(&input()?)?)?,
        ["solve"] => write!(out, "{}", kit.solve(&input()?, NonZeroUsize::MIN)?)?,
        ["oracle"] => write!(out, "{}", kit.oracle(&input()?)?)?,
        ["bench-inputs"] => write_list(out, kit.bench_inputs())?,
        ["kernel"] => write!(out, "{}", kit.kernel().unwrap_or_default())?,
        ["time", "solver", threads] => {
            let threads = threads.parse()?;
            time(out, &input()?, |text| kit.solve(text, threads).map(Some))?;
        }
        ["time", "baseline"] => time(out, &input()?, |text| kit.baseline(text))?,
        ["diagnose", last @ ..] if matches!(last, [] | ["last"]) => {
            write_list(out, diagnose(kit, cases(kit, &input()?)?, last.is_empty()))?;
        }
        ["facts"] => write_list(out, facts(kit, &cases(kit, &input()?)?))?,
        ["section"] => write!(
            out,
            "{}",
            named(kit, &input()?)
                .map(|it| it.section)
                .unwrap_or_default()
        )?,
        ["variant", name, request @ ..] => match kit.variant(name) {
            Some(variant) => serve(&*variant, request, out)?,
            None => return Err(format!("the problem has no variant `{name}`").into()),
        },
        #[cfg(feature = "inspect")]
        _ => inspect::serve(kit, arguments, out)?,
        #[cfg(not(feature = "inspect"))]
        _ => return Err("unknown request; `cargo xtask` runs this program for you".into()),
    }
    Ok(())
}

/// The first wrong solver of that name.
fn named(kit: &dyn Kit, name: &str) -> Option<Mistake> {
    let find = |all: Vec<Mistake>| all.into_iter().find(|it| it.name == name);
    // The mistakes are far sooner made than all the suspects.
    find(kit.mistakes()).or_else(|| find(kit.suspects(&[])))
}

/// Each legal input of the list once, in order.
fn cases(kit: &dyn Kit, list: &str) -> Outcome<Vec<Case>> {
    let mut seen = HashSet::new();
    let mut pairs = pairs(list)?;
    pairs.retain(|(input, _)| seen.insert(input.split_whitespace().collect::<Vec<_>>()));
    let case = |(input, output): (&str, &str)| {
        Some(Case {
            expected: kit.solve(input, NonZeroUsize::MIN).ok()?,
            input: input.into(),
            output: output.into(),
        })
    };
    Ok(pairs.into_iter().filter_map(case).collect())
}

/// The kit's facts, as far as a report has room for them.
fn facts(kit: &dyn Kit, cases: &[Case]) -> Vec<String> {
    if cases.iter().all(Case::is_right) {
        return Vec::new();
    }
    let (mut paragraphs, mut room) = (Vec::new(), FACT_LINES);
    for paragraph in kit.facts(cases) {
        let lines: Vec<&str> = paragraph.lines().flat_map(wrapped).collect();
        if lines.len() <= room {
            room -= lines.len();
            paragraphs.push(lines.join("\n"));
        }
    }
    paragraphs
}

fn wrapped(mut line: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some((edge, _)) = line.char_indices().nth(FACT_COLUMNS) {
        let (full, rest) = line.split_at(line[..edge].rfind(' ').unwrap_or(edge));
        lines.push(full);
        line = rest.trim_start();
    }
    lines.push(line);
    lines
}

/// Repeats a quick solve until the clock's own cost no longer shows.
fn time(
    out: &mut dyn Write,
    input: &str,
    solve: impl Fn(&str) -> Outcome<Option<String>>,
) -> Outcome<()> {
    const LONG_ENOUGH: Duration = Duration::from_millis(50);
    let start = Instant::now();
    let Some(answer) = solve(input)? else {
        return Ok(writeln!(out, "skipped")?);
    };
    let mut solves: u64 = 1;
    while start.elapsed() < LONG_ENOUGH {
        for _ in 0..solves {
            black_box(solve(black_box(input))?);
        }
        solves *= 2;
    }
    let nanoseconds = start.elapsed().as_nanos() as f64 / solves as f64;
    Ok(write!(out, "{nanoseconds:.1}\n{answer}")?)
}
