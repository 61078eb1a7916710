//! `cargo xtask bundle`: a solver and `judge-io` as the one file that a judge takes.
//!
//! | Step | Module |
//! |---|---|
//! | Read each crate's files into one tree | `load` |
//! | Turn features and tests off, and remove what they guard | `cfg`, `strip` |
//! | Make `judge-io` a module of the solver | `relocate` |
//! | Keep what `judge` reaches | `reach` |
//! | Print it, with as much documentation as fits | `print`, `docs`, `layout`, `pack` |

mod cfg;
mod docs;
mod layout;
mod load;
mod pack;
mod print;
mod reach;
mod relocate;
mod strip;

use std::io::{self, Write};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{ensure, Context, Result};
use syn::parse_quote;

use crate::workspace::{Problem, Workspace};
use crate::{interrupt, report};

const EXAMPLES: &str = "\
Examples:
  cargo xtask bundle yut-nori > main.rs    the file to submit
  rustc -O main.rs                         as a judge compiles it";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem whose solver to print
    problem: String,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&args.problem)?;
    let source = bundle(&workspace, problem);
    let source = source.with_context(|| format!("cannot bundle {}", problem.name))?;
    match io::stdout().write_all(source.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
        result => result.context("cannot write the bundle")?,
    }
    Ok(ExitCode::SUCCESS)
}

fn bundle(workspace: &Workspace, problem: &Problem) -> Result<String> {
    let solver = load::library(&problem.dir)?;
    let judge_io = load::library(&workspace.root.join("crates/judge-io"))?;
    let mut file = relocate::join(solver, judge_io)?;
    reach::prune(&mut file, "judge")?;
    file.items.insert(0, main_function());
    // Fields, variants and imports that only the removed code used are still there.
    file.attrs.push(parse_quote!(#![allow(unused)]));

    let name = &problem.name;
    let header =
        format!("// Made by `cargo xtask bundle {name}`. Edit the crate, not this file.\n\n");
    let printed = print::within_limit(&header, &file)?;
    for edition in ["2021", "2024"] {
        compile(&printed.source, edition)?;
    }
    if let Some(loss) = printed.loss {
        report::note(format_args!(
            "to fit in {} KiB, the bundle {loss}",
            print::LIMIT_KIB
        ));
    }
    Ok(printed.source)
}

fn main_function() -> syn::Item {
    parse_quote! {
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
    }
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
