//! `judge.toml`.

use std::fs;

use crate::harness::fixture::helper;
use crate::harness::{Run, Session};

/// In `c/`, the solutions `a.exe` and `B.exe` print 3 where the answer is `3.01`.
fn contest(settings: impl AsRef<[u8]>) -> Session {
    let session = Session::elsewhere();
    session.pair("c/1", ["1 2", "3.01"]);
    session.write("c/judge.toml", settings);
    for name in ["a", "B", "adder", "checker", "lenient", "sized"] {
        fs::copy(helper(name), session.path(&format!("c/{name}.exe"))).unwrap();
    }
    session
}

fn check(session: &Session, file: &str, flags: &[&str]) -> Run {
    session.run(&[&["check", "--json", &format!("c/{file}.exe")], flags].concat())
}

#[test]
fn a_flag_wins_over_a_table_over_the_top_over_the_problem() {
    let session = contest("time-limit-seconds = 70\n[b]\ntime-limit-seconds = 80.5");
    let problem = r#"{"name": "", "timeLimit": 60000, "memoryLimit": 300}"#;
    session.write("c/problem.json", problem);
    let run = check(&session, "a", &[]);
    run.says("limits 70 s, 300 MB")
        .says("judge.toml: --time-limit=70\n");
    check(&session, "B", &[]).says("limits 80.5 s, 300 MB");
    let run = check(&session, "B", &["--time-limit", "90"]);
    run.says("limits 90 s").omits("judge.toml");
}

#[test]
fn a_way_of_comparing_replaces_another() {
    let validator = "validator = 'lenient.exe'\nvalidator-args = '-x'";
    for (settings, flags, verdict, taken) in [
        ("tolerance = 0.1", &[][..], "AC", "--tolerance=0.1\n"),
        (
            "tolerance = 0.1\njobs = 1",
            &["--words"],
            "WA",
            ": --jobs=1\n",
        ),
        (
            "tolerance = 0.1\n[a]\nignore-case = true",
            &[],
            "WA",
            ": --ignore-case\n",
        ),
        (
            "tolerance = 0.1\n[a]\nignore-case = false",
            &[],
            "AC",
            ": --tolerance=0.1\n",
        ),
        (
            "tolerance = 0.1\njobs = 1\n[a]\ntolerance = false",
            &[],
            "WA",
            ": --jobs=1\n",
        ),
        (
            "words = true\n[a]\nchecker = 'checker.exe'",
            &[],
            "AC",
            "checker.exe\n",
        ),
        (
            &format!("{validator}\n[a]\nwords = true"),
            &[],
            "WA",
            ": --words\n",
        ),
        (
            "checker = 'absent'\njobs = 1",
            &["--tolerance", "0.1"],
            "AC",
            ": --jobs=1\n",
        ),
        (
            "checker = 'checker.exe'\n[b]\nwords = true",
            &[],
            "AC",
            "checker.exe\n",
        ),
    ] {
        let run = check(&contest(settings), "a", flags);
        run.gives(&[verdict]).says(taken);
    }
}

#[test]
fn stress_takes_its_programs_from_the_files_folder_and_check_leaves_them() {
    let session = contest("generator = 'sized.exe'\nreference = 'adder.exe'\nseconds = 0.1");
    session.write("c/1.out", "3");
    // This flag needs the file's generator.
    let run = session.run(&["stress", "c/a.exe", "--max-size", "2"]);
    run.exits(0).says("against the reference");
    check(&session, "a", &[]).gives(&["AC"]).omits("generator");
}

#[test]
fn no_other_folders_file_counts() {
    let session = contest("");
    session.write("judge.toml", "tolerance = 0.1");
    check(&session, "a", &[]).gives(&["WA"]).omits("judge.toml");
}

#[test]
fn it_may_be_saved_on_windows() {
    let text = "\u{FEFF}# 오차\r\ntolerance = 0.1\r\n";
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.into(), utf16] {
        check(&contest(bytes), "a", &[]).gives(&["AC"]);
    }
}

#[test]
fn a_fault_in_it_is_named_and_gives_no_verdict() {
    for (settings, reason) in [
        ("tolerence = 0.1", "unknown key `tolerence`; choose from "),
        ("[b]\ntime-limit = 1", "unknown key `time-limit`"),
        ("cmd = 'true'", "unknown key `cmd`"),
        ("checker = check.cpp", "line 1"),
        ("checker = true", "bad `checker`"),
        ("debug = 'yes'", "expected true or false"),
        ("tolerance = 2", "a tolerance is a number"),
        (
            "words = true\nchecker = 'checker.exe'",
            "cannot be used with",
        ),
    ] {
        let run = check(&contest(settings), "a", &[]);
        run.says("judge.toml").refuses(reason);
    }
}
