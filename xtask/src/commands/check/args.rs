//! The flags of `check`.

use std::path::PathBuf;

use crate::commands::judging::Flags;
use crate::commands::name::runner_name;

#[derive(clap::Args)]
#[command(override_usage = format!("{} check [PROBLEM]... [FILE] [OPTIONS]", runner_name()))]
pub(crate) struct Args {
    /// Problems, by name or by the judge's number [default: all of ours], and the solution's file
    #[arg(value_name = "PROBLEM, FILE")]
    pub(super) operands: Vec<String>,

    /// Run only the cases of this name, in which * is any text, and show them in full
    #[arg(long = "case", value_name = "PATTERN")]
    pub(super) patterns: Vec<String>,

    /// Take cases from DIR/PROBLEM/ instead of testdata/PROBLEM/
    #[arg(long, value_name = "DIR", conflicts_with = "tests")]
    pub(super) testdata: Option<PathBuf>,

    /// Stop at the first failure
    #[arg(long)]
    pub(super) fail_fast: bool,

    /// Run again each time the solution, a file that it includes, or a case is saved
    #[arg(long)]
    pub(super) watch: bool,

    #[command(flatten)]
    pub(super) flags: Flags,
}
