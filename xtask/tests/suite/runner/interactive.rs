//! Solutions that talk to an interactor. The fixture `talker` plays both sides.

use std::process::Command;

use super::processes::{assert_child_dies, assert_child_dies_with_a_time_out};
use crate::harness::fixture::{binary, helper};
use crate::harness::{quoted, Run, Session, NO_HURRY};

const HURRY: [&str; 2] = ["--time-limit", "0.5"];
const FLUSH_HINT: &str = "may not have flushed";

/// One case, with no answer, whose input is the interactor's acts.
fn with_interactor(acts: &str) -> Session {
    let session = Session::new();
    session.write("cases/only.in", acts);
    session
}

fn talker() -> String {
    binary("talker").display().to_string()
}

fn command(session: &Session, task: &[&str], solution: &str) -> Command {
    let mut command = session.command(task);
    let solution = format!("{} {solution}", quoted(&binary("talker")));
    command.args(["--json", "--cmd", &solution]);
    command.env("TALKER_DIR", session.path(""));
    command
}

fn check(session: &Session, solution: &str, flags: &[&str]) -> Run {
    let task = ["check", "--tests", "cases", "--interactor", &talker()];
    Run::of(command(session, &task, solution).args(flags))
}

pub(super) fn talk(interactor: &str, solution: &str, flags: &[&str]) -> Run {
    check(&with_interactor(interactor), solution, flags)
}

#[test]
fn an_interactor_at_fault_is_never_a_verdict() {
    for (interactor, solution, reason) in [
        ("exit=3", "drain", "exit code 3"),
        ("expect=a abort", "say=a", "the interactor"),
        ("drain exit=3", "exit=0", "solution ended (exit code 0)"),
    ] {
        talk(interactor, solution, &NO_HURRY).refuses(reason);
    }
}

#[test]
fn nor_is_an_interactor_that_computes_for_ever() {
    talk("expect=a spin", "say=a drain", &HURRY).refuses("over the 5 s limit");
}

#[test]
fn a_rejection_comes_before_what_the_solution_does_next() {
    for next in ["abort", "spin", "say-kilobytes=2000"] {
        talk("expect=a", &format!("say=b drain {next}"), &HURRY)
            .gives(&["WA"])
            .says("wanted a");
    }
    talk("exit=2", "drain", &NO_HURRY).gives(&["WA"]);
}

#[test]
fn a_crash_comes_before_the_interactors_verdict() {
    talk("expect=a", "exit=1", &NO_HURRY).gives(&["RE"]);
    talk("drain exit=3", "exit=9", &NO_HURRY).gives(&["RE"]);
    talk("drain abort", "drain", &HURRY).gives(&["TLE"]);
    talk("expect=a", "say=a drain exit=1", &NO_HURRY).gives(&["RE"]);
}

#[test]
fn a_solution_that_ends_well_gets_the_interactors_verdict() {
    talk("tell=1000", "ask=1000", &NO_HURRY).gives(&["AC"]);
    talk("tell=1000", "ask=999", &NO_HURRY).gives(&["WA"]);
    // Neither side dies of speaking to one that has ended.
    talk("drain say-kilobytes=2000", "say=a", &NO_HURRY).gives(&["AC"]);
    talk("say=a", "drain say-kilobytes=2000", &NO_HURRY).gives(&["AC"]);
}

#[test]
fn a_kattis_validator_accepts_with_42_and_rejects_with_43() {
    let session = with_interactor("feedback=too-high refuse-with=43 expect=a exit=42");
    let task = [
        "check",
        "--tests",
        "cases",
        "--validator",
        &talker(),
        "--interactive",
    ];
    let run = |solution| Run::of(command(&session, &task, solution).args(NO_HURRY));
    run("say=a").gives(&["AC"]);
    run("say=b").gives(&["WA"]).says("message   too-high");
    session.write("cases/only.in", "expect=a");
    run("say=a").refuses("42 or 43");
}

#[test]
fn a_checker_judges_what_the_interactor_wrote() {
    // This checker wants numbers with the same sum as those in the input.
    for (written, verdict) in [("0", "AC"), ("5", "WA")] {
        let flags = ["--checker", &helper("checker")];
        talk(&format!("expect=a write={written}"), "say=a", &flags).gives(&[verdict]);
    }
}

#[test]
fn after_an_interactor_a_checker_may_accept_all_but_not_print_its_verdict() {
    talk("write=5", "drain", &["--checker", &helper("silent")]).gives(&["AC"]);
    talk("write=5", "drain", &["--checker", &helper("constant")]).refuses("It printed: 1 2");
}

#[test]
fn a_checker_that_needs_the_missing_answer_gives_no_verdict() {
    let (session, flags) = (
        with_interactor("write=5"),
        ["--checker", &helper("comparing")],
    );
    check(&session, "drain", &flags).refuses("needs an expected answer");
    for (answer, verdict) in [("5", "AC"), ("", "WA")] {
        session.write("cases/only.out", answer);
        check(&session, "drain", &flags).gives(&[verdict]);
    }
    for solution in ["say=3", "exit=0"] {
        let task = ["stress", "--generator", &helper("sized")];
        Run::of(command(&session, &task, solution).args(flags)).refuses("--reference");
    }
}

#[test]
fn a_failure_shows_the_end_of_the_dialogue_and_so_does_a_chosen_case() {
    let end = "solution   | ask 499\n              interactor | tell 499\n";
    let run = talk("tell=500 expect=a", "ask=500 say=\u{1b}[2J", &NO_HURRY);
    run.gives(&["WA"]).says(end).says(r"solution   | \x1b[2J");
    assert!(!run.stderr.contains("ask 400"), "{run:#?}");

    let run = talk("tell=500", "ask=500", &NO_HURRY);
    assert!(!run.gives(&["AC"]).stderr.contains("ask"), "{run:#?}");
    let run = talk("tell=500", "ask=500", &["--case", "only"]);
    run.gives(&["AC"]).says(end);
}

#[test]
fn sides_that_wait_for_each_other_get_a_hint_to_flush() {
    talk("expect=a say=b", "mutter=a expect=b", &HURRY)
        .gives(&["TLE"])
        .says(FLUSH_HINT);

    let session = with_interactor("expect=a say=b");
    let source = r#"fn main() { print!("a"); std::io::stdin().lines().next(); }"#;
    session.write("a.rs", source);
    let task = [
        "check",
        "a.rs",
        "--tests",
        "cases",
        "--interactor",
        &talker(),
    ];
    session.run(&task).exits(1).says("flush() on your writer");
}

#[test]
fn time_spent_waiting_for_the_interactor_is_free() {
    talk("work=1500 say=a", "expect=a", &HURRY).gives(&["AC"]);
    talk("ask-drowsily=300", "tell=300", &HURRY).gives(&["AC"]);
}

#[test]
#[cfg(target_os = "linux")]
fn sleep_is_charged_to_the_side_that_sleeps() {
    talk("sleep=1500 say=a", "expect=a", &HURRY).gives(&["AC"]);
    for (interactor, solution) in [("drain", "sleep=60000"), ("tell=999", "ask-drowsily=999")] {
        let run = talk(interactor, solution, &HURRY);
        assert!(!run.gives(&["TLE"]).stderr.contains(FLUSH_HINT), "{run:#?}");
    }
}

#[test]
fn a_solution_that_never_stops_asking_is_too_slow() {
    let run = talk("ask-drowsily=999999", "tell=999999", &HURRY);
    run.gives(&["TLE"]).says("still running after");
    // This one fails first, and leaves the interactor more than it can answer in time.
    talk("ask-drowsily=9999", "blurt=9999 spin", &HURRY).gives(&["TLE"]);
}

#[test]
#[cfg(unix)]
fn an_interactor_may_close_its_output_to_end_the_input() {
    talk("say=a close expect=b", "drain say=b", &NO_HURRY).gives(&["AC"]);
}

#[test]
fn every_limit_holds() {
    talk("drain", "spin", &HURRY).gives(&["TLE"]);
    let flags = ["--memory-limit", "64", "--time-limit", "60"];
    talk("drain", "hold=128 drain", &flags).gives(&["MLE"]);
    talk("hold=128 expect=a", "say=a drain", &flags).gives(&["AC"]);
    talk("drain", "say-kilobytes=70000", &NO_HURRY).gives(&["OLE"]);
}

#[test]
fn neither_side_leaves_a_process_or_a_file() {
    for (interactor, solution) in [
        ("linger=alive say=a", "drain"),
        ("drain", "linger=alive say=a"),
    ] {
        let session = with_interactor(interactor);
        check(&session, solution, &NO_HURRY).gives(&["AC"]);
        assert_child_dies(&session);
        assert_eq!(session.list("tmp"), [""; 0]);
    }
    assert_child_dies_with_a_time_out(|session, limit| {
        std::fs::remove_dir_all(session.path("cases")).unwrap();
        session.write("cases/only.in", "drain");
        check(session, "linger=alive spin", limit)
    });
}

#[test]
#[cfg(unix)]
fn nor_does_an_interrupted_dialogue() {
    let waits = "linger=alive sleep=120000";
    for (interactor, solution) in [(waits, "drain"), ("drain", waits)] {
        let session = with_interactor(interactor);
        let task = ["check", "--tests", "cases", "--interactor", &talker()];
        let mut command = command(&session, &task, solution);
        super::processes::signals::interrupt(&session, &mut command, libc::SIGINT);
        assert_eq!(session.list("tmp"), [""; 0]);
    }
}

#[test]
fn stress_shows_the_input_and_the_dialogue_that_fail() {
    let session = Session::new();
    let generator = r#"fn main() { std::thread::sleep_ms(50); println!("tell=2") }"#;
    session.write("gen.rs", generator);
    let task = ["stress", "--generator", "gen.rs", "--interactor", &talker()];
    let mut command = command(&session, &task, "ask=1");
    let run = Run::of(command.args(["--seconds", "2"]));
    assert_eq!(run.exits(1).json()["counterexample"]["input"], "tell=2\n");
    run.says("interactor | tell 0");
}
