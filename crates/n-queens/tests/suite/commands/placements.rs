//! The `list`, `place`, `complete` and `check` commands, run as a user runs them.

use std::io::Read;
use std::process::Stdio;

use crate::program::{command, run};

#[test]
fn prints_the_answer_and_nothing_else() {
    let empty_17 = format!("17{}", " 0".repeat(17));
    let cases = [
        ("list 4", "", "2 4 1 3\n3 1 4 2\n"),
        ("list 3", "", ""),
        ("list 0", "", "\n"),
        ("list 8 --limit 1", "", "1 5 8 6 3 7 2 4\n"),
        ("list 32 --limit 0", "", ""),
        (
            "list 4 --board",
            "",
            ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
        ),
        ("place 1", "", "1\n"),
        ("place 2", "", "-1\n"),
        ("place 3 --board", "", "-1\n"),
        ("place 4 --board", "", ".Q..\n...Q\nQ...\n..Q.\n"),
        ("complete", "4\n0 1 0 0\n", "3 1 4 2\n"),
        ("complete -", "4\n1 0 0 0\n", "-1\n"),
        ("complete --board", "4\n1 0 0 0\n", "-1\n"),
        (
            "complete --board",
            ".*..\n....\n....\n....\n",
            ".*Q.\nQ...\n...Q\n.Q..\n",
        ),
        ("complete --count", "8\n0 0 0 0 0 0 0 0\n", "92\n"),
        ("complete --count", "8\n1 0 0 0 0 0 0 0\n", "4\n"),
        ("complete --count", &empty_17, "95815104\n"),
        ("complete --count", "0", "1\n"),
        ("complete --count", "*\n", "0\n"),
        ("check", "2 4 1 3\n\n1\n", "valid\nvalid\n"),
    ];
    for (arguments, input, expected) in cases {
        assert_eq!(
            run(arguments, input),
            (0, expected.into(), String::new()),
            "{arguments}"
        );
    }
}

#[test]
fn refuses_bad_usage_and_bad_input() {
    let cases = [
        ("list 33", "", "n must be between 0 and 32, found 33"),
        ("list -1", "", "invalid value '-1'"),
        ("place 10000001", "", "n must be between 0 and 10000000"),
        ("place 10001 --board", "", "--board draws n up to 10000"),
        (
            "complete",
            "..\n.\n",
            "line 2, column 2: row 2 must have 2 squares",
        ),
        ("complete --count --board", "1 0", "cannot be used with"),
        ("complete no-such-board.txt", "", "no-such-board.txt"),
        ("check", "\n", "expected a placement"),
        ("check", "1 3\n", "line 1, column 3: the column of row 2"),
    ];
    for (arguments, input, expected) in cases {
        let (code, out, errors) = run(arguments, input);
        assert_eq!((code, out.as_str()), (2, ""), "{arguments}");
        assert!(
            errors.starts_with("error: ") && errors.contains(expected),
            "{errors}"
        );
    }
}

#[test]
fn names_queens_that_attack_each_other() {
    let pair = "the queens at row 1, column 1 and row 2, column 2 share a diagonal\n";
    let note = format!("no completion: {pair}");
    assert_eq!(
        run("complete", "4 1 2 0 0"),
        (0, "-1\n".into(), note.clone())
    );
    assert_eq!(run("complete --count", "Q.\n.Q"), (0, "0\n".into(), note));
    let verdicts = format!("invalid: {pair}valid\n");
    assert_eq!(run("check", "1 2\n1\n"), (1, verdicts, String::new()));
}

#[test]
fn reads_a_board_from_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "....\r\nQ...\r\n....\r\n....").unwrap();
    let output = command("complete").arg(file.path()).output().unwrap();
    assert_eq!(output.stdout, b"3 1 4 2\n");
}

#[test]
fn streams_and_ends_quietly_on_a_closed_pipe() {
    let _watchdog = judge_io::testkit::watchdog();
    for arguments in ["list 20", "place 1000000", "place 10000 --board"] {
        let mut command = command(arguments);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{arguments}"
        );
    }
}
