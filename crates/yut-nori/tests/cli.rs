//! The `yut-nori` command, run as a user runs it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

const SAMPLE: &str = "1 2 3 4 1 2 3 4 1 2\n";
const PASSING_MATTERS: &str = "5 5 5 5 5 5 5 1 1 1\n";

fn yut_nori(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_yut-nori"));
    command.args(arguments.split_whitespace());
    command
}

fn spawn_piped(arguments: &str) -> Child {
    let mut command = yut_nori(arguments);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit code, standard output and standard error.
fn finish(mut child: Child, input: &str) -> (i32, String, String) {
    // The program may be gone already, having refused its arguments.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

fn run(arguments: &str, input: &str) -> (i32, String, String) {
    finish(spawn_piped(arguments), input)
}

#[test]
fn an_answer_is_all_that_is_printed() {
    let hundred_fives = "5 ".repeat(100);
    for (arguments, input, answer) in [
        ("", SAMPLE, "190\n"),
        ("-", "\u{feff}[1,2,3,4,1,\r\n2,3,4,1,2]", "190\n"),
        ("", PASSING_MATTERS, "138\n"),
        ("--allow-pass", PASSING_MATTERS, "178\n"),
        ("--turns 1", "4", "8\n"),
        ("--turns 100", &hundred_fives, "160\n"),
        ("--batch", "", ""),
        ("--batch --turns 2", "5 2\r\n\r\n1 1", "26\n6\n"),
        ("--batch --allow-pass", PASSING_MATTERS, "178\n"),
    ] {
        assert_eq!(run(arguments, input), (0, answer.into(), String::new()));
    }
}

#[test]
fn bad_input_or_usage_exits_2_with_the_cause() {
    for (arguments, input, cause) in [
        (
            "",
            "1 2 3 6",
            "line 1, column 7: throw 4 must be between 1 and 5, found 6",
        ),
        ("", "", "throw 1 must be"),
        ("", "1 2 3 4 1 2 3 4 1", "throw 10 must be"),
        ("", "1 2 3 4 1 2 3 4 1 2 3", "column 21: too many values"),
        ("--explain", "0", "throw 1 must be"),
        ("--turns 3", SAMPLE, "too many values"),
        ("--turns 0", "", "--turns"),
        ("--turns 101", "", "--turns"),
        (
            "--batch",
            "1 2 3 4 1\n2 3 4 1 2\n",
            "found the end of the line",
        ),
        ("--fast", SAMPLE, "--fast"),
        ("no-such-\x1b[2J", SAMPLE, r"no-such-\x1b[2J"),
        ("one \x1b[2J\u{202e}", SAMPLE, r"\x1b[2J\u{202e}"),
    ] {
        let (code, out, err) = run(arguments, input);
        assert_eq!((code, out.as_str()), (2, ""), "{arguments} {input}");
        assert!(err.starts_with("error: ") && err.contains(cause), "{err}");
    }
}

#[test]
fn a_batch_file_is_answered_up_to_its_first_bad_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, [SAMPLE, PASSING_MATTERS, "1 x\n", SAMPLE].concat()).unwrap();
    let output = yut_nori("--batch").arg(file.path()).output().unwrap();
    assert_eq!(
        (output.status.code(), &*output.stdout),
        (Some(2), &b"190\n138\n"[..])
    );
    assert!(output
        .stderr
        .starts_with(b"error: line 3, column 3: throw 2"));
}

#[test]
fn a_batch_answers_each_line_before_the_next_arrives() {
    let _watchdog = judge_io::testkit::watchdog();
    let mut child = spawn_piped("--batch");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (game, answer) in [
        (SAMPLE, "190"),
        (&format!("{PASSING_MATTERS}\n1 1"), "138"),
        (" 1 1 1 1 1 1 1 1\n", "133"),
    ] {
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(game.as_bytes())
            .unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    assert_eq!(finish(child, "").0, 0);
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = spawn_piped("--batch --explain");
    drop(child.stdout.take());
    assert_eq!(finish(child, SAMPLE), (0, String::new(), String::new()));
}

#[test]
fn a_closed_pipe_does_not_hide_a_bad_line() {
    let mut games = tempfile::NamedTempFile::new().unwrap();
    writeln!(games, "{SAMPLE}6").unwrap();
    // The reading end is the input of a program that has ended, so it is closed from the start.
    let mut gone = spawn_piped("--version");
    let pipe = gone.stdin.take().unwrap();
    gone.wait().unwrap();
    let mut command = yut_nori("--batch");
    let output = command.arg(games.path()).stdout(pipe).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: line 2, column 1"));
}

#[test]
fn a_piped_explanation_has_no_colour() {
    let (code, out, err) = run("--explain --allow-pass", PASSING_MATTERS);
    assert_eq!((code, err.as_str()), (0, ""));
    assert!(out.contains("[10] > 13a") && out.ends_with("\nBest score: 178\n"));
    assert!(!out.contains('\x1b'));
}

#[test]
fn the_examples_in_the_help_work() {
    let (_, help, _) = run("--help", "");
    let examples = help.lines().filter_map(|line| line.strip_prefix("  echo "));
    let outputs = examples.map(|example| {
        let (input, command) = example.split_once("| yut-nori").unwrap();
        let (_, out, _) = run(command.split("  ").next().unwrap(), input);
        out.lines().last().unwrap().to_owned()
    });
    assert_eq!(
        outputs.collect::<Vec<_>>(),
        ["190", "178", "Best score: 75"]
    );
    let version = format!("yut-nori {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run("--version", "").1, version);
}

#[cfg(unix)]
#[test]
fn a_terminal_gets_a_prompt_an_answer_without_end_of_file_and_colour_unless_refused() {
    use rustix::pty::{grantpt, openpt, ptsname, unlockpt, OpenptFlags};
    use std::fs::File;

    let _watchdog = judge_io::testkit::watchdog();
    for (no_color, coloured) in [("", true), ("1", false)] {
        let mut person = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&person).and_then(|()| unlockpt(&person)).unwrap();
        let path = ptsname(&person, []).unwrap().into_string().unwrap();
        let terminal = || File::options().read(true).write(true).open(&path).unwrap();
        let mut command = yut_nori("--explain");
        command.env("TERM", "xterm").env("NO_COLOR", no_color);
        command.env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
        command
            .stdin(terminal())
            .stdout(terminal())
            .stderr(terminal());
        let mut child = command.spawn().unwrap();

        person.write_all(b"1 2 3 4 1\n2 3 4 1 2\n").unwrap();
        let lines = BufReader::new(&person).lines().map(Result::unwrap);
        let screen: String = lines.take_while(|line| line != "Best score: 190").collect();
        assert!(screen.contains("Type 10 throws from 1 to 5"), "{screen}");
        assert_eq!(screen.contains('\x1b'), coloured);
        assert!(child.wait().unwrap().success());
    }
}
