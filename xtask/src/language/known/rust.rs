//! Rust.

use crate::language::definition::*;

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc"],
    variable: "RUSTC",
    variables: Variables {
        not_inherited: "RUST_MIN_STACK RUST_BACKTRACE RUSTC_BOOTSTRAP",
        read_by_tool: "RUSTC_",
        ..PLAIN.variables
    },
    has_cargo: true,
    flags: Flags {
        always: "--crate-name solution --cap-lints warn",
        usual: "-O",
        debug: "-Copt-level=1 -Cdebug-assertions -Coverflow-checks",
        warnings: "-Aunused -Anonstandard-style -Adeprecated",
        ..PLAIN.flags
    },
    linker: Some(Linker {
        target: "--print cfg",
        to_microsofts: "-Clink-arg=",
        to_others: "-Clink-arg=-Wl,",
    }),
    standards: &[
        ("Rust 2021", "--edition 2021"),
        ("Rust 2018", "--edition 2018"),
        ("Rust 2024", "--edition 2024"),
        ("Rust 2015", "--edition 2015"),
    ],
    build: "{source} -o {program}",
    version: "-vV",
    lists_inputs: Some("--emit=dep-info=- {source}"),
    hidden_inputs: &[".incbin", ".include ", "#[link("],
    empty_program: "fn main() {}",
    warning: r"^(?<news>warning: .*)\n *--> (?<place>.*)",
    crashes: Crashes {
        last_words: &[
            LastWords(
                &ABORT,
                concat!(
                    r"(?<cause>(?<refusal>memory allocation of \d+ bytes failed))\n",
                    r"(?:note: .*\n|stack backtrace:\n(?s:.*))?\z"
                ),
            ),
            LastWords(&ABORT, r"^(?<cause>thread .* has overflowed its stack)$"),
            LastWords(&[101], r"^thread .* panicked at .*:\n(?<cause>.*)"),
        ],
        ..PLAIN.crashes
    },
    flush: "flush() on your writer",
    ..PLAIN
};
