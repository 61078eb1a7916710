//! `stress` on the problem `sum`, whose inputs are `SEED 0 5`, `SEED 7 5`, `SEED 14 5` and so on.

use serde_json::json;

use crate::harness::{actor, Run, Session};

fn stress(session: &Session, acts: &str, flags: &[&str]) -> Run {
    let command = actor(acts);
    let fixed = [
        "stress",
        "sum",
        "--seed",
        "3",
        "--seconds",
        "600",
        "--cmd",
        &command,
    ];
    session.run(&[&fixed, flags].concat())
}

fn with_kit(mode: &str, flags: &[&str]) -> Run {
    let session = Session::new();
    Run::of(
        session
            .command(&["stress", "sum", "--json"])
            .args(flags)
            .env("SUM_KIT", mode),
    )
}

#[test]
fn the_first_failure_is_shrunk_alike_on_any_number_of_jobs() {
    let smallest = json!({"input": "40\n", "expected": "40\n", "actual": "0\n", "verdict": "WA"});
    for jobs in ["1", "4"] {
        let run = stress(&Session::new(), "sum-below=40", &["--json", "--jobs", jobs]);
        assert_eq!(run.exits(1).json(), json!({"counterexample": smallest}));
        run.says("tried 7 inputs").says("seed 3");
    }
}

#[test]
fn the_report_shows_both_answers_and_how_to_learn_more() {
    let run = stress(&Session::new(), "sum-below=40", &[]);
    run.says("input     40\n    expected  40\n    actual    0\n");
    run.says("echo 40 | judge explain sum");
}

#[test]
fn shrinking_keeps_the_verdict() {
    // Simpler inputs than `2` fail too, but with WA.
    let found = &stress(&Session::new(), "crash-from=2", &["--json"]).json()["counterexample"];
    assert_eq!([&found["input"], &found["verdict"]], ["2\n", "RE"]);
}

#[test]
fn a_right_solution_runs_until_the_budget_is_spent() {
    let run = with_kit("endless", &["--seconds", "0.2", "--cmd", &actor("sum")]);
    assert_eq!(
        run.exits(0).says("tried ").json(),
        json!({"counterexample": null})
    );
    assert!(!run.stderr.contains("all there are"));
}

#[test]
fn without_a_solution_our_solver_meets_the_oracle() {
    with_kit("few", &[])
        .exits(0)
        .says("tried 14 inputs, all there are")
        .says("oracle");
    assert_eq!(
        with_kit("disagree", &[]).exits(1).json()["counterexample"]["verdict"],
        "WA"
    );
}

#[test]
fn the_committed_cases_come_first() {
    let run = stress(&Session::new(), "sum-below=2", &["--json"]);
    run.exits(1)
        .says("1 of 1 committed case")
        .says("sample failed; shrunk");
    assert_eq!(run.json()["counterexample"]["input"], "2\n");
}

#[test]
fn an_unpaired_case_is_refused() {
    let session = Session::new();
    session.write("tests/1.in", "1");
    stress(&session, "sum", &["--tests", "tests"]).refuses("1.in has no answer");
}

#[test]
fn a_short_search_admits_it() {
    with_kit(
        "endless",
        &["--seconds", "0.01", "--cmd", &actor("sleep=20 sum")],
    )
    .exits(0)
    .says("only a few inputs")
    .says("; try --seconds ");
}

#[test]
fn a_crashed_generator_is_not_a_pass() {
    with_kit("crash", &["--seconds", "600"]).refuses("the generator failed");
}

#[test]
fn a_compile_error_is_not_a_pass() {
    let run = Session::new().run(&["stress", "broken", "--json"]);
    assert_eq!(run.exits(1).json()["counterexample"]["verdict"], "CE");
}

#[test]
fn a_saved_case_overwrites_nothing_and_check_can_run_it() {
    let session = Session::new();
    session.write("found/sum/stress-3.note", "mine");
    for dir in ["found", "found/sum"] {
        stress(&session, "sum-below=40", &["--save", dir])
            .exits(1)
            .says("Saved as");
    }
    assert_eq!(session.read("found/sum/stress-3.note"), "mine");
    let check = |acts| {
        session.run(&[
            "check",
            "sum",
            "--testdata",
            "found",
            "--json",
            "--cmd",
            &actor(acts),
        ])
    };
    assert_eq!(
        check("sum").gives(&["AC"; 2]).column("name"),
        ["stress-3-2", "stress-3-3"]
    );
    check("sum-below=40").gives(&["WA"; 2]);
    let wrong = actor("sum-below=40");
    let in_full = [
        "check",
        "sum",
        "--testdata",
        "found",
        "--case",
        "*",
        "--cmd",
        &wrong,
    ];
    session.run(&in_full).says("--seed 3");
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_shown() {
    let session = Session::new();
    session.write("file", "");
    let run = stress(&session, "sum-below=40", &["--save", "file"]);
    run.exits(2).says("input     40").says("cannot save");
}
