//! The protocol between a problem and the runner, which links no solver.
//!
//! A problem implements [`Kit`], and its `<problem>-testkit` binary calls [`main`]. In a list
//! every item ends with a NUL byte. No part of the stable API.
//!
//! | Arguments | Reads | Prints |
//! |---|---|---|
//! | `generate SEED` | | a list of inputs, perhaps endless |
//! | `shrink` | an input | a list of simpler inputs |
//! | `oracle` | an input | the slow oracle's answer |
//! | `bench-inputs` | | a list of inputs |
//! | `kernel` | | the vector kernel's name, or nothing |
//! | `time solver THREADS` | an input | nanoseconds a solve on one line, then the answer |
//! | `time baseline` | an input | the same, or the line `skipped` |
//! | `mistakes` | | a list of the wrong solvers' names |
//! | `survivors [NAME]` | a list: an input, its answer, and so on | a list of the wrong solvers that pass them all; with `NAME`, only that one is tried |

use std::error::Error;
use std::hint::black_box;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::cli::{self, Exit};

/// The result of a kit's method; it fails on an input that the problem refuses.
pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// What the runner needs to know about a problem. Inputs and answers are the judge's text.
pub trait Kit {
    /// Inputs within the judge's limits, the most telling first. Ends only once it has given all.
    fn generate(&self, seed: u64) -> Box<dyn Iterator<Item = String>>;

    /// Legal inputs that are strictly simpler than `input`, the boldest step first.
    fn shrink(&self, input: &str) -> Outcome<Vec<String>>;

    /// The answer by a slow, plainly right method that shares no logic with the solver.
    fn oracle(&self, input: &str) -> Outcome<String>;

    /// The real solver's answer, on at most `threads` threads.
    fn solve(&self, input: &str, threads: NonZeroUsize) -> Outcome<String>;

    /// The answer by the usual plain method, or `None` where that would take minutes.
    fn baseline(&self, input: &str) -> Outcome<Option<String>> {
        self.oracle(input).map(Some)
    }

    /// The inputs that a benchmark times by default.
    fn bench_inputs(&self) -> Vec<String>;

    /// The vector kernel that the solver picks on this processor, if it has kernels.
    fn kernel(&self) -> Option<String> {
        None
    }

    /// Wrong solvers, each of which the problem's test cases must reject.
    fn mistakes(&self) -> Vec<Mistake> {
        Vec::new()
    }
}

/// A solver with a known mistake. A test case of the same name must reject it, and have a note.
pub struct Mistake {
    name: String,
    solve: Box<TextSolver>,
}

type TextSolver = dyn Fn(&str) -> Outcome<String>;

impl Mistake {
    /// `solve` takes and gives the judge's text. It fails only on input that the problem refuses.
    pub fn new(name: impl Into<String>, solve: impl Fn(&str) -> Outcome<String> + 'static) -> Self {
        let (name, solve) = (name.into(), Box::new(solve));
        Self { name, solve }
    }

    /// Whether it gives each input's answer. It stops at the first that it gets wrong.
    fn survives(&self, inputs_and_answers: &[&str]) -> Outcome<bool> {
        for case in inputs_and_answers.chunks(2) {
            let [input, answer] = case else {
                return Err("the last input has no answer".into());
            };
            if !(self.solve)(input)?.lines().eq(answer.lines()) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Answers the request on the command line.
pub fn main(kit: &dyn Kit) -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    cli::run(|out| serve(kit, &arguments, out).map(|()| Exit::Answered))
}

fn serve(kit: &dyn Kit, arguments: &[&str], out: &mut dyn Write) -> Outcome<()> {
    let input = || io::read_to_string(io::stdin());
    match arguments {
        ["generate", seed] => write_list(out, kit.generate(seed.parse()?))?,
        ["shrink"] => write_list(out, kit.shrink(&input()?)?)?,
        ["oracle"] => write!(out, "{}", kit.oracle(&input()?)?)?,
        ["bench-inputs"] => write_list(out, kit.bench_inputs())?,
        ["kernel"] => write!(out, "{}", kit.kernel().unwrap_or_default())?,
        ["time", "solver", threads] => {
            let threads = threads.parse()?;
            time(out, &input()?, |text| kit.solve(text, threads).map(Some))?;
        }
        ["time", "baseline"] => time(out, &input()?, |text| kit.baseline(text))?,
        ["mistakes"] => write_list(out, kit.mistakes().into_iter().map(|wrong| wrong.name))?,
        ["survivors"] => write_list(out, survivors(kit, None, &input()?)?)?,
        ["survivors", name] => write_list(out, survivors(kit, Some(name), &input()?)?)?,
        _ => return Err("unknown request; `cargo xtask` runs this program for you".into()),
    }
    Ok(())
}

fn survivors(kit: &dyn Kit, only: Option<&str>, list: &str) -> Outcome<Vec<String>> {
    let cases: Vec<&str> = list.split_terminator('\0').collect();
    let mut names = Vec::new();
    for mistake in kit.mistakes() {
        if only.unwrap_or(&mistake.name) == mistake.name && mistake.survives(&cases)? {
            names.push(mistake.name);
        }
    }
    Ok(names)
}

fn write_list(out: &mut dyn Write, items: impl IntoIterator<Item = String>) -> io::Result<()> {
    for item in items {
        write!(out, "{item}\0")?;
        out.flush()?;
    }
    Ok(())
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
