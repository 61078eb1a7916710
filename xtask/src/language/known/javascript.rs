//! JavaScript, on Node.

use anyhow::Result;

use crate::language::definition::*;
use crate::limits::{Allowance, MB};
use crate::process::stack_ceiling;

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js"],
    allowance: Allowance::new((3, 2), (2, 0)),
    tools: &["node", "nodejs"],
    variable: "NODE",
    variables: Variables {
        not_inherited: "NODE_",
        inherited: "NODE_PATH",
        ..PLAIN.variables
    },
    copy_as: Some("Main.js"),
    support: &[
        ("as-on-linux.cjs", include_str!("support/as-on-linux.cjs")),
        // Hides any above it, whose `type` would change the syntax.
        ("package.json", "{}"),
    ],
    is_interpreted: true,
    build: "-p '`executable=${process.execPath}`'",
    launch,
    crashes: Crashes {
        last_words: &[
            // The place, its line of source, a mark under that, and what was thrown.
            LastWords(
                &[1],
                concat!(
                    r"^.*:\d+\n.*\n[ \t^]+\n+",
                    r"(?<cause>(?<refusal>RangeError: Array buffer allocation failed)?.*)"
                ),
            ),
            LastWords(
                &ABORT,
                r"^FATAL ERROR: (?<cause>(?<refusal>.* out of memory))$",
            ),
        ],
        // Every trace ends with the steps by which Node loaded the program.
        noise: Some(r"^    at (?:.* \()?node:.*\n"),
        ..PLAIN.crashes
    },
    flush: "fs.writeSync(1, line), and read one line at a time",
    ..PLAIN
};

const BAEKJOONS_STACK: u64 = 64 * MB;
/// What `node.exe` is linked with.
const STACK_ON_WINDOWS: u64 = 8 * MB;

/// Node believes `--stack-size`, and crashes if the real stack is not a little larger.
fn launch(made: &Made) -> Result<Launch> {
    let ceiling = stack_ceiling().or(cfg!(windows).then_some(STACK_ON_WINDOWS));
    let real = made.limits.stack_bytes().min(ceiling.unwrap_or(u64::MAX));
    let kilobytes = BAEKJOONS_STACK.min(real - real / 16) / 1024;
    let arguments = format!("--stack-size={kilobytes} -r {{scratch}}/as-on-linux.cjs {{source}}");
    made.interpreter(&arguments).map(Launch::of)
}
