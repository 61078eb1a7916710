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

use super::plan::Plan;
use crate::commands::judging::remembered;
use crate::problem::Solution;
use crate::status::Status;
use crate::{interrupt, report};

const PAUSE: Duration = Duration::from_millis(40);

/// When each file was written, and its length. A missing file is not among them.
type Stamps = BTreeMap<PathBuf, (SystemTime, u64)>;

/// `check` adds the files that its builds have read to a list.
pub(super) fn watch(
    first: Plan,
    plan_again: impl Fn() -> Result<Plan>,
    check: impl Fn(&Plan, &mut Vec<PathBuf>) -> Result<ExitCode>,
) -> Result<ExitCode> {
    let solution = first.suites[0].solution.clone();
    let is_there = || !matches!(&solution, Solution::File(file) if !file.exists());
    let (mut plan, mut inputs) = (Ok(first), Vec::new());
    loop {
        // Taken before the run, so that a save in mid-run starts another.
        let (start, mut seen) = (SystemTime::now(), look(&plan, &inputs));
        let mut read = Vec::new();
        if let Err(error) = plan.and_then(|plan| check(&plan, &mut read)) {
            interrupt::check()?;
            report::error(&error);
        }
        read.retain(|path| !inputs.contains(path));
        let is_unsaved = |(_, (time, _)): &(_, (SystemTime, _))| *time < start;
        seen.0.extend(stamps(&read).into_iter().filter(is_unsaved));
        inputs.append(&mut read);

        Status::Progress.tell("Waiting for a save; Ctrl-C stops.");
        Status::Progress.tell("");
        let mut last = seen.clone();
        plan = loop {
            let (start, plan) = (Instant::now(), plan_again());
            let now = look(&plan, &inputs);
            // A save may take several writes, and leave no file between them.
            if now == last && now != seen && is_there() {
                break plan;
            }
            last = now;
            thread::sleep(PAUSE.max(start.elapsed() * 4));
            interrupt::check()?;
        };
    }
}

/// Also gives the plan's error, if it has one.
fn look(plan: &Result<Plan>, inputs: &[PathBuf]) -> (Stamps, Option<String>) {
    let mut paths = inputs.to_vec();
    for suite in plan.iter().flat_map(|plan| &plan.suites) {
        paths.extend(suite.settings.helpers());
        paths.extend_from_slice(&suite.cases.files);
        match &suite.solution {
            Solution::File(file) => {
                paths.extend([file.clone(), file.with_file_name(remembered::FILE)]);
                paths.extend(headers_beside(file));
            }
            Solution::Command(_) => {}
            Solution::Ours => {
                paths.extend(suite.problem.and_then(|it| Some(it.dir()?.join("src"))))
            }
        }
    }
    let error = plan.as_ref().err().map(|error| format!("{error:#}"));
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
