//! Java, and the JVM that runs it.

use std::fs;
use std::path::{Path, MAIN_SEPARATOR};

use anyhow::Result;
use walkdir::WalkDir;

use crate::language::definition::*;
use crate::limits::{Allowance, MB};
use crate::text;

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    allowance: Allowance::new((2, 1), (2, 16)),
    tools: &["javac"],
    variable: "JAVAC",
    variables: Variables {
        not_inherited: "JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA JAVA_OPTS CLASSPATH",
        read_by_tool: "JAVA_HOME",
        ..PLAIN.variables
    },
    takes_cp949: true,
    copy_as: Some("Main.java"),
    name_for: public_class,
    links_files: true,
    makes_its_stack: true,
    flags: Flags {
        // A compiler that runs for a second does not repay the JVM's own optimiser.
        always: "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData",
        ..PLAIN.flags
    },
    build: "-J-Duser.language=en -J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8 \
            -encoding UTF-8 -proc:none -cp {out} -d {out} {source}",
    // The launcher answers this without starting a JVM.
    version: "-J-fullversion",
    empty_program: "class Main {}",
    launch,
    crashes: Crashes {
        // The code is 0 if the thread was not the main one.
        last_words: &[
            LastWords(
                &[1, 0],
                concat!(
                    r#"(?:Exception in thread "[^"]*"|^Exception:) "#,
                    r"(?<cause>(?<refusal>java\.lang\.OutOfMemoryError).*)\n(?:\t.*\n)*\z"
                ),
            ),
            LastWords(
                &[1, 0],
                r#"Exception in thread "[^"]*" (?<cause>.*)\n(?:(?:.*\n)*\t.*\n)?\z"#,
            ),
        ],
        ..PLAIN.crashes
    },
    flush: "System.out.flush(), or flush() on your writer",
    ..PLAIN
};

const WANTS_MAIN: &str = "online judges want the class named Main, and no `package` line";
const GARBAGE_COUNTS: &str = "Baekjoon's settings start the heap at 1 GB, so garbage counts as \
    memory until it is collected.\nReuse arrays and objects instead of making new ones at every step.";

/// What the JVM takes beside its heap: code, classes and the compiler's work.
const JVM_MEGABYTES: u64 = 64;

fn launch(made: &Made) -> Result<Launch> {
    let mut launch = on_jvm(made, "-cp {out}")?;
    match main_class(&made.places.out(), &made.places.source) {
        Some(class) => {
            launch.reminder = (class != "Main").then(|| format!("running {class}; {WANTS_MAIN}"));
            launch.program = launch.program.map(|java| java.arg(class));
        }
        None => launch.program = Err(format!("no class has `main`; {WANTS_MAIN}")),
    }
    Ok(launch)
}

/// Baekjoon's heap starts at 1 GB, so garbage is collected late and counts as memory. Any other
/// starts small and stays within the limit, so that only live data can pass it.
pub(super) fn on_jvm(made: &Made, arguments: &str) -> Result<Launch> {
    let limit = made.limits.memory_bytes / MB;
    let fitted = limit.saturating_sub(JVM_MEGABYTES).max(limit / 2).max(16);
    let is_baekjoons = made.purpose.has_baekjoons_memory();
    let (least, most, stack) = match is_baekjoons {
        true => (1024, 1920, 512),
        false => (16, fitted, made.limits.stack_bytes() / MB),
    };
    let assertions = if made.purpose.debug() { "-ea" } else { "-da" };
    let marks = made
        .purpose
        .marks(["-DONLINE_JUDGE=true -DBOJ=1", "-DLOCAL=true"]);
    let arguments = format!(
        "-Xms{least}m -Xmx{most}m -Xss{stack}m -XX:+UseSerialGC -XX:-UsePerfData {assertions} \
         {marks} -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
         -Duser.language=en -Duser.country=US {arguments}"
    );
    let mut launch = Launch::of(made.host("java", &arguments)?);
    launch.advice.if_large = is_baekjoons.then_some(GARBAGE_COUNTS);
    Ok(launch)
}

/// A public class must be in a file of its own name. A guess saves a run of `javac`, which asks
/// for the right name if the guess was wrong.
fn public_class(source: &[u8], complaint: Option<&str>) -> Option<String> {
    let source = String::from_utf8_lossy(source);
    let rest = match complaint {
        Some(complaint) => complaint.split_once("should be declared in a file named ")?,
        None => source.split_once("public class ")?,
    };
    let is_end = |c: char| !c.is_alphanumeric() && !"_$".contains(c);
    let name = rest.1.split(is_end).next()?;
    (1..200)
        .contains(&name.len())
        .then(|| format!("{name}.java"))
}

/// The full name of the class to run: one that has `main`, and `Main` or the public one first.
fn main_class(classes: &Path, source: &Path) -> Option<String> {
    /// The name as a class file's table of constants holds it.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    const ARGUMENTS: &[u8] = b"([Ljava/lang/String;)V";
    let files = WalkDir::new(classes).sort_by_file_name().into_iter();
    let ranked = files.flatten().filter_map(|file| {
        let (code, stem) = (fs::read(file.path()).ok()?, file.path().file_stem());
        // From Java 25 `main` may take no arguments.
        let rank = (
            !text::contains(&code, ARGUMENTS),
            stem? != "Main",
            stem != source.file_stem(),
        );
        text::contains(&code, MAIN).then(|| (rank, file.path().with_extension("")))
    });
    let (_, class) = ranked.min()?;
    let name = class.strip_prefix(classes).ok()?.to_string_lossy();
    Some(name.replace(MAIN_SEPARATOR, "."))
}
