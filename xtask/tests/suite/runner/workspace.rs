//! Finding and building the workspace's own solvers.

use crate::harness::fixture;
use crate::harness::{actor, Run, Session};

#[test]
fn one_broken_crate_does_not_stop_the_others() {
    let run = Session::new().run(&["check", "--json"]);
    run.gives(&["CE", "AC"])
        .says("missing_function")
        .says("1 passed, 1 failed");
    assert_eq!(run.column("problem"), ["broken", "sum"]);
}

#[test]
fn declared_limits_hold_for_any_program_unless_overridden() {
    let session = Session::new();
    let check = |flags: &[&str]| session.run(&[&["check", "sum", "--json"], flags].concat());
    // Wine forgets a peak that falls between the last sample and the end.
    let greedy = actor("hold=100 sleep=300 sum");
    check(&["--cmd", &greedy])
        .gives(&["MLE"])
        .says("limits 7.5 s, 96 MB");
    let run = check(&["--cmd", &greedy, "--memory-limit", "200"]);
    run.gives(&["AC"]).says("limits 7.5 s, 200 MB");
}

#[test]
fn a_problem_is_found_by_its_judges_number() {
    let session = Session::new();
    let run = session.run(&["check", "1000", "--json"]);
    assert_eq!(run.gives(&["AC"]).column("problem"), ["sum"]);
    session
        .run(&["stress", "1000", "--seconds", "0.01"])
        .exits(0);
}

#[test]
fn other_testdata_need_not_cover_every_crate() {
    let session = Session::with_one_case();
    session.write("cases/sum/big.in", "40 2");
    session.write("cases/sum/big.out", "42");
    let run = session.run(&["check", "--testdata", "cases", "--json"]);
    assert_eq!(
        run.gives(&["AC"]).says("skipping mine").column("name"),
        ["big"]
    );
}

#[test]
fn a_relative_target_dir_is_meant_from_the_users_folder() {
    let session = Session::new();
    let mut command = session.command(&["check", "sum", "--json"]);
    let run = Run::of(command.env("CARGO_TARGET_DIR", "built"));
    run.gives(&["AC"]).says("Compiling sum");
    assert!(session.path("built/release").is_dir());
    assert!(!fixture::ROOT.join("built").exists());
}

#[test]
fn a_pass_goes_on_with_generated_inputs_and_shrinks_a_failure() {
    let session = Session::new();
    let check = |acts, flags: &[&str]| {
        session.run(&[&["check", "sum", "--json", "--cmd", &actor(acts)], flags].concat())
    };
    check("sum", &[])
        .gives(&["AC"])
        .says(" generated input")
        .says("`stress`");
    // The one case is `1 2`, and the first generated input is `1 0 5`. Any machine has time for
    // one step of shrinking, and `stress` for them all.
    let run = check("sum-below=4", &[]);
    run.gives(&["AC", "WA"])
        .says("simplest input")
        .omits("1 0 5");
    assert_eq!(run.column("name"), ["sample", "generated"]);
    let stress = ["stress", "sum", "--seed", "1", "--seconds", "600", "--cmd"];
    let run = session.run(&[&stress[..], &[&actor("sum-below=4")]].concat());
    run.says("input     4\n");
    check("sum-below=4", &["--case", "sample"]).gives(&["AC"]);
    session.run(&["check", "sum"]).exits(0).omits("generated");
}

/// A workspace of its own, whose problem `mine` has one case and a testkit that does not compile.
fn with_manifest_lines(lines: &str) -> Session {
    let session = Session::elsewhere();
    let manifest = format!(
        "[package]\nname = 'mine'\n[package.metadata.judge]\n[features]\ntestkit = []\n{lines}"
    );
    session.write("Cargo.toml", manifest);
    session.write("src/main.rs", "fn main() {}");
    session.write("src/bin/mine-testkit.rs", "fn main() { unfinished() }");
    session.write("testdata/mine/1.in", "ok");
    session.write("testdata/mine/1.out", "ok");
    session
}

#[test]
fn a_testkit_that_does_not_compile_is_noted() {
    let session = with_manifest_lines("");
    for (acts, verdict) in [("echo", "AC"), ("say=no", "WA")] {
        let run = session.run(&["check", "mine", "--json", "--cmd", &actor(acts)]);
        run.gives(&[verdict]).says("note: ").says("unfinished");
    }
}

#[test]
fn a_crate_that_cargo_cannot_get_is_no_verdict() {
    let session = with_manifest_lines("[dependencies]\nnot-a-crate-anywhere = '1'");
    let mut command = session.command(&["check", "--json"]);
    Run::of(command.env("CARGO_NET_OFFLINE", "true")).refuses("cargo cannot build");
}

#[test]
fn a_testkit_build_neither_changes_nor_rebuilds_the_solver() {
    let session = Session::new();
    let built_at = || {
        session.run(&["check", "sum", "--json"]).gives(&["AC"]);
        session
            .run(&["stress", "sum", "--seconds", "0.01"])
            .exits(0);
        let metadata = ["sum", "sum-testkit"].map(|name| fixture::binary(name).metadata());
        metadata.map(|file| file.unwrap().modified().unwrap())
    };
    assert_eq!(built_at(), built_at());
}
