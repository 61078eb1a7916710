//! One file or folder a command: flags in, inputs chosen, exit code out.

mod bench;
mod bundle;
mod check;
mod explain;
mod judging;
mod lesson;
mod name;
mod new;
#[cfg(feature = "installed")]
mod receive;
mod run;
mod stress;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use self::judging::remembered::Remembered;
use self::name::{runner_name, with_runner_name};
use crate::{interrupt, process};

const EXAMPLES: &str = "\
Examples:
  RUNNER check yut-nori mine.cpp     your solution on our cases
  RUNNER stress yut-nori mine.cpp    search for an input that breaks it
  RUNNER check a.py                  any problem, on the cases beside the file
  RUNNER run a.py                    on what you type

Exit status: 0 if all passed, 1 on any other verdict, 2 if the run itself is at fault.";

/// Judges, stress-tests and benchmarks solutions to programming problems
#[derive(Parser)]
#[command(name = "judge", version)]
enum Command {
    /// Run a solution on every case, and give the verdicts
    Check(check::Args),
    /// Build a solution and run it once, on your terminal or on a file
    Run(run::Args),
    /// Search generated inputs for one that a solution gets wrong, and shrink it
    Stress(stress::Args),
    /// Show how our solver reaches its answer to an input
    Explain(explain::Args),
    /// Print a problem's lesson, or one section of it
    Lesson(lesson::Args),
    /// Save the samples that the Competitive Companion browser extension sends
    #[cfg(feature = "installed")]
    Receive(receive::Args),
    /// Print the script with which a shell completes these commands
    #[cfg(feature = "installed")]
    Completions { shell: clap_complete::Shell },
    #[cfg(not(feature = "installed"))]
    #[command(name = "receive", alias = "completions", hide = true)]
    OnlyInstalled {
        #[arg(allow_hyphen_values = true)]
        _arguments: Vec<String>,
    },
    /// Time each solver beside its plain baseline or another program (needs the workspace)
    Bench(bench::Args),
    /// Print a solver as the one source file that an online judge takes (needs the workspace)
    Bundle(bundle::Args),
    /// Add a crate and a case folder for another problem (needs the workspace)
    New(new::Args),
}

/// The command that was typed, with the flags that `judge.toml` adds.
fn parse() -> Result<Command> {
    let parser = Command::command().bin_name(runner_name());
    let parser = parser.after_help(with_runner_name(EXAMPLES));
    let remembered = Remembered::find(&parser)?;
    let parsed = judge_io::cli::parse_arguments(|mut arguments: Vec<OsString>| {
        if let Some(remembered) = &remembered {
            arguments.splice(2..2, remembered.flags.clone());
        }
        Command::from_arg_matches(&parser.clone().try_get_matches_from(arguments)?)
    });
    let Some(remembered) = remembered else {
        return Ok(parsed.unwrap_or_else(|error| error.exit()));
    };
    let mut command = parsed.map_err(|error| remembered.blame(&error))?;
    if let Command::Check(check::Args { flags, .. }) | Command::Stress(stress::Args { flags, .. }) =
        &mut command
    {
        flags.settings.remembered = Some(remembered.line);
    }
    Ok(command)
}

pub(crate) fn run() -> Result<ExitCode> {
    let task = parse()?;
    interrupt::catch(process::hangup_signal())?;
    match task {
        Command::Check(args) => check::run(args, || match parse()? {
            Command::Check(args) => Ok(args),
            _ => unreachable!("the command is the same"),
        }),
        Command::Stress(args) => stress::run(&args),
        Command::Run(args) => run::run(args),
        Command::Explain(args) => explain::run(args),
        Command::Lesson(args) => lesson::run(args),
        #[cfg(feature = "installed")]
        Command::Receive(args) => receive::run(args),
        #[cfg(feature = "installed")]
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "judge", &mut script);
            crate::report::Report::default().line(String::from_utf8(script)?.trim_end())?;
            Ok(ExitCode::SUCCESS)
        }
        #[cfg(not(feature = "installed"))]
        Command::OnlyInstalled { .. } => anyhow::bail!(
            "only the installed `judge` has this command: run `cargo install --path xtask`"
        ),
        Command::Bench(args) => bench::run(args),
        Command::Bundle(args) => bundle::run(args),
        Command::New(args) => new::run(args),
    }
}
