//! Python, on PyPy or else on CPython.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::language::definition::*;
use crate::limits::Allowance;

/// A traceback up to the name of its exception. A syntax error has no first line.
macro_rules! frames {
    () => {
        r#"(?:Traceback \(most recent call last\):\n|^)  File ".*\n(?: .*\n)*"#
    };
}

pub(super) const PYPY: Language = Language {
    name: "Python",
    extensions: &["py"],
    allowance: Allowance::new((3, 2), (2, 128)),
    tools: &["pypy3", "pypy"],
    variable: "PYTHON",
    preferred_tool: virtual_environment,
    variables: Variables {
        not_inherited: "PYTHON PYPY",
        inherited: "PYTHONPATH PYTHONUSERBASE",
        ..PLAIN.variables
    },
    copy_as: Some("Main.py"),
    support: &[(
        "inspect_source.py",
        include_str!("support/inspect_source.py"),
    )],
    is_interpreted: true,
    build: "-E -B -X utf8 {scratch}/inspect_source.py {source} {folder}",
    launch,
    crashes: Crashes {
        last_words: &[
            LastWords(
                &[1],
                concat!(
                    frames!(),
                    r"(?<cause>(?<refusal>(?:numpy\S*_Array)?MemoryError\b)?\S?.*)\n\z"
                ),
            ),
            // Only the program's own message has several lines.
            LastWords(
                &[1],
                concat!(
                    frames!(),
                    r"    .*\b(?:raise|assert)\b.*\n(?: .*\n)*(?<cause>[\w.<>]+: .*)"
                ),
            ),
            LastWords(
                &[0],
                concat!(r"Exception in thread .*:\n", frames!(), r"(?<cause>.+)\n\z"),
            ),
            // From `argparse`.
            LastWords(&[2], r"^usage: (?s:.*)^\S+: (?<cause>error: .*)\n\z"),
        ],
        frame: r#"(?s:.*){source}", line (\d+)"#,
        ..PLAIN.crashes
    },
    flush: "print(…, flush=True)",
    ..PLAIN
};

pub(super) const CPYTHON: Language = Language {
    // On Windows `python3` is often a stub that opens the app store.
    tools: &[if cfg!(windows) { "py" } else { "python3" }, "python"],
    allowance: Allowance::new((3, 2), (2, 32)),
    ..PYPY
};

const LACKS_PYPY: &str = "This ran under CPython, because PyPy is not installed.\nPyPy is often \
    many times faster: install pypy3 to try it.";

fn virtual_environment() -> Option<(PathBuf, &'static str)> {
    let folder = env::var_os("VIRTUAL_ENV").filter(|folder| !folder.is_empty())?;
    let scripts = if cfg!(windows) { "Scripts" } else { "bin" };
    let python = which::which(Path::new(&folder).join(scripts).join("python"));
    Some((python.ok()?, "the virtual environment"))
}

fn launch(made: &Made) -> Result<Launch> {
    let path = made.said("PYTHONPATH").next().unwrap_or_default();
    let python = made.interpreter("-B -X utf8 {source}")?;
    let mut launch = Launch::of(python.env("PYTHONPATH", path));
    let lacks_pypy = PYPY.tools.iter().all(|tool| which::which(tool).is_err());
    launch.advice.if_slow = lacks_pypy.then_some(LACKS_PYPY);
    Ok(launch)
}
