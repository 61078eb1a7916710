//! `--tests DIR`: cases as other judges and editors lay them out.

use crate::harness::{actor, Run, Session};

/// Each pair of files holds its own text, so a wrong pairing is `WA`.
fn with_pairs(pairs: &[[&str; 2]]) -> Session {
    let session = Session::new();
    for [input, answer] in pairs {
        session.write(&format!("t/{input}"), input);
        session.write(&format!("t/{answer}"), input);
    }
    session
}

fn check(session: &Session) -> Run {
    session.run(&["check", "--tests", "t/", "--json", "--cmd", &actor("echo")])
}

#[test]
fn every_layout_is_paired_and_named_by_its_path() {
    let session = with_pairs(&[
        ["1.in", "1.out"],
        ["atcoder/in/01.txt", "atcoder/out/01.txt"],
        ["atcoder/in/same.in", "atcoder/out/same.in"],
        ["checker/IN/a.in", "checker/Out/a.out"],
        ["coci.dummy.in.1", "coci.dummy.out.1"],
        ["coci.IN.2a", "coci.OUT.2a"],
        ["input2.txt", "output2.txt"],
        ["Input10.TXT", "OUTPUT10.txt"],
        ["secret/1.IN", "secret/1.ans"],
    ]);
    for stray in [
        "a.cpp",
        "notes.txt",
        "1.in.bak",
        "1.desc",
        ".git/x.in",
        "atcoder/in/gen.py",
        "atcoder/out/README",
    ] {
        session.write(&format!("t/{stray}"), "junk");
    }
    session.write("t/a.out", b"\x7fELF");
    let names = [
        "1",
        "atcoder/in/01.txt",
        "atcoder/in/same",
        "checker/IN/a",
        "coci.dummy.in.1",
        "coci.IN.2a",
        "input2.txt",
        "Input10.TXT",
        "secret/1",
    ];
    assert_eq!(check(&session).gives(&["AC"; 9]).column("name"), names);
}

#[test]
fn one_rule_covers_the_other_tools() {
    let pairs = [
        ["01", "01.a"],
        ["001.dat", "001.ans"],
        ["5.inp", "5.oup"],
        ["SUM.INP", "SUM.OUT"],
        ["a.in1", "a.ans1"],
        ["a_input0.txt", "a_output0.txt"],
        ["in1.txt", "ans1.txt"],
        ["in_1.txt", "out_1.txt"],
        ["input4a.txt", "output4a.txt"],
        ["out-of-range.in", "out-of-range.out"],
        ["sampleInput.txt", "sampleOutput.txt"],
        ["ts1_input.txt", "ts1_output.txt"],
    ];
    let session = with_pairs(&pairs);
    session.write("t/a.out1", "what cpbooster saw last");
    for file in ["input1.json", "output1.json", "out-of-range.yaml"] {
        session.write(&format!("t/{file}"), "[]");
    }
    check(&session).gives(&["AC"; 13]);
    for [input, answer] in pairs {
        let session = with_pairs(&[[input, answer], ["z.in", "z.out"]]);
        std::fs::remove_file(session.path(&format!("t/{input}"))).unwrap();
        check(&session).refuses(&format!("{answer} has no input"));
    }
}

#[test]
fn a_lone_or_doubled_file_is_named() {
    for (file, complaint) in [
        ("b.in", "b.in has no answer"),
        ("output1.txt", "output1.txt has no input"),
        ("in/x", "x has no answer"),
        ("a.ans", "a.in has two answers: t/a.ans and t/a.out"),
    ] {
        let session = with_pairs(&[["a.in", "a.out"]]);
        session.write(&format!("t/{file}"), "other");
        check(&session).refuses(complaint);
    }
}

#[test]
fn testdata_follows_the_same_rule() {
    let session = Session::with_one_case();
    for (file, text) in [("only.ans", "ok"), ("x.in", "x"), ("x.ans", "x")] {
        session.write(&format!("cases/mine/{file}"), text);
    }
    session.judge("echo", &[]).gives(&["AC"; 2]);
}

#[test]
#[cfg(unix)]
fn links_are_followed_but_not_round_a_loop() {
    let session = with_pairs(&[["deep/a.in", "deep/a.out"]]);
    let link = |target, name| std::os::unix::fs::symlink(target, session.path(name)).unwrap();
    link("..", "t/deep/up");
    link("itself", "t/itself");
    link("deep/a.in", "t/b.in");
    link("deep/a.out", "t/b.out");
    assert_eq!(
        check(&session).gives(&["AC"; 2]).column("name"),
        ["b", "deep/a"]
    );
    link("gone", "t/c.in");
    check(&session).refuses("c.in is not a readable file");
}

#[test]
fn a_named_problem_lends_its_solver_and_limits() {
    let session = Session::new();
    session.write("t/input1.txt", "4 5");
    session.write("t/output1.txt", "9");
    let run = session.run(&["check", "sum", "--tests", "t", "--json"]);
    run.gives(&["AC"]).says("7.5 s, 96 MB");
    session
        .run(&["check", "--tests", "t"])
        .refuses("needs --solution");
}
