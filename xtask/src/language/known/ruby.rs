//! Ruby.

use super::python::CPYTHON;
use crate::language::definition::*;

pub(super) const RUBY: Language = Language {
    name: "Ruby",
    extensions: &["rb"],
    allowance: CPYTHON.allowance,
    tools: &["ruby"],
    variable: "RUBY",
    variables: Variables {
        not_inherited: "RUBYOPT RUBY_",
        ..PLAIN.variables
    },
    copy_as: Some("Main.rb"),
    is_interpreted: true,
    build: "--disable-gems -rrbconfig -e 'begin RubyVM::InstructionSequence.compile_file(ARGV[0]); \
            rescue SyntaxError; abort $!.message end; puts \"executable=#{RbConfig.ruby}\"' {source}",
    launch: |made| made.interpreter("-Eutf-8 {source}").map(Launch::of),
    crashes: Crashes {
        last_words: &[
            LastWords(
                &[1],
                r": (?<cause>(?<refusal>failed to allocate memory \(NoMemoryError\)))\n(?:\t.*\n)*\z",
            ),
            LastWords(&[1], r"^.*:\d+:in [`'].*?': (?<cause>.* \([A-Z][\w:]*\))$"),
        ],
        ..PLAIN.crashes
    },
    flush: "$stdout.flush",
    ..PLAIN
};
