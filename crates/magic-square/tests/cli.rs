//! The `magic-square` command, run as a user runs it.

use std::io::{Seek, Write};
use std::process::{Command, Stdio};

const PROGRAM: &str = env!("CARGO_BIN_EXE_magic-square");
const SAMPLE: &str = "0 12 12\n16 10 0\n8 8 14\n";
const ANSWER: &str = "6 12 12\n16 10 4\n8 8 14\n";

#[derive(Debug, PartialEq)]
struct Outcome {
    code: i32,
    out: String,
    err: String,
}

fn run(arguments: &[&str], input: &str) -> Outcome {
    let mut stdin = tempfile::tempfile().unwrap();
    write!(stdin, "{input}")
        .and_then(|()| stdin.rewind())
        .unwrap();
    let output = Command::new(PROGRAM)
        .args(arguments)
        .stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    outcome(
        output.status.code().unwrap(),
        &text(output.stdout),
        &text(output.stderr),
    )
}

fn outcome(code: i32, out: &str, err: &str) -> Outcome {
    let (out, err) = (out.into(), err.into());
    Outcome { code, out, err }
}

#[test]
fn the_square_is_all_that_is_printed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, SAMPLE.replace('\n', "\r\n")).unwrap();
    let answered = outcome(0, ANSWER, "");
    assert_eq!(run(&[], SAMPLE), answered);
    assert_eq!(
        run(&["-"], "[[0, 12, 12], [16, 10, 0], [8, 8, 14]]"),
        answered
    );
    assert_eq!(run(&[file.path().to_str().unwrap()], ""), answered);
}

#[test]
fn no_completion_exits_1_with_the_reason() {
    let reason = "no completion: the top row would sum to 6 but the middle row to 15\n";
    assert_eq!(run(&[], "1 2 3\n4 5 6\n7 8 0\n"), outcome(1, "", reason));
    let explained = run(&["--explain"], "1 2 3\n4 5 6\n7 8 0\n");
    assert_eq!((explained.code, explained.err.as_str()), (1, reason));
    assert!(explained.out.contains("line sum = 1 + 2 + 3 = 6\n"));
}

#[test]
fn several_completions_exit_1_and_show_two() {
    let two = "several completions, such as\n2 2 2\n2 2 2\n2 2 2\nand\n3 1 2\n1 2 3\n2 3 1\n";
    assert_eq!(run(&[], "0 0 0\n0 2 0\n0 0 0\n"), outcome(1, "", two));
}

#[test]
fn bad_input_or_usage_exits_2_with_the_cause() {
    let cases: [(&[&str], &str, &str); 9] = [
        (&[], "", "the top left cell must be"),
        (
            &[],
            "8 1 6\n3 -5 7\n",
            "line 2, column 3: the centre cell must be between 0 and",
        ),
        (
            &[],
            "1000000000000001",
            "and 1000000000000000, found 1000000000000001",
        ),
        (&[], "8 1 6\n3 5 7\n4 9\n", "the bottom right cell must be"),
        (
            &[],
            "8 1 6\n3 5 7\n4 9 2 0\n",
            "line 3, column 7: too many values",
        ),
        (&["--explain"], "20,000 0 0\n0 0 0\n0 0 0\n", "comma"),
        (&["--fast"], SAMPLE, "--fast"),
        (&["no-such-\x1b[2J"], SAMPLE, r"no-such-\x1b[2J"),
        (&["one", "\x1b[2J\u{202e}"], SAMPLE, r"\x1b[2J\u{202e}"),
    ];
    for (arguments, input, cause) in cases {
        let Outcome { code, out, err } = run(arguments, input);
        assert!(code == 2 && out.is_empty(), "{arguments:?} {input}");
        assert!(err.starts_with("error: ") && err.contains(cause), "{err}");
    }
}

#[test]
fn the_help_has_examples_and_the_version_is_the_crates() {
    let help = run(&["--help"], "").out;
    assert!(help.contains("echo 0 1 6  3 0 7  4 9 0 | magic-square --explain"));
    let explained = run(&["--explain"], "0 1 6  3 0 7  4 9 0");
    assert_eq!((explained.code, explained.err.as_str()), (0, ""));
    assert!(explained
        .out
        .ends_with("    8  1  6\n    3  5  7\n    4  9  2\n"));
    let version = concat!("magic-square ", env!("CARGO_PKG_VERSION"), "\n");
    assert_eq!(run(&["--version"], ""), outcome(0, version, ""));
}

/// Runs the program with nobody reading its output.
fn run_into_closed_pipe(arguments: &[&str], input: &str) -> Outcome {
    let mut command = Command::new(PROGRAM);
    let [stdin, stdout, stderr] = [(); 3].map(|()| Stdio::piped());
    let mut child = command
        .args(arguments)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(stderr)
        .spawn()
        .unwrap();
    child.stdout = None;
    write!(child.stdin.take().unwrap(), "{input}").unwrap();
    let output = child.wait_with_output().unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    outcome(output.status.code().unwrap(), "", &err)
}

#[test]
fn a_closed_pipe_changes_neither_the_exit_code_nor_the_message() {
    assert_eq!(run_into_closed_pipe(&[], SAMPLE), outcome(0, "", ""));
    for arguments in [&[][..], &["--explain"]] {
        for (input, code) in [
            ("1 2 3  4 5 6  7 8 0", 1),
            ("0 0 0  0 2 0  0 0 0", 1),
            ("x", 2),
        ] {
            let expected = outcome(code, "", &run(arguments, input).err);
            assert_eq!(run_into_closed_pipe(arguments, input), expected);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_person_typing_is_prompted_and_answered_after_the_ninth_value() {
    use rustix::pty;
    use std::fs::File;

    let _watchdog = judge_io::testkit::watchdog();
    let mut keyboard = File::from(pty::openpt(pty::OpenptFlags::RDWR).unwrap());
    pty::grantpt(&keyboard).unwrap();
    pty::unlockpt(&keyboard).unwrap();
    let name = pty::ptsname(&keyboard, []).unwrap();
    let terminal = File::open(name.to_str().unwrap()).unwrap();
    write!(keyboard, "{SAMPLE}").unwrap();
    let output = Command::new(PROGRAM).stdin(terminal).output().unwrap();
    assert_eq!(output.stdout, ANSWER.as_bytes());
    assert!(output.stderr.starts_with(b"Type three rows"));
}
