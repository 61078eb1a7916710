//! A problem's name is also a package, a library, a program and a folder, and must suit them all.

use std::fs;
use std::path::Path;

use anyhow::{ensure, Result};
use regex_lite::Regex;

use crate::problem::Problem;

/// The templates stay as rustfmt would have them up to this length.
const LONGEST: usize = 40;

/// Rust's keywords and own crates, the folders of Cargo's build, and Windows's devices.
const RESERVED: &str = "\
    abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
    self static struct super trait true try type typeof unsafe unsized use virtual where while yield \
    std core alloc test proc-macro build deps examples incremental con prn aux nul";

pub(super) fn check(name: &str, workspace: &Path) -> Result<()> {
    let fits = |pattern| Regex::new(pattern).is_ok_and(|it| it.is_match(name));
    ensure!(
        fits("^[a-z][a-z0-9]*(-[a-z0-9]+)*$"),
        "start with a letter and use a-z, 0-9 and single hyphens, as in `two-sum` or `boj-1000`"
    );
    ensure!(name.len() <= LONGEST, "use at most {LONGEST} characters");
    ensure!(
        !fits(r"^(com|lpt)\d$") && !RESERVED.split(' ').any(|word| word == name),
        "Rust, Cargo or Windows reserves that name"
    );
    ensure!(
        !name.ends_with("-testkit"),
        "`-testkit` marks each problem's second program"
    );
    let is_free = fs::symlink_metadata(workspace.join("crates").join(name)).is_err();
    ensure!(is_free, "crates/{name} exists already");
    // Cargo could not tell two packages of one name apart in `--package`.
    let lock = fs::read_to_string(workspace.join("Cargo.lock")).unwrap_or_default();
    let entry = format!("name = \"{name}\"");
    ensure!(
        !lock.replace('_', "-").contains(&entry) && Problem::named(name).is_err(),
        "the workspace has or uses a package of that name"
    );
    Ok(())
}
