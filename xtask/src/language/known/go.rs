//! Go.

use crate::language::definition::*;
use crate::limits::Allowance;

pub(super) const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    allowance: Allowance::new((1, 2), (1, 512)),
    tools: &["go"],
    variable: "GO",
    variables: Variables {
        not_inherited: "GOFLAGS GOOS GOARCH GOAMD64 GO111MODULE GOWORK GOEXPERIMENT GODEBUG GOGC \
                        GOMEMLIMIT GOTRACEBACK",
        read_by_tool: "GO CGO_",
        // What `go env -w` has stored is a setting too.
        set: &[("GOENV", "off")],
        ..PLAIN.variables
    },
    copy_as: Some("Main.go"),
    makes_its_stack: true,
    build: "build -o {program} {source}",
    version: "version",
    hidden_inputs: &["import \"C\""],
    empty_program: "package main; func main() {}",
    crashes: Crashes {
        last_words: &[
            LastWords(
                &[2],
                concat!(
                    r"(?<cause>fatal error: (?<refusal>(?:runtime: )?out of memory))\n\n",
                    r"(?:runtime stack:|goroutine \d+ )"
                ),
            ),
            LastWords(
                &[2],
                r"(?<cause>(?:panic|fatal error): .*)\n(?s:.*)^goroutine \d+ .*\]:$",
            ),
        ],
        ..PLAIN.crashes
    },
    flush: "Flush() on your bufio.Writer",
    ..PLAIN
};
