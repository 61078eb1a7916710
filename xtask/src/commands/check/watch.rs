//! `--watch`: runs again on each save.
//!
//! It looks at paths, not at open files, so an editor that saves by renaming is seen too. It plans
//! anew at each look, so a new case is seen wherever a run would find it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use crate::problem::{Solution, Suite};
use crate::{interrupt, report};

const PAUSE: Duration = Duration::from_millis(40);

/// When each file was written, and its length. A missing file is not among them.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

/// `check` adds the files that its builds have read to a list.
pub(super) fn watch<'a>(
    plan: impl Fn() -> Result<Vec<Suite<'a>>>,
    check: impl Fn(&[Suite<'a>], &mut Vec<PathBuf>) -> Result<ExitCode>,
) -> Result<ExitCode> {
    let mut suites = plan();
    let sources = Vec::from_iter(suites.iter().flatten().flat_map(sources));
    let mut inputs = Vec::new();
    loop {
        // Taken before the run, so that a save in mid-run starts another.
        let (start, mut seen) = (SystemTime::now(), look(&suites, &sources, &inputs));
        let mut read = Vec::new();
        if let Err(error) = suites.and_then(|suites| check(&suites, &mut read)) {
            interrupt::check()?;
            report::error(&error);
        }
        read.retain(|path| !inputs.contains(path));
        let unsaved = stamps(&read)
            .into_iter()
            .filter(|(_, (time, _))| *time < start);
        seen.0.extend(unsaved);
        inputs.append(&mut read);

        report::progress("Waiting for a save; Ctrl-C stops.\n");
        let mut last = seen.clone();
        suites = loop {
            let (start, suites) = (Instant::now(), plan());
            let now = look(&suites, &sources, &inputs);
            // A save may take several writes, and leave no file between them.
            if now == last && now != seen && sources.iter().all(|path| path.exists()) {
                break suites;
            }
            last = now;
            thread::sleep(PAUSE.max(start.elapsed() * 4));
            interrupt::check()?;
        };
    }
}

fn sources(suite: &Suite<'_>) -> Vec<PathBuf> {
    let mut sources = suite.settings.helpers();
    sources.extend(match &suite.solution {
        Solution::File(file) => Some(file.clone()),
        Solution::Command(_) => None,
        Solution::Ours => (suite.problem.and_then(|it| it.dir())).map(|dir| dir.join("src")),
    });
    sources
}

/// Also gives the plan's error, if it has one.
fn look(
    suites: &Result<Vec<Suite<'_>>>,
    sources: &[PathBuf],
    inputs: &[PathBuf],
) -> (Stamps, Option<String>) {
    let mut paths = [sources, inputs].concat();
    for suite in suites.iter().flatten() {
        paths.extend_from_slice(&suite.cases.files);
        if let Solution::File(file) = &suite.solution {
            paths.extend(headers_beside(file));
        }
    }
    let error = suites.as_ref().err().map(|error| format!("{error:#}"));
    (stamps(&paths), error)
}

/// A build that fails for want of a header cannot say what it has read.
fn headers_beside(file: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(file.with_file_name("")));
    let paths = entries.into_iter().flatten().flatten().map(|it| it.path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "h" || it == "hpp"))
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    let stamp = |entry: DirEntry| {
        let file = entry.path().metadata().ok().filter(|it| it.is_file())?;
        Some((entry.into_path(), (file.modified().ok()?, file.len())))
    };
    let entries = paths.iter().flat_map(WalkDir::new);
    entries.flatten().filter_map(stamp).collect()
}
