//! Decides what to run. Every fault in the request shows here, before anything is built.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use wildmatch::WildMatch;

use crate::cases::{self, Case};
use crate::commands::judging::Flags;
use crate::commands::name::{is_xtask, with_runner_name};
use crate::problem::{unknown_problem, Catalog, Problem, Solution, Suite};
use crate::report::Caveats;

const USAGE: &str = "\
RUNNER check FILE            your solution, on the cases beside it
       RUNNER check PROBLEM FILE    your solution, on that problem's cases
       RUNNER check [PROBLEM]...    our solvers

PROBLEM is a name or a Baekjoon number. A judge.toml beside FILE may hold the options.";

const NEEDS_A_PROGRAM: &str = "no crate solves it, so it needs --solution or --cmd";

#[derive(clap::Args)]
#[command(override_usage = with_runner_name(USAGE))]
pub(crate) struct Args {
    /// Run only the cases of this name, in which * is any text, and show them in full; may be repeated
    #[arg(long = "case", value_name = "PATTERN")]
    pub(super) patterns: Vec<String>,

    /// Take cases from DIR/PROBLEM/ instead of testdata/PROBLEM/
    #[arg(long, value_name = "DIR", conflicts_with = "tests")]
    testdata: Option<PathBuf>,

    /// Stop at the first failure
    #[arg(long)]
    pub(super) fail_fast: bool,

    /// Run again each time the solution, a file that it includes, a case or judge.toml is saved
    #[arg(long)]
    pub(super) watch: bool,

    #[command(flatten)]
    pub(crate) flags: Flags,
}

pub(super) struct Plan {
    pub(super) args: Args,
    /// Each has a case to run.
    pub(super) suites: Vec<Suite>,
    /// Of folders that are skipped.
    pub(super) notes: Vec<String>,
}

impl Plan {
    pub(super) fn new(args: Args) -> Result<Self> {
        let (names, solution) = args.flags.split()?;
        let (suite, mut notes) = (Suite::new(&solution, &args.flags.settings), Vec::new());
        let mut suites = match (names, &solution, &args.flags.tests) {
            ([], Solution::File(file), None) if args.testdata.is_none() => {
                vec![suite.beside(file)?]
            }
            ([], Solution::Ours, Some(_)) => {
                bail!("--tests needs --solution or --cmd, or a problem")
            }
            ([], _, Some(path)) => vec![suite.at(path, None, None)?],
            ([name], _, Some(path)) => {
                let problem = Problem::named(name)?;
                vec![suite.at(path, Some(&problem.name), Some(problem))?]
            }
            (_, _, Some(_)) => bail!("--tests takes at most one problem"),
            (_, _, None) => args.in_testdata(names, &solution, &mut notes)?,
        };
        for suite in &suites {
            suite.require_interactor()?;
            let advice = match suite.settings.rules.has_interactor() {
                true => "put what the interactor is to read in a file such as 1.in",
                false => {
                    "name a problem before a file, give --tests DIR, or put cases such as 1.in \
                     and 1.out beside it or in tests/"
                }
            };
            ensure!(
                !suite.cases.all.is_empty(),
                "no cases for {}: {advice}\n{}",
                suite.title,
                Caveats::of::<()>(&suite.cases, &[]).lines().join("\n")
            );
            if args.patterns.is_empty() {
                suite.require_answers()?;
            }
        }
        for pattern in &args.patterns {
            let mut cases = suites.iter().flat_map(|suite| &suite.cases.all);
            let is_used = cases.any(|case| is_named(case, pattern));
            ensure!(is_used, "no case is named `{pattern}`");
        }
        suites.retain(|suite| !args.chosen(suite).is_empty());
        Ok(Self {
            args,
            suites,
            notes,
        })
    }
}

impl Args {
    /// Those that `--case` names, or else all.
    pub(super) fn chosen<'a>(&self, suite: &'a Suite) -> Vec<&'a Case> {
        let is_asked_for = |case| self.patterns.iter().any(|it| is_named(case, it));
        let cases = suite.cases.all.iter();
        Vec::from_iter(cases.filter(|case| self.patterns.is_empty() || is_asked_for(case)))
    }

    fn in_testdata(
        &self,
        names: &[String],
        solution: &Solution,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Suite>> {
        let (catalog, is_ours) = (Catalog::get()?, *solution == Solution::Ours);
        let ours = catalog.root.as_ref().map(|root| root.join("testdata"));
        let testdata = self.testdata.as_ref().or(ours.as_ref());
        let folders = testdata.map_or(Ok(BTreeSet::new()), |it| subfolders(it))?;
        let problems = BTreeSet::from_iter(catalog.problems.iter().map(|it| it.name.clone()));
        let known = Vec::from_iter(problems.union(&folders).map(String::as_str));
        // A shell's completion adds the slash.
        let mut names = Vec::from_iter(names.iter().map(|it| it.trim_end_matches(['/', '\\'])));
        ensure!(
            is_ours || names.len() == 1,
            "--solution and --cmd take --tests DIR or exactly one problem; choose from {}",
            known.join(", ")
        );
        if names.is_empty() {
            ensure!(
                is_xtask() || self.testdata.is_some() || !cases::holds_work(Path::new(".")),
                "name your solution's file, as in `judge check a.py`; or a problem, to check our solver"
            );
            let skipped = folders.difference(&problems);
            notes.extend(skipped.map(|name| format!("skipping {name}: {NEEDS_A_PROGRAM}")));
            // Our own cases must cover every problem; someone else's need not.
            let wanted = |name: &&String| self.testdata.is_none() || folders.contains(*name);
            names.extend(problems.iter().filter(wanted).map(String::as_str));
        }
        let mut suites: Vec<Suite> = Vec::new();
        for name in names {
            let (problem, has_folder) = (Problem::named(name).ok(), folders.contains(name));
            let suite = Suite::new(solution, &self.flags.settings);
            // A folder called by the problem's number is that problem's.
            let folder = problem.filter(|_| !has_folder).map_or(name, |it| &it.name);
            let suite = match (problem, testdata) {
                (Some(it), _) if self.testdata.is_none() && folder == it.name => {
                    suite.of_problem(it)?
                }
                (None, _) if has_folder && is_ours => {
                    bail!("cannot check {name}: {NEEDS_A_PROGRAM}")
                }
                (_, Some(testdata)) if problem.is_some() || has_folder => {
                    suite.at(&testdata.join(folder), Some(folder), problem)?
                }
                _ => return Err(unknown_problem(name, known)),
            };
            if suites.iter().all(|it| it.title != suite.title) {
                suites.push(suite);
            }
        }
        ensure!(
            !suites.is_empty(),
            "no cases: expected PROBLEM/NAME.in and its .out"
        );
        Ok(suites)
    }
}

/// As the report prints it, with or without its place, or as its file is called.
fn is_named(case: &Case, pattern: &str) -> bool {
    let pattern = WildMatch::new(pattern);
    let fits = |name: &String| pattern.matches(name) || pattern.matches(&format!("{name}.in"));
    fits(&case.name) || fits(&case.title())
}

/// The names of the folders in a folder, hidden ones aside.
fn subfolders(folder: &Path) -> Result<BTreeSet<String>> {
    let entries = fs::read_dir(folder);
    let entries =
        entries.with_context(|| format!("no cases: {} is not a folder", folder.display()))?;
    let folders = entries.flatten().filter(|entry| entry.path().is_dir());
    let names = folders.filter_map(|entry| entry.file_name().into_string().ok());
    Ok(names.filter(|name| !name.starts_with('.')).collect())
}
