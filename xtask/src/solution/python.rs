//! Python, checked for syntax first as judges do.

use anyhow::{ensure, Result};

use super::compile::Workshop;
use crate::binaries::Built;
use crate::process::Program;

/// No `__pycache__` beside the user's file, and UTF-8 whatever the locale.
const FLAGS: [&str; 3] = ["-B", "-X", "utf8"];

/// Also prints the real interpreter, so that a launcher such as pyenv's is not timed on every case.
const CHECK: &str = "\
import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable)";

pub(super) fn compile(workshop: &mut Workshop<'_>) -> Result<Built> {
    let checker = workshop.tool.clone().args(FLAGS).args(["-c", CHECK]);
    let printed = match workshop.run(checker.arg(workshop.source))? {
        Ok(printed) => String::from_utf8(printed)?,
        Err(error) => return Ok(Err(error)),
    };
    let interpreter = printed.trim();
    ensure!(!interpreter.is_empty(), "Python did not say where it is");
    Ok(Ok(Program::new(interpreter)
        .args(FLAGS)
        .arg(workshop.source)))
}
