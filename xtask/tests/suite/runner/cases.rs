//! Which files are cases, and in which order they run.

use crate::harness::fixture::helper;
use crate::harness::{actor, Session};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let marked = format!("\u{FEFF}{text}");
    marked.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn cases_are_reported_in_natural_order_on_any_number_of_jobs() {
    let session = Session::new();
    let huge = "a99999999999999999999999";
    let names = [
        "2", "10", "a", "a02", "a2", "a2-b", "a10", huge, "B", "c", "case-1", "case-2", "case-10",
        "v1.2", "예제 1",
    ];
    for (index, name) in names.iter().enumerate() {
        let text = "x".repeat(20 - index);
        session.case(name, &text, &text);
    }
    for jobs in ["1", "3", "99999"] {
        let run = session.judge("echo", &["--jobs", jobs]);
        assert_eq!(run.gives(&["AC"; 15]).column("name"), names);
    }
}

#[test]
fn stray_files_are_not_cases() {
    let session = Session::with_one_case();
    for stray in [
        "README.md",
        ".DS_Store",
        "._only.in",
        "only.in~",
        "only.in.bak",
        "lone.note",
    ] {
        session.write(&format!("cases/mine/{stray}"), "junk");
    }
    session.judge("echo", &[]).gives(&["AC"]);
}

#[test]
fn files_saved_on_windows_mean_the_same() {
    let session = Session::new();
    session.case("bom", "\u{FEFF}1 2\r\n", "\u{FEFF}3\r\n\r\n");
    session.case(
        "le",
        utf16("1 2\r\n", u16::to_le_bytes),
        utf16("3\r\n", u16::to_le_bytes),
    );
    session.case("be", "1 2", utf16("3", u16::to_be_bytes));
    session.write("cases/mine/UPPER.IN", "1 2");
    session.write("cases/mine/UPPER.OUT", "3");
    session.judge("sum", &[]).gives(&["AC"; 4]);

    session.case("be", "1 2", b"\xFF\xFE3");
    session
        .judge("sum", &[])
        .refuses("be.out is damaged UTF-16");
}

#[test]
fn input_reaches_the_program_with_lf_line_ends() {
    let session = Session::new();
    session.case("crlf", "ab\r\nc\r\n", "5");
    session.case("cr", "ab\rc", "5");
    session.case("unended", "ab\nc", "5");
    session.judge("length", &[]).gives(&["AC"; 3]);
}

#[test]
fn an_input_without_an_answer_is_shown_or_given_to_the_reference() {
    let session = Session::new();
    session.write("cases/mine/new.in", "40 2");
    let run = session.judge("sum", &["--case", "n*"]);
    run.gives(&[]).says("no answer").says("output    42");
    let reference = ["--reference", &helper("adder")];
    session.judge("sum", &reference).gives(&["AC"]);
    session.judge("echo", &reference).gives(&["WA"]);
}

#[test]
fn an_unpaired_file_is_never_a_pass() {
    for (file, complaint) in [
        ("a.in", "a.in has no answer"),
        ("a.out", "a.out has no input"),
        ("new.in.txt", "new.in.txt has no answer"),
        ("old/x.in", "x.in has no answer"),
    ] {
        let session = Session::with_one_case();
        session.write(&format!("cases/mine/{file}"), "ok");
        session.judge("echo", &[]).refuses(complaint);
    }
}

#[test]
fn an_empty_run_is_never_a_pass() {
    let session = Session::new();
    session.judge("echo", &[]).refuses("cases is not a folder");
    session.write("cases/mine/README", "");
    session.judge("echo", &[]).refuses("no cases in cases");
    session
        .run(&["check", "--testdata", "cases"])
        .refuses("no cases");
    session
        .run(&["check", "sum", "--testdata", "cases"])
        .refuses("no cases in cases");
    session.case("a", "", "");
    session
        .judge("echo", &["--case", "b"])
        .refuses("no case is named `b`");
}

#[test]
fn case_selects_by_whole_name() {
    let session = Session::new();
    for name in ["1", "10", "2", "3"] {
        session.case(name, "", "");
    }
    let run = session.judge(
        "echo",
        &["--case", "3.in", "--case", "1", "--case", "mine/2"],
    );
    assert_eq!(run.column("name"), ["1", "2", "3"]);
    let run = session.judge("echo", &["--case", "1*"]);
    assert_eq!(run.column("name"), ["1", "10"]);
}

#[test]
fn fail_fast_stops_at_the_first_failure_in_order() {
    let session = Session::new();
    for (name, answer) in [("1", "ok"), ("2", "no"), ("3", "no"), ("4", "ok")] {
        session.case(name, "ok", answer);
    }
    let run = session.judge("log=runs echo", &["--fail-fast"]);
    run.gives(&["AC", "WA"]).says("skipped 2 cases");
    assert_eq!(session.read("runs").lines().count(), 2);
    session
        .judge("echo", &["--fail-fast", "--jobs", "4"])
        .gives(&["AC", "WA"]);
    session.judge("echo", &[]).gives(&["AC", "WA", "WA", "AC"]);
}

#[test]
fn a_bad_request_is_refused_with_its_reason() {
    let session = Session::with_one_case();
    let echo = actor("echo");
    let requests: [(&[&str], &str); 10] = [
        (
            &["nothing"],
            "unknown problem `nothing`; choose from broken, mine, sum",
        ),
        (&["other", "--cmd", &echo], "unknown problem `other`"),
        (&["mine"], "needs --solution or --cmd"),
        (&["--cmd", &echo], "exactly one problem"),
        (&["mine", "sum", "--cmd", &echo], "exactly one problem"),
        (&["mine", "--cmd", "./absent 1"], "cannot run `./absent`"),
        (&["mine", "--cmd", "'open"], "cannot split"),
        (&["mine", "--cmd", " "], "the command is empty"),
        (
            &["mine", "--solution", "absent.cpp"],
            "cannot read absent.cpp",
        ),
        (
            &["mine", "--solution", "cases/mine/only.in"],
            "run anything else with --cmd",
        ),
    ];
    for (request, reason) in requests {
        session
            .run(&[&["check", "--testdata", "cases"], request].concat())
            .refuses(reason);
    }
}

#[test]
fn a_command_is_split_like_a_shells_but_not_run_by_one() {
    let session = Session::new();
    session.case("words", "", "two  words\n$HOME;*>x\n");
    session
        .judge("'say=two  words' say=$HOME;*>x", &[])
        .gives(&["AC"]);
}
