//! `cargo xtask bundle`: a solver and `judge-io` as the one file that a judge takes.
//!
//! It cuts and splices the source text, so comments and layout stay as they were written. `load`
//! joins a crate's files, with `cfg` turning features and tests off, and `reach` cuts what `judge`
//! does not need.

mod cfg;
mod edit;
mod load;
mod parts;
mod reach;
mod words;

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{ensure, Context, Result};
use syn::spanned::Spanned;

use super::name::with_runner_name;
use crate::problem::{Catalog, Problem};
use crate::{interrupt, report, text};

const LIMIT_KIB: usize = 64;

/// How every bundle starts.
const MARK: &str = "// Made by `cargo xtask bundle ";

const DETAILS: &str = "\
The file compiles as Rust edition 2021 or 2024, so choose one of those when you submit it.

Examples:
  RUNNER bundle yut-nori --output main.rs    the file to submit
  RUNNER check yut-nori main.rs              judges that file";

/// Fields, variants and imports that only the cut code used are still there, hence the `allow`.
const MAIN: &str = r#"#![allow(unused)]

fn main() -> std::io::Result<()> {
    let input = std::io::read_to_string(std::io::stdin())?;
    match judge(&input) {
        Ok(output) => print!("{output}"),
        Err(error) => {
            eprintln!("error: {error}");
            std::process::exit(2);
        }
    }
    Ok(())
}
"#;

#[derive(clap::Args)]
#[command(after_help = with_runner_name(DETAILS))]
pub(crate) struct Args {
    /// The problem whose solver to print
    problem: String,

    /// Write to this file, which must be new or an earlier bundle
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let (workspace, problem) = (Catalog::workspace()?, Problem::named(&args.problem)?);
    let source = bundle(workspace, problem);
    let source = source.with_context(|| format!("cannot bundle {}", problem.name))?;
    match args.output {
        Some(path) => {
            replace(&path, &source).with_context(|| format!("cannot write {}", path.display()))?
        }
        None => report::written(io::stdout().write_all(source.as_bytes()))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Replaces only an earlier bundle, and in one step, so that a full disk loses nothing.
fn replace(path: &Path, source: &str) -> Result<()> {
    let path = path.canonicalize().or_else(|_| path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return Ok(fs::write(path, source)?); // A device or a pipe holds nothing to lose.
    }
    let is_bundle = |old: Vec<u8>| old.is_empty() || old.starts_with(MARK.as_bytes());
    ensure!(
        !path.exists() || is_bundle(text::read(&path)?),
        "it exists and is no bundle; choose another name"
    );
    let folder = tempfile::tempdir_in(path.parent().unwrap_or(&path))?;
    let draft = folder.path().join("bundle");
    fs::write(&draft, source)?;
    Ok(fs::rename(draft, path)?)
}

fn bundle(workspace: &Path, problem: &Problem) -> Result<String> {
    let solver = load::library(problem.dir().context("it has no crate")?, "judge_io")?;
    let judge_io = load::library(&workspace.join("crates/judge-io"), "crate")?;
    let judge_io = load::module_body("judge_io", &judge_io);
    let library = reach::prune(&format!("{solver}\nmod judge_io{judge_io}"))?;

    let last = syn::parse_file(&library)?.attrs.pop();
    let end = last.map_or(0, |it| edit::cut(&library, it.span().byte_range()).0.end);
    let (opening, code) = library.split_at(end);
    let source = format!(
        "{MARK}{}`. Edit the crate, not this file.\n\n{opening}{MAIN}{code}",
        problem.name
    );
    ensure!(
        source.len() < LIMIT_KIB << 10,
        "it comes to {} bytes but must be under {LIMIT_KIB} KiB; shorten the code that `judge` reaches, \
         or its comments",
        source.len()
    );
    for edition in ["2021", "2024"] {
        compile(&source, edition)?;
    }
    Ok(source)
}

/// Type-checks `source` on its own, so that a judge is never the first to refuse it.
fn compile(source: &str, edition: &str) -> Result<()> {
    let scratch = tempfile::tempdir().context("cannot make a scratch folder")?;
    let path = scratch.path().join("bundle.rs");
    fs::write(&path, source).context("cannot write to the scratch folder")?;
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    rustc.args(["-O", "--emit=metadata", "-Awarnings", "--edition", edition]);
    rustc.arg("--out-dir").arg(scratch.path()).arg(&path);
    // `cargo run` sets these, but `env!` will not find them at the judge.
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_") {
            rustc.env_remove(name);
        }
    }
    let output = rustc.output().context("cannot run rustc")?;
    interrupt::check()?;
    ensure!(
        output.status.success(),
        "it does not compile as edition {edition} with only judge-io and the standard library\n{}",
        String::from_utf8_lossy(&output.stderr).trim_end()
    );
    Ok(())
}
