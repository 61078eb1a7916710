//! `cargo xtask new`: a working crate for another problem, with its test cases.
//!
//! The crate solves a small sample problem, so that every command passes on it from the start and
//! its author can change one piece at a time.

mod name;
mod templates;

use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use judge_io::cli::printable;

use super::name::with_runner_name;
use crate::problem::Catalog;
use crate::report::Report;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  RUNNER new knapsack      adds crates/knapsack and testdata/knapsack
  RUNNER check knapsack    passes at once, on a sample problem for you to replace";

#[derive(clap::Args)]
#[command(after_help = with_runner_name(EXAMPLES))]
pub(crate) struct Args {
    /// The new problem's name: lower-case words joined by hyphens
    problem: String,
}

pub(crate) fn run(Args { problem }: Args) -> Result<ExitCode> {
    let workspace = Catalog::workspace()?;
    name::check(&problem, workspace)
        .with_context(|| format!("cannot name a problem `{}`", printable(&problem)))?;
    let [crate_dir, cases] = ["crates", "testdata"].map(|it| workspace.join(it).join(&problem));
    let licence = fs::read_to_string(workspace.join("LICENSE"));
    let licence = licence.context("cannot copy the workspace's LICENSE")?;
    let files = [&templates::CRATE[..], &[("LICENSE", &licence)]].concat();
    create(&crate_dir, &files, &problem)?;
    if cases.exists() {
        Status::Note.tell(format!(
            "testdata/{problem} is there already, and stays as it is"
        ));
    } else if let Err(error) = create(&cases, &templates::CASES, &problem) {
        let _ = fs::remove_dir_all(crate_dir);
        return Err(error);
    }
    Report::default().line(format_args!(
        "Added crates/{problem}, which solves a sample problem.\n\
         Its README.md lists what to replace. Then run:\n\n    \
         cargo xtask check {problem}\n    \
         cargo xtask stress {problem}"
    ))?;
    Ok(ExitCode::SUCCESS)
}

/// Makes a new folder with all these files or none, since half a crate would stop Cargo in the
/// whole workspace. `{{problem}}` becomes the name, and `{{library}}` the name as Rust spells it.
fn create(folder: &Path, files: &[(&str, &str)], problem: &str) -> Result<()> {
    let cannot_make = || format!("cannot make {}", folder.display());
    let make_parent = |path: &Path| fs::create_dir_all(path.parent().unwrap_or(path));
    let made = make_parent(folder).and_then(|()| fs::create_dir(folder));
    made.with_context(cannot_make)?;
    for (name, text) in files {
        let (path, text) = (folder.join(name), text.replace("{{problem}}", problem));
        let text = text.replace("{{library}}", &problem.replace('-', "_"));
        if let Err(error) = make_parent(&path).and_then(|()| fs::write(&path, text)) {
            let _ = fs::remove_dir_all(folder);
            return Err(error).with_context(cannot_make);
        }
    }
    Ok(())
}
