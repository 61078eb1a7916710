//! Decides what to run. Every fault in the request shows here, before anything is built.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{bail, ensure, Result};

use super::cases::{self, Case};
use super::Args;
use crate::report;
use crate::workspace::{unknown_problem, Workspace};

/// A problem with at least one case.
pub(super) struct Suite {
    pub(super) problem: String,
    pub(super) cases: Vec<Case>,
}

pub(super) fn suites(workspace: &Workspace, args: &Args) -> Result<Vec<Suite>> {
    let default = workspace.root.join("testdata");
    let testdata = args.testdata.as_deref().unwrap_or(&default);
    ensure!(
        testdata.is_dir(),
        "no cases: {} is not a folder",
        testdata.display()
    );
    let mut suites = Vec::new();
    for problem in problems(workspace, testdata, args)? {
        let cases = cases::find(testdata, &problem)?;
        if cases.is_empty() {
            let dir = testdata.join(&problem);
            bail!(
                "no cases for {problem}: expected NAME.in and NAME.out in {}",
                dir.display()
            );
        }
        suites.push(Suite { problem, cases });
    }
    if suites.is_empty() {
        let layout = testdata.join("PROBLEM").join("NAME.in");
        bail!("no cases: expected {} and its .out", layout.display());
    }
    if !args.cases.is_empty() {
        keep_named(&mut suites, &args.cases)?;
    }
    Ok(suites)
}

fn problems(workspace: &Workspace, testdata: &Path, args: &Args) -> Result<Vec<String>> {
    let crates = workspace
        .problems
        .iter()
        .map(|problem| problem.name.clone());
    let crates: BTreeSet<String> = crates.collect();
    let folders: BTreeSet<String> = cases::visible_entries(testdata)?
        .iter()
        .filter(|path| path.is_dir())
        .filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()))
        .collect();
    if args.choice.is_given() && args.problems.len() != 1 {
        let known = Vec::from_iter(&crates | &folders).join(", ");
        bail!("--solution and --cmd take exactly one problem; choose from {known}");
    }
    if args.problems.is_empty() {
        for name in folders.difference(&crates) {
            report::note(format!("skipping {name}: {NEEDS_A_PROGRAM}"));
        }
        // The workspace's own cases must cover every crate; someone else's need not.
        let wanted = |name: &String| args.testdata.is_none() || folders.contains(name);
        return Ok(crates.into_iter().filter(wanted).collect());
    }
    let mut named: Vec<String> = Vec::new();
    for name in &args.problems {
        // A shell's completion adds the slash.
        let name = name.trim_end_matches(['/', '\\']).to_owned();
        match (crates.contains(&name), folders.contains(&name)) {
            (false, false) if args.choice.is_given() && args.testdata.is_some() => {
                let dir = testdata.join(&name);
                bail!("unknown problem `{name}`: there is no {}", dir.display());
            }
            (false, false) => {
                let known = crates.union(&folders).map(String::as_str);
                return Err(unknown_problem(&name, known));
            }
            (false, true) if !args.choice.is_given() => {
                bail!("cannot check {name}: {NEEDS_A_PROGRAM}")
            }
            _ if named.contains(&name) => {}
            _ => named.push(name),
        }
    }
    Ok(named)
}

const NEEDS_A_PROGRAM: &str = "no crate solves it, so it needs --solution or --cmd";

fn keep_named(suites: &mut Vec<Suite>, names: &[String]) -> Result<()> {
    // As the report prints it, with or without the problem, or as its file is called.
    let is_called = |case: &Case, name: &str| {
        let name = name
            .strip_prefix(&format!("{}/", case.problem))
            .unwrap_or(name);
        name == case.name || name.strip_suffix(".in") == Some(&case.name)
    };
    for name in names {
        let mut all = suites.iter().flat_map(|suite| &suite.cases);
        ensure!(
            all.any(|case| is_called(case, name)),
            "no case is named `{name}`"
        );
    }
    suites.retain_mut(|suite| {
        let cases = &mut suite.cases;
        cases.retain(|case| names.iter().any(|name| is_called(case, name)));
        !cases.is_empty()
    });
    Ok(())
}
