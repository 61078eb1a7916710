//! `cargo xtask new`, in a scratch copy of the workspace.

use std::fs;

use crate::harness::fixture::cargo;
use crate::harness::{sweep, Run, Session};

const RELEASED: &str = include_str!("released.txt");

#[test]
fn the_new_solver_bundles_and_passes_its_cases() {
    let scratch = Session::scratch();
    let mut from_below = scratch.command(&["new", "two-sum"]);
    Run::of(from_below.current_dir(scratch.path("crates/judge-io/src"))).exits(0);
    assert_eq!(
        scratch.read("crates/two-sum/LICENSE"),
        scratch.read("LICENSE")
    );
    assert_bundle_passes(&scratch, "two-sum");
}

#[test]
fn a_solver_made_by_the_first_release_bundles_and_passes_its_cases() {
    let scratch = Session::scratch();
    scratch.unpack(".", RELEASED);
    assert_bundle_passes(&scratch, "old-sum");
}

fn assert_bundle_passes(scratch: &Session, name: &str) {
    let source = scratch.run(&["bundle", name]).output();
    scratch.compile("rustc", "2021", &source);
    for case in ["sample", "empty-run"] {
        let [input, answer] =
            ["in", "out"].map(|end| scratch.read(&format!("testdata/{name}/{case}.{end}")));
        let printed = scratch.answer(&input).output();
        assert_eq!(printed.trim_end(), answer.trim_end());
    }
}

#[test]
fn a_bad_or_taken_name_is_refused_and_leaves_nothing() {
    let scratch = Session::scratch();
    let long = "a".repeat(41);
    let cases: [(&[&str], &str); 7] = [
        (
            &["", "9663", "Two", "a_b", "a b", "a-", "a--b", "../up", "윷"],
            "start with a letter",
        ),
        (&[&long], "at most 40"),
        (
            &[
                "match", "self", "gen", "std", "test", "build", "nul", "com1",
            ],
            "reserves",
        ),
        (&["a\nb"], r"`a\x0ab`"),
        (&["a-testkit"], "second program"),
        (&["judge-io"], "exists already"),
        (&["xtask", "clap", "clap-derive"], "a package of that name"),
    ];
    for (names, reason) in cases {
        for name in names {
            scratch.run(&["new", name]).refuses(reason);
        }
    }
    assert_eq!(fs::read_dir(scratch.path("crates")).unwrap().count(), 1);
    assert!(!scratch.path("testdata").exists());
}

#[test]
fn nothing_is_overwritten() {
    let scratch = Session::scratch();
    scratch.write("testdata/mine/sample.in", "my case");
    scratch.run(&["new", "mine"]).exits(0);
    scratch.write("crates/mine/src/solve.rs", "// my work");
    scratch.run(&["new", "mine"]).refuses("exists already");
    assert_eq!(scratch.read("crates/mine/src/solve.rs"), "// my work");
    assert_eq!(scratch.read("testdata/mine/sample.in"), "my case");
    assert_eq!(
        fs::read_dir(scratch.path("testdata/mine")).unwrap().count(),
        1
    );
}

#[test]
fn a_failure_leaves_no_half_made_crate() {
    let scratch = Session::scratch();
    scratch.write("testdata", "a file where the folder should be");
    scratch.run(&["new", "mine"]).refuses("cannot make");
    assert!(!scratch.path("crates/mine").exists());
}

/// One test, so that both crates share a workspace and nothing is built twice.
#[test]
#[ignore = "needs Clippy and rustfmt"]
fn a_new_crate_and_one_made_by_the_first_release_pass_every_check() {
    let scratch = Session::scratch();
    let cargo = |line: &str| {
        let mut command = scratch.program(cargo());
        command.args(line.split(' '));
        Run::of(command.env("RUSTDOCFLAGS", "-Dwarnings")).exits(0);
    };
    scratch.unpack(".", RELEASED);
    // The ends of the alphabet and of the lengths, since both could change the formatting.
    for name in ["a", &"z".repeat(40), "two-sum"] {
        scratch.run(&["new", name]).exits(0);
        cargo(&format!("fmt --check -p {name}"));
    }
    let lines = [
        "clippy -p two-sum --no-default-features -- -Dwarnings",
        "clippy -p two-sum --all-targets --all-features -- -Dwarnings",
        "doc -p two-sum --no-deps",
        "test -p two-sum -p old-sum",
        "test -p two-sum -p old-sum --bench solve",
    ];
    for line in sweep(&lines[..1], &lines) {
        cargo(line);
    }
    for name in ["two-sum", "old-sum"] {
        let run = scratch.run(&["check", name]);
        run.exits(0).says("2 passed, 0 failed");
        scratch.run(&["stress", name, "--seconds", "1"]).exits(0);
        scratch.run(&["bench", name]).exits(0);
    }
}
