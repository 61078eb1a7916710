//! A file on the command line: finding its problem or its cases, and watching it.

use std::fs;

use crate::harness::{Running, Session};

const ADDS: &str = include_str!("../harness/fixtures/sum.rs");

fn with_case(session: &Session, stem: &str) {
    session.write(&format!("{stem}.in"), "1 2");
    session.write(&format!("{stem}.out"), "3");
}

#[test]
fn a_number_in_the_name_finds_the_problem() {
    let session = Session::new();
    session.write("BOJ_1000.rs", ADDS);
    with_case(&session, "tests/1");
    let run = session.run(&["check", "BOJ_1000.rs", "--case", "*", "--json"]);
    run.gives(&["AC"]).says("problem sum, by the number");
    let run = session.run(&["stress", "BOJ_1000.rs", "--seconds", "0.01"]);
    run.exits(0).says("problem sum, by the number");

    session.write("10000.rs", ADDS);
    let run = session.run(&["check", "10000.rs", "--json"]);
    assert_eq!(run.gives(&["AC"]).column("problem"), ["tests"]);
    let run = session.run(&["check", "1000", "10000.rs", "--case", "*", "--json"]);
    assert_eq!(run.gives(&["AC"]).column("problem"), ["sum"]);
}

#[test]
fn watch_runs_again_after_each_kind_of_save() {
    let session = Session::elsewhere();
    session.write("a.rs", "fn main() {}");
    with_case(&session, "1");
    let mut runner = Running::start(&mut session.command(&["check", "a.rs", "--watch"]));
    let mut comes_to = |total: &str| assert!(runner.stdout.any(|line| line.trim() == total));

    comes_to("0 passed, 1 failed");
    session.write("lib/body.rs", r#"fn main() { println!("3") }"#);
    session.write("a.rs~", r#"include!("lib/body.rs");"#);
    fs::rename(session.path("a.rs~"), session.path("a.rs")).unwrap();
    comes_to("1 passed, 0 failed");
    with_case(&session, "tests/2");
    comes_to("2 passed, 0 failed");
    session.write("lib/body.rs", "fn main() {}");
    comes_to("0 passed, 2 failed");
    session.write("lib/body.rs", r#"fn main() { println!("3.0") }"#);
    session.write("judge.toml", "tolerance = 0.1");
    comes_to("2 passed, 0 failed");
    session.write("judge.toml", "tolerence = 0.1");
    assert!(runner.stderr.any(|line| line.contains("unknown key")));
    fs::remove_file(session.path("judge.toml")).unwrap();
    assert!(runner
        .stdout
        .any(|line| line.trim() == "0 passed, 2 failed"));
}
