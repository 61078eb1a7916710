//! What the report blames a failure on: diagnoses, hints, notes and variants of the rules.

use crate::harness::{actor, Run, Session};

/// The problem `sum`, on cases that a solution which ignores large numbers gets wrong.
fn check(session: &Session, acts: &str, flags: &[&str]) -> Run {
    for (name, input, answer) in [("large", "90 1", "91"), ("small", "1 2", "3")] {
        session.write(&format!("cases/sum/{name}.in"), input);
        session.write(&format!("cases/sum/{name}.out"), answer);
    }
    session.write("cases/sum/large.note", "a note");
    let fixed = [
        "check",
        "sum",
        "--testdata",
        "cases",
        "--json",
        "--cmd",
        &actor(acts),
    ];
    session.run(&[&fixed, flags].concat())
}

#[test]
fn further_inputs_tell_two_matching_mistakes_apart() {
    for least in [20, 30] {
        let run = check(&Session::new(), &format!("sum-below={least}"), &[]);
        let diagnoses = &run.gives(&["WA", "AC"]).json()["diagnoses"];
        assert_eq!(diagnoses.as_array().unwrap().len(), 1);
        assert_eq!(diagnoses[0]["problem"], "sum");
        assert_eq!(diagnoses[0]["mistake"], format!("ignores-{least}"));
        let (above, _) = run.stderr.split_once("WA  sum/large").unwrap();
        assert!(above.contains(&format!("a solver that ignores numbers from {least}")));
        assert!(above.contains("Add them too.") && !run.stderr.contains("a note"));
    }
}

#[test]
fn a_match_that_further_inputs_refute_is_not_named() {
    let run = check(&Session::new(), "sum-below=60", &[]);
    assert_eq!(
        run.gives(&["WA", "AC"]).json()["diagnoses"],
        serde_json::json!([])
    );
    run.omits("a note").omits("match");
}

#[test]
fn a_pass_on_the_users_cases_runs_nothing_more() {
    let session = Session::new();
    check(&session, "log=runs sum", &[]).gives(&["AC", "AC"]);
    assert_eq!(session.read("runs").lines().count(), 2);
}

#[test]
fn stress_names_the_mistake_too() {
    let wrong = actor("sum-below=30");
    let run = Session::new().run(&["stress", "sum", "--seconds", "600", "--cmd", &wrong]);
    run.exits(1).says("a solver that ignores numbers from 30");
}

#[test]
fn a_variant_gives_the_expected_answers() {
    let session = Session::new();
    let variant = ["--variant", "plus-one"];
    check(&session, "say=92", &variant)
        .gives(&["AC", "WA"])
        .says("every sum is one more");
    let run = session.run(&[
        "stress",
        "sum",
        "--seconds=600",
        "--json",
        "--variant",
        "plus-one",
        "--cmd",
        &actor("sum"),
    ]);
    assert_eq!(run.exits(1).json()["counterexample"]["expected"], "1\n");
    check(&session, "sum", &["--variant", "other"]).refuses("choose from plus-one");
}

#[test]
fn a_note_comes_only_with_its_verdict() {
    let session = Session::new();
    for (name, note) in [("1", "Mind: the carry"), ("2", "TLE, RE: the size")] {
        session.case(name, "in", "out");
        session.write(&format!("cases/mine/{name}.note"), note);
    }
    for (acts, shown) in [
        ("echo", [true, false]),
        ("exit=1", [false, true]),
        ("exit=0", [false; 2]),
    ] {
        let report = session.judge(acts, &["--case", "1", "--case", "2"]).stderr;
        assert_eq!(
            ["  Mind: the carry", "  the size"].map(|note| report.contains(note)),
            shown
        );
    }
}

#[test]
fn only_a_note_on_a_crash_or_a_limit_comes_unasked() {
    let session = Session::with_one_case();
    session.write("cases/mine/only.note", "WA, RE: the size");
    session.judge("say=no", &[]).omits("the size");
    session.judge("exit=1", &[]).says("the size");
}

#[test]
fn a_trace_is_shown_once_however_many_inputs_give_it() {
    let session = Session::new();
    (1..=3).for_each(|index| session.case(&index.to_string(), "in", "out"));
    let report = session.judge("no-such-act", &[]).stderr;
    assert_eq!(report.matches("RE  mine/").count(), 3, "{report}");
    assert_eq!(report.matches("panicked at").count(), 1, "{report}");
}

#[test]
fn the_same_crash_is_reported_once() {
    let session = Session::new();
    (1..=50)
        .for_each(|index| session.case(&index.to_string(), "in\n".repeat(99), "out\n".repeat(99)));
    let run = session.judge("echo warn=99 exit=3", &[]);
    run.gives(&["RE"; 50]).says("49 more failing cases");
    assert!(run.stderr.lines().count() < 40, "{}", run.stderr);
    let run = session.judge("echo", &[]);
    assert!(run.stderr.lines().count() < 40, "{}", run.stderr);
}

#[test]
fn what_holds_for_every_failure_opens_the_report() {
    let session = Session::new();
    for number in [10, 20, 30, 50] {
        session.case(
            &number.to_string(),
            format!("{number} 2"),
            number.to_string(),
        );
    }
    for (acts, fact) in [
        ("say=20", "prints `20` whatever the input"),
        ("sum", "too high by exactly 2"),
        ("scale=2", "is too high."),
        ("length say=7", "several lines, where one is expected"),
    ] {
        let run = session.judge(acts, &[]);
        let mut report = run.stderr.lines().filter(|line| !line.starts_with("note:"));
        assert!(report.next().unwrap().contains(fact), "{run:#?}");
    }
}

#[test]
fn text_around_the_right_answer_is_hinted_at() {
    let session = Session::new();
    session.case("only", "", "12");
    for (acts, hinted) in [
        ("'say=Enter n: 12'", true),
        ("say=debug say=12 say=done", true),
        ("'say=12 ways'", true),
        ("say=debug say=13", false),
        ("say=-12", false),
        ("say=x=112", false),
        ("'say=12 13'", false),
        ("'say= 12'", false),
    ] {
        let run = session.judge(acts, &[]);
        assert_eq!(
            run.gives(&["WA"]).stderr.contains("other text around it"),
            hinted,
            "{acts}"
        );
    }
}

#[test]
fn debug_lines_are_hinted_at_beside_a_real_mistake() {
    let session = Session::new();
    for (input, answer) in [("1", "1"), ("2", "2"), ("3", "3"), ("4", "5")] {
        session.case(input, input, answer);
    }
    session
        .judge("say=debug echo", &[])
        .says("such as `debug`. Without that, 3 of 4 are right");
}

#[test]
fn a_named_case_is_shown_even_when_it_passes() {
    Session::with_one_case()
        .judge("warn=1 echo", &["--case", "only"])
        .gives(&["AC"])
        .says("input     ok\n    output    ok\n    stderr    warning 1");
}
