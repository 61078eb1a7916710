//! What a run says, saves and trusts is so.

use serde_json::json;

use super::beside::{EASY, RIGHT, TELLING, WRONG};
use crate::harness::fixture::helper;
use crate::harness::{actor, Run, Session};

/// With a generator that prints only `1 2`.
fn stress(session: &Session, flags: &[&str]) -> Run {
    let generator = helper("constant");
    let fixed = [
        "stress",
        "--seed",
        "1",
        "--seconds",
        "0.1",
        "--generator",
        &generator,
    ];
    session.run(&[&fixed, flags].concat())
}

#[test]
fn stress_runs_the_cases_beside_the_file_first() {
    let session = Session::elsewhere();
    session.pair("1", EASY);
    session.pair("tests/2", ["3 3", "6"]);
    session.write("nohup.out", "");
    session.write("wrong.rs", WRONG);
    let run = stress(&session, &["wrong.rs", "--json"]);
    run.exits(1).says("failed 1 of 2 cases");
    assert_eq!(run.json()["counterexample"]["input"], "3 3\n");
    assert_eq!(run.json()["left_out"][0]["path"], "nohup.out");
}

#[test]
fn only_inputs_that_ran_are_counted() {
    let session = Session::with_samples();
    let command = actor("log=runs sum");
    stress(&session, &["--cmd", &command, "--tests", "."])
        .exits(0)
        .says("passed 2 committed cases")
        .says("tried 0 inputs");
    assert_eq!(session.read("runs").lines().count(), 2);

    // All its inputs are cases.
    let run = session.run(&["stress", "n-queens"]);
    run.exits(0).says("tried 14 inputs, all there are");
    let solver = format!("'{}'", env!("CARGO_BIN_EXE_judge"));
    session.write(
        "count.sh",
        format!("JUDGE_INTERNAL_PROBLEM=n-queens {solver}"),
    );
    if cfg!(unix) {
        let run = session.run(&["stress", "n-queens", "--cmd", "sh count.sh"]);
        run.exits(0).says("passed 14").omits("tried");
    }
}

#[test]
fn a_saved_answer_is_the_one_under_the_usual_rules() {
    let session = Session::new();
    let command = actor("sum");
    let flags = [
        "stress",
        "sum",
        "--variant",
        "plus-one",
        "--seed",
        "1",
        "--cmd",
        &command,
    ];
    let run = session.run(&[&flags[..], &["--save", "found"]].concat());
    run.exits(1).says("with the problem's usual answer");
    let check = [
        "check",
        "sum",
        "--testdata",
        "found",
        "--json",
        "--cmd",
        &command,
    ];
    session.run(&check).gives(&["AC"]);
    let varied = [&check[..], &["--variant", "plus-one"]].concat();
    session.run(&varied).gives(&["WA"]);
}

#[test]
fn a_failure_with_no_answer_is_saved_alone_and_shown_again() {
    let checker = helper("checker");
    for (acts, flags, verdict) in [
        ("exit=3", &[][..], "RE"),
        ("say=7", &["--checker", &checker], "WA"),
    ] {
        let (session, command) = (Session::elsewhere(), actor(acts));
        let run = stress(
            &session,
            &[&["--cmd", &command, "--save", "found"], flags].concat(),
        );
        run.exits(1).says("with no answer");
        assert_eq!(session.list("found"), ["stress-1.in", "stress-1.note"]);
        let check = |command: &str, flags: &[&str]| {
            session.run(
                &[
                    &["check", "--tests", "found", "--json", "--cmd", command],
                    flags,
                ]
                .concat(),
            )
        };
        check(&command, flags).gives(&[verdict]);
        check(&actor("sum"), &[])
            .exits(2)
            .says("no case has an answer");
    }
}

#[test]
fn a_reference_that_fails_a_case_is_not_believed() {
    let session = Session::with_samples();
    session.write("right.rs", RIGHT);
    session.write("wrong.rs", WRONG);
    let flags = ["right.rs", "--json", "--reference", "wrong.rs"];
    let fault = "the reference wrong.rs fails the case ./2";
    stress(&session, &flags).refuses(fault);
    stress(&session, &[&flags[..], &["--tests", "."]].concat()).refuses(fault);
    session.write("new.in", "3 3");
    session
        .run(&[&["check"], &flags[..]].concat())
        .refuses(fault);
}

#[test]
fn a_reference_may_be_too_slow_for_a_case() {
    let session = Session::elsewhere();
    session.pair("small", TELLING);
    session.pair("large", ["1000 2000", "3000"]);
    let (command, reference) = (actor("sum"), helper("sluggish"));
    let flags = ["--cmd", &command, "--tests", ".", "--reference", &reference];
    let run = stress(&session, &flags);
    run.exits(0).says("too slow to be tested on 1 of the cases");

    // Beside a file, an input that is too large for it has no answer.
    std::fs::remove_file(session.path("large.out")).unwrap();
    session.write("a.rs", RIGHT);
    let flags = [
        "check",
        "a.rs",
        "--json",
        "--time-limit",
        "0.5",
        "--reference",
        &reference,
    ];
    let run = session.run(&flags);
    assert_eq!(run.gives(&["AC"]).json()["no_answer"], json!(["./large"]));
}

#[test]
fn a_testkit_that_hangs_is_no_verdict() {
    for (mode, fault) in [
        ("slow-oracle", "the slow oracle failed"),
        ("slow-generator", "the generator gave no input"),
    ] {
        let session = Session::new();
        let mut command = session.command(&["stress", "sum", "--json", "--time-limit", "0.5"]);
        Run::of(command.env("SUM_KIT", mode)).refuses(fault);
    }
}

#[test]
#[ignore = "needs Python"]
fn only_baekjoon_adds_to_a_limit_that_is_stated() {
    let session = Session::with_samples();
    for (problem, limits) in [
        (
            json!({"url": "https://codeforces.com/contest/1/problem/A", "timeLimit": 9000, "memoryLimit": 200}),
            "limits 9 s, 200 MB",
        ),
        (
            json!({"url": "https://www.acmicpc.net/problem/1000", "timeLimit": 9000}),
            "limits 29 s",
        ),
        (
            json!({"timeLimit": 0, "memoryLimit": 0}),
            "limits 8 s, 512 MB",
        ),
    ] {
        let mut problem = problem;
        problem["name"] = "A".into();
        session.write("problem.json", problem.to_string());
        let run = session.check_file("a.py", "print(sum(map(int, input().split())))");
        run.gives(&["AC", "AC"]).says(limits);
    }
}

#[test]
fn a_file_to_upload_is_no_file_to_write_and_a_limit_of_zero_is_none() {
    let session = Session::with_samples();
    let problem = json!({
        "name": "A",
        "timeLimit": 0,
        "memoryLimit": 0,
        "input": {"type": "regex", "pattern": "a_.*input[.]txt"},
        "output": {"type": "file", "fileName": "a_output.txt"},
    });
    session.write("problem.json", problem.to_string());
    let run = session.check_file("a.rs", RIGHT);
    run.gives(&["AC", "AC"]).says("limits 2 s, 256 MB");
}

#[test]
fn a_named_input_file_is_no_output() {
    let session = Session::elsewhere();
    let text = "0123456789".repeat(4 << 20);
    session.write("1.in", &text);
    session.write("1.out", &text);
    session.write(
        "a.rs",
        r#"fn main() { std::fs::copy("a.txt", "b.txt").unwrap(); }"#,
    );
    let files = ["--input-file", "a.txt", "--output-file", "b.txt"];
    let flags = ["check", "a.rs", "--json", "--time-limit", "120"];
    session.run(&[&flags[..], &files].concat()).gives(&["AC"]);
}
