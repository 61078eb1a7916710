//! `cargo xtask new`, in a scratch copy of the workspace.

mod scratch;

use std::fs;
use std::process::Command;

use scratch::{is_refused, run, succeeds, Scratch};

#[test]
fn the_new_solver_bundles_and_passes_its_cases() {
    let scratch = Scratch::new();
    let mut from_below = scratch.xtask(&["new", "two-sum"]);
    succeeds(from_below.current_dir(scratch.path("crates/judge-io/src")));
    assert_eq!(
        scratch.read("crates/two-sum/LICENSE"),
        scratch.read("LICENSE")
    );
    let source = succeeds(&mut scratch.xtask(&["bundle", "two-sum"]));
    let mut program = Command::new(scratch.compile("rustc", "2021", &source));
    for case in ["sample", "empty-run"] {
        let [input, answer] =
            ["in", "out"].map(|end| scratch.read(&format!("testdata/two-sum/{case}.{end}")));
        let (code, out, _) = run(&mut program, &input);
        assert_eq!((code, out.trim_end()), (0, answer.trim_end()));
    }
}

#[test]
fn a_bad_or_taken_name_is_refused_and_leaves_nothing() {
    let scratch = Scratch::new();
    let long = "a".repeat(41);
    let cases: [(&[&str], &str); 6] = [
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
        (&["a-testkit"], "second program"),
        (&["judge-io"], "exists already"),
        (&["xtask", "clap", "clap-derive"], "a package of that name"),
    ];
    for (names, reason) in cases {
        for name in names {
            is_refused(&mut scratch.xtask(&["new", name]), reason);
        }
    }
    assert_eq!(fs::read_dir(scratch.path("crates")).unwrap().count(), 1);
    assert!(!scratch.path("testdata").exists());
}

#[test]
fn nothing_is_overwritten() {
    let scratch = Scratch::new();
    scratch.write("testdata/mine/sample.in", "my case");
    succeeds(&mut scratch.xtask(&["new", "mine"]));
    scratch.write("crates/mine/src/solve.rs", "// my work");
    is_refused(&mut scratch.xtask(&["new", "mine"]), "exists already");
    assert_eq!(scratch.read("crates/mine/src/solve.rs"), "// my work");
    assert_eq!(scratch.read("testdata/mine/sample.in"), "my case");
    assert_eq!(
        fs::read_dir(scratch.path("testdata/mine")).unwrap().count(),
        1
    );
}

#[test]
fn a_failure_leaves_no_half_made_crate() {
    let scratch = Scratch::new();
    scratch.write("testdata", "a file where the folder should be");
    is_refused(&mut scratch.xtask(&["new", "mine"]), "cannot make");
    assert!(!scratch.path("crates/mine").exists());
}

#[test]
#[ignore = "builds the new crate and its dependencies in two profiles"]
fn the_new_crate_passes_every_check_as_generated() {
    let scratch = Scratch::new();
    // The ends of the alphabet and of the lengths, since both could change the formatting.
    for name in ["a", &"z".repeat(40), "two-sum"] {
        succeeds(&mut scratch.xtask(&["new", name]));
        succeeds(&mut scratch.command(env!("CARGO"), &["fmt", "--check", "-p", name]));
    }
    for line in [
        "clippy -p two-sum --all-targets --all-features -- -Dwarnings",
        "clippy -p two-sum --no-default-features -- -Dwarnings",
        "doc -p two-sum --no-deps",
        "test -p two-sum",
        "test -p two-sum --bench solve",
    ] {
        let words: Vec<&str> = line.split(' ').collect();
        succeeds(
            scratch
                .command(env!("CARGO"), &words)
                .env("RUSTDOCFLAGS", "-Dwarnings"),
        );
    }
    let report = succeeds(&mut scratch.xtask(&["check", "two-sum"]));
    assert!(report.contains("2 passed, 0 failed"), "{report}");
    succeeds(&mut scratch.xtask(&["stress", "two-sum", "--seconds", "1"]));
    succeeds(&mut scratch.xtask(&["bench", "two-sum"]));
}
