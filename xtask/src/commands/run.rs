//! `run`: builds a solution as `check` does, and runs it once in the user's folder.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use crate::cases::Text;
use crate::language::{self, Purpose};
use crate::limits::{Limits, PartialLimits, Terms, MB};
use crate::report::{self, Report};
use crate::text::units;

/// A build needs some figures, for its stack and for a JVM's heap.
const ROOMY: PartialLimits = PartialLimits {
    time: Some(Limits::NONE.time),
    memory_bytes: Some(16 * 1024 * MB),
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The solution: a source file or an executable
    file: PathBuf,

    /// The input [default: standard input]
    input_file: Option<PathBuf>,

    /// Build with run-time checks that name a fault and its line
    #[arg(long)]
    debug: bool,

    /// Define LOCAL in place of ONLINE_JUDGE and BOJ
    #[arg(long)]
    local: bool,
}

pub(crate) fn run(args: Args) -> Result<ExitCode> {
    // Standard output is the program's.
    let report = Report { to_stderr: true };
    let input = args.input_file.filter(|path| path.as_os_str() != "-");
    let input = input.map(|path| Text::File(path).read()).transpose()?;
    let terms = Terms {
        exact: ROOMY,
        debug: args.debug,
        local: args.local,
        ..Terms::default()
    };
    let name = args.file.display();
    let build = language::build(&args.file, Purpose::Solution(terms))?;
    if let Some(source) = &build.source {
        report.say_all(source.remarks.iter().chain(&source.warnings))?;
    }
    let program = match &build.program {
        Ok(program) => program.clone().within(Limits::NONE),
        Err(error) => {
            report.lines(report::compile_error(&name.to_string(), error))?;
            return Ok(ExitCode::FAILURE);
        }
    };
    report::clear_spinner();
    let run = program.run_on_terminal(input.as_deref())?;
    // Its last line may be open.
    report.lines(io::stdout().is_terminal().then_some(""))?;
    let [cpu, wall] = [run.usage.cpu, run.usage.wall].map(units::time_used);
    let (memory, ending) = (units::memory(run.usage.memory_bytes), run.ending);
    report.say(format!(
        "{name}: {cpu} of CPU time, {wall} in all, {memory}; {ending}"
    ))?;
    Ok(ExitCode::from(u8::from(!run.succeeded())))
}
