//! Kotlin, where it differs from Java.

use super::java::{on_jvm, JAVA};
use crate::language::definition::*;

pub(super) const KOTLIN: Language = Language {
    name: "Kotlin",
    extensions: &["kt"],
    tools: &["kotlinc"],
    variable: "KOTLINC",
    variables: Variables {
        read_by_tool: "KOTLIN",
        ..JAVA.variables
    },
    copy_as: Some("Main.kt"),
    name_for: PLAIN.name_for,
    links_files: false,
    flags: Flags {
        always: JAVA.flags.always,
        ..PLAIN.flags
    },
    build: "-nowarn -include-runtime -d {out}/solution.jar {source}",
    empty_program: "fun main() {}",
    launch: |made| on_jvm(made, "-jar {out}/solution.jar"),
    ..JAVA
};
