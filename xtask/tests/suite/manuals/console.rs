//! Runs every `console` block and compares what it prints.
//!
//! A line that starts with `$ ` is a command, and the lines up to the next are its standard output
//! and standard error. In those, `...` stands for any lines and `[..]` for any text. Measured times
//! and sizes are not compared. A command must succeed, unless it ends in a remark like `# exit 1`.
//!
//! No shell is needed. A command is `echo`, `printf`, `judge`, a solver or `cargo run -p SOLVER`, or
//! a pipe of them. `cargo install` is left to `.ci/install`. A block that names a file after its
//! language is written to that file first.

use std::fs;

use snapbox::{Assert, IntoData};

use super::page::pages;
use crate::harness::solvers::program;
use crate::harness::{Run, Session};

struct Example<'a> {
    command: &'a str,
    output: &'a str,
}

#[test]
fn the_solvers_examples_print_what_they_show() {
    run_examples(|page| !page.starts_with("xtask"));
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn so_do_the_runners() {
    run_examples(|page| page.starts_with("xtask"));
}

fn run_examples(is_wanted: fn(&str) -> bool) {
    let mut count = 0;
    // A Korean twin has the same blocks.
    for page in pages()
        .iter()
        .filter(|page| is_wanted(&page.name) && !page.name.ends_with(".ko.md"))
    {
        let session = Session::elsewhere();
        for block in &page.blocks {
            if let Some((_language, file)) = block.language.split_once(' ') {
                session.write(file, &block.text);
            }
        }
        for Example { command, output } in page.blocks_in("console").flat_map(examples) {
            if command.starts_with("cargo install ") {
                continue;
            }
            println!("{}: {command}", page.name);
            let words = shell_words::split(command).unwrap();
            let stages = words.split(|word| word == "|");
            let (printed, status) = stages.fold((String::new(), 0), |(input, status), stage| {
                assert_eq!(status, 0, "{input}");
                run(stage, &input, &session)
            });
            let remark = command.split_once("# exit ").map(|(_, rest)| &rest[..1]);
            assert_eq!(status.to_string(), remark.unwrap_or("0"), "{printed}");
            let expected = without_measurements(output).into_data();
            Assert::new().normalize_paths(false).eq(printed, expected);
            count += 1;
        }
    }
    assert!(count > 0, "no example was found");
}

fn examples(block: &str) -> Vec<Example<'_>> {
    assert!(block.starts_with("$ "), "no command starts\n{block}");
    let mut starts = vec![0];
    starts.extend(block.match_indices("\n$ ").map(|(at, _)| at + 1));
    starts.push(block.len());
    let example = |ends: &[usize]| {
        let (command, output) = block[ends[0] + 2..ends[1]].split_once('\n').unwrap();
        Example { command, output }
    };
    starts.windows(2).map(example).collect()
}

/// A solver runs in the session's folder, where it may leave files for the page's later examples.
fn run(words: &[String], input: &str, session: &Session) -> (String, i32) {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (solver, arguments) = match &words[..] {
        ["echo", words @ ..] => return (words.join(" ") + "\n", 0),
        ["printf", text] => return (text.replace("\\n", "\n"), 0),
        ["cargo", "run", rest @ ..] => {
            let end = rest.iter().position(|&word| word == "--");
            let (flags, arguments) = rest.split_at(end.unwrap_or(rest.len()));
            let solver = program(flags.last().unwrap());
            (solver, arguments.get(1..).unwrap_or_default())
        }
        [name, rest @ ..] => (program(name), rest),
        [] => panic!("a command is empty"),
    };
    let printed = tempfile::NamedTempFile::new().unwrap();
    let mut command = session.program_reading(solver, input);
    let stream = || printed.as_file().try_clone().unwrap();
    let run = Run::of(command.args(arguments).stdout(stream()).stderr(stream()));
    (fs::read_to_string(&printed).unwrap(), run.code.unwrap())
}

/// Puts `[..]` for each figure like `2.9 ms` or `4.4 MB`, with the case named after it. Limits stay.
fn without_measurements(output: &str) -> String {
    const UNITS: [&str; 8] = ["ns", "µs", "ms", "s", "kB", "KB", "MB", "GB"];
    let mut pattern = String::new();
    for line in output.lines() {
        let (measured, limits) = line.split_at(line.find("limits ").unwrap_or(line.len()));
        let mut words = measured.split(' ').peekable();
        let mut kept: Vec<&str> = Vec::new();
        while let Some(word) = words.next() {
            if word.parse::<f64>().is_ok() && words.next_if(|unit| UNITS.contains(unit)).is_some() {
                words.next_if(|case| case.starts_with('(') && case.ends_with(')'));
                // Figures are padded to line up.
                while kept.pop_if(|word| word.is_empty()).is_some() {}
                while words.next_if_eq(&"").is_some() {}
                kept.push("[..]");
            } else {
                kept.push(word);
            }
        }
        let measured = kept.join(" ").replace("[..] ", "[..]");
        pattern.extend([&measured, limits, "\n"]);
    }
    pattern
}

#[test]
fn only_measurements_are_left_out() {
    let line = "AC  a  9/9  peak 2.3 MB  slowest 2.9 ms (b)  limits 2 s, 128 MB\n1 2 s\n";
    let pattern = "AC  a  9/9  peak [..]slowest [..]limits 2 s, 128 MB\n1 [..]\n";
    assert_eq!(without_measurements(line), pattern);
}
