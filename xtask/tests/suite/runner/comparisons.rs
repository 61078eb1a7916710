//! Answers that are not unique.

use crate::harness::fixture::helper;
use crate::harness::{actor, Session};

fn with_a_sum() -> Session {
    let session = Session::new();
    session.case("only", "1 2", "3");
    session
}

#[test]
fn a_tolerance_names_the_first_word_beyond_it() {
    let session = with_a_sum();
    session
        .judge("say=3.000001", &["--tolerance", "1e-6"])
        .gives(&["AC"]);
    let run = session.judge("say=3.1", &["--tolerance", "1e-6"]);
    run.gives(&["WA"]).says("word 1 is `3.1`, not `3`");
    for bad in ["-1", "nan", "1", "1e6"] {
        session
            .judge("say=3", &["--tolerance", bad])
            .refuses("a number from 0 up");
    }
    session
        .judge("say=3", &["--tolerance", "0.1", "--checker", "x"])
        .refuses("cannot be used with");
}

#[test]
fn two_integers_must_be_equal_under_any_tolerance() {
    let session = Session::new();
    session.case("large", "", "1000000007");
    let run = session.judge("say=1000000500", &["--tolerance", "1e-6"]);
    run.gives(&["WA"]);
}

#[test]
fn a_near_miss_names_the_flag_that_allows_it() {
    let session = Session::new();
    session.case("only", "", "Yes 0.5");
    for (acts, flags) in [
        ("say=Yes say=0.5", &["--words"][..]),
        ("say=YES say=0.5", &["--ignore-case"]),
        ("'say=Yes 0.5000001'", &["--tolerance", "1e-6"]),
    ] {
        let advice = format!("add {}", flags.join(" "));
        session.judge(acts, &[]).gives(&["WA"]).says(&advice);
        session.judge(acts, flags).gives(&["AC"]);
    }
    session
        .judge("say=YES say=0.5", &["--words"])
        .gives(&["WA"]);
}

#[test]
fn a_checker_that_cannot_tell_right_from_wrong_is_not_believed() {
    let session = with_a_sum();
    for (flag, role, output, reason) in [
        ("--checker", "constant", "say=4", "It printed: 1 2"),
        ("--checker", "constant", "say=3", "accepts `not-an-answer`"),
        ("--checker", "constant", "exit=0", "accepts `not-an-answer`"),
        ("--validator", "lenient", "say=4", "exit with 42 to accept"),
        ("--checker", "swapped", "say=4", "is at fault"),
    ] {
        session
            .judge(output, &[flag, &helper(role)])
            .refuses(reason);
    }
}

#[test]
fn a_checker_or_validator_decides_and_its_message_stays_text() {
    let session = with_a_sum();
    for role in ["checker", "validator"] {
        let flags = [&*format!("--{role}"), &*helper(role)];
        session.judge("echo", &flags).gives(&["AC"]);
        session
            .judge("say=4", &flags)
            .gives(&["WA"])
            .says(r"\x1b[2Jnot 3");
        session.judge("echo exit=1", &flags).gives(&["RE"]);
    }
}

#[test]
fn a_broken_checker_is_never_a_verdict() {
    let session = with_a_sum();
    session.write("bad.rs", "oops");
    for (flag, file, reason) in [
        (
            "--checker",
            helper("failing"),
            "on the input `1 2`: exit code 3",
        ),
        ("--checker", helper("throwing"), "Traceback"),
        ("--checker", helper("hanging"), "failed on the input `1 2`"),
        (
            "--checker",
            "bad.rs".into(),
            "cannot build the checker bad.rs",
        ),
        ("--validator", helper("constant"), "must exit with 42 or 43"),
    ] {
        session
            .judge("say=3", &[flag, &file, "--time-limit", "0.5"])
            .refuses(reason);
    }
}

#[test]
fn a_crate_may_declare_its_comparison_and_a_flag_replaces_it() {
    let session = with_a_sum();
    session.write("src/main.rs", "");
    let declare = |line: &str| {
        let manifest = "[workspace]\n[package]\nname = 'mine'\n[package.metadata.judge]";
        session.write("Cargo.toml", format!("{manifest}\n{line}"));
    };
    declare("tolerance = 0.5");
    session.judge("say=3.2", &[]).gives(&["AC"]);
    session
        .judge("say=3.2", &["--tolerance", "0"])
        .gives(&["WA"]);
    declare(&format!("validator = {:?}", helper("validator")));
    session.judge("echo", &[]).gives(&["AC"]);
    let flags = [
        "check",
        "mine",
        "--tests",
        "cases",
        "--json",
        "--cmd",
        &actor("echo"),
    ];
    session.run(&flags).gives(&["AC"]);
}
