//! Finds the slips that change an answer, and chooses the cases that expose them all.
//! `testdata/README.md` says how to run it. Its test holds the committed cases to that page's tables.

mod choice;
mod cover;
mod magic;
mod problem;
mod yut;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{anyhow, bail, ensure, Result};
use judge_io::testkit::Kit;

use magic::MagicSquare;
use problem::Problem;
use yut::YutNori;

/// How the names of the chosen cases start. They sort after the samples.
const CHOSEN: &str = "test-";
/// A solution in a slow language has to run them all.
const MOST_CASES: usize = 250;

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some(MagicSquare::NAME) => replace_cases(&MagicSquare),
        Some(YutNori::NAME) => replace_cases(&YutNori),
        _ => bail!("name a problem: {} or {}", MagicSquare::NAME, YutNori::NAME),
    }
}

fn replace_cases<P: Problem>(problem: &P) -> Result<()> {
    let samples = inputs::<P>("sample-")?.into_iter().map(fs::read_to_string);
    let samples = samples.collect::<Result<Vec<_>, _>>()?;
    let chosen = choice::choose(problem, &samples);
    let count = samples.len() + chosen.len();
    ensure!(count <= MOST_CASES, "it would take {count} cases");
    for old in inputs::<P>(CHOSEN)? {
        fs::remove_file(old.with_extension("out"))?;
        fs::remove_file(old)?;
    }
    for (number, input) in (1..).zip(chosen) {
        let answer = problem.kit().oracle(&input).map_err(|it| anyhow!(it))?;
        let stem = testdata()
            .join(P::NAME)
            .join(format!("{CHOSEN}{number:03}"));
        fs::write(stem.with_extension("in"), input)?;
        fs::write(stem.with_extension("out"), answer)?;
    }
    print!("{}", table(problem, &cases(problem)?));
    Ok(())
}

/// For each kind, how many slips there are and how many the cases expose.
fn table<P: Problem>(problem: &P, cases: &[P::Case]) -> String {
    let row = |(words, slips): (&str, Vec<P::Slip>)| {
        let exposed = slips.iter().filter(|it| problem.is_exposed(it, cases));
        format!("| {words} | {} | {} |\n", slips.len(), exposed.count())
    };
    thread::scope(|scope| {
        let kinds = problem.kinds().into_iter();
        let rows = Vec::from_iter(kinds.map(|kind| scope.spawn(move || row(kind))));
        rows.into_iter().map(|row| row.join().unwrap()).collect()
    })
}

fn cases<P: Problem>(problem: &P) -> Result<Vec<P::Case>> {
    let read = |input: PathBuf| {
        let answer = fs::read_to_string(input.with_extension("out"))?;
        Ok(problem.case(&fs::read_to_string(input)?, &answer))
    };
    inputs::<P>("")?.into_iter().map(read).collect()
}

/// The problem's input files whose names start so, in order.
fn inputs<P: Problem>(start: &str) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(testdata().join(P::NAME))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(start) && name.ends_with(".in") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn testdata() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../testdata")
}

#[cfg(test)]
mod tests {
    use judge_io::testkit::sweep;

    use super::*;

    /// No case can expose a harmless slip. So cases that expose as many as change an answer expose
    /// all of those.
    #[test]
    fn the_cases_expose_as_many_slips_as_change_an_answer() {
        fn check(problem: &impl Problem) {
            let page = fs::read_to_string(testdata().join("README.md")).unwrap();
            let table = table(problem, &cases(problem).unwrap());
            assert!(page.contains(&table), "the cases give\n{table}");
        }
        check(&MagicSquare);
        check(&YutNori);
    }

    #[test]
    fn every_slip_that_passes_the_cases_is_harmless() {
        fn check(problem: &impl Problem) {
            let cases = cases(problem).unwrap();
            for (words, slips) in problem.kinds().into_iter().take(sweep(1, usize::MAX)) {
                let passing = slips.iter().filter(|it| !problem.is_exposed(it, &cases));
                for slip in passing.take(sweep(2, usize::MAX)) {
                    let shown = problem
                        .showings(slip)
                        .first()
                        .map(|&it| problem.candidate(it));
                    assert_eq!(shown, None, "{words}");
                }
            }
        }
        check(&MagicSquare);
        check(&YutNori);
    }
}
