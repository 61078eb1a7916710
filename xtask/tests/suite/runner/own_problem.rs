//! The installed runner, with no Cargo, on a problem that has no crate.

use std::path::Path;

use super::built_in::judge;
use crate::harness::fixture::helper;
use crate::harness::{actor, with_enough_time, Run, Session};

fn stress(session: &Session, acts: &str, generator: &str, flags: &[&str]) -> Run {
    let fixed = [
        "stress",
        "--json",
        "--seed",
        "1",
        "--cmd",
        &actor(acts),
        "--generator",
        &helper(generator),
    ];
    judge(session, &[&fixed, flags].concat())
}

#[test]
fn the_shortest_failure_is_found_saved_and_reproduced() {
    for generator in ["sized", "unsized"] {
        let session = Session::new();
        with_enough_time("shrunk to one number", |seconds| {
            let _ = std::fs::remove_dir_all(session.path("found"));
            let flags = ["--reference", &helper("adder"), "--save", "found"];
            let flags = [&flags[..], &["--seconds", seconds]].concat();
            let run = stress(&session, "sum-below=50", generator, &flags);
            let found = &run.json()["counterexample"];
            run.exits(i32::from(!found.is_null()));
            let input = found["input"].as_str().unwrap_or_default();
            let is_shortest = input.trim().parse().is_ok_and(|number: u64| number >= 50);
            is_shortest && found["expected"] == found["input"]
        });

        let check = |acts| {
            judge(
                &session,
                &["check", "--tests", "found", "--json", "--cmd", &actor(acts)],
            )
        };
        assert_eq!(
            check("sum-below=50").gives(&["WA"]).column("name"),
            ["stress-1"]
        );
        check("sum").gives(&["AC"]);
    }
}

#[test]
fn a_checker_needs_no_reference() {
    let session = Session::new();
    let flags = ["--checker", &helper("checker"), "--seconds", "0.1"];
    stress(&session, "echo", "sized", &flags).exits(0);
}

#[test]
fn with_no_answers_only_crashes_are_sought() {
    let session = Session::new();
    let run = stress(&session, "echo", "sized", &["--seconds", "0.1"]);
    run.exits(0).says("only for crashes and broken limits");
    let run = stress(&session, "crash-from=0", "constant", &["--seconds", "0.1"]);
    assert_eq!(run.exits(1).json()["counterexample"]["verdict"], "RE");
}

#[test]
fn the_generators_arguments_and_largest_size_can_be_chosen() {
    let session = Session::new();
    let found = |flags: &[&str]| {
        let flags = [flags, &["--seconds", "0.1"]].concat();
        let run = stress(&session, "crash-from=0", "sized", &flags);
        run.json()["counterexample"]["input"].clone()
    };
    assert_eq!(found(&["--generator-args", "30 3"]), "40 25 20\n");
    assert_eq!(found(&["--generator-args", "30 {size}"]), "40\n");
    // One number is its own sum.
    let flags = [
        "--reference",
        &helper("adder"),
        "--max-size",
        "1",
        "--seconds",
        "0.5",
    ];
    stress(&session, "echo", "sized", &flags).exits(0);
}

#[test]
fn size_stops_where_the_reference_gets_slow() {
    let (session, reference) = (Session::new(), helper("sluggish"));
    with_enough_time("stopped at 2", |seconds| {
        let flags = ["--reference", &reference, "--time-limit", "0.5"];
        let flags = [&flags[..], &["--seconds", seconds]].concat();
        let run = stress(&session, "sum", "sized", &flags);
        run.exits(0).stderr.contains("SIZE stopped at 2")
    });
}

/// The file that the report names.
fn kept(run: &Run) -> &str {
    let line = run
        .stderr
        .lines()
        .find_map(|it| it.strip_prefix("Kept as "));
    line.unwrap_or_else(|| panic!("nothing was kept: {run:#?}"))
}

#[test]
fn every_counterexample_is_kept_in_a_file_that_can_be_checked() {
    for generator in ["constant", "restless"] {
        let session = Session::new();
        let flags = ["--reference", &helper("adder"), "--seconds", "0.1"];
        let run = stress(&session, "say=0", generator, &flags);
        let (found, input) = (&run.exits(1).json()["counterexample"], kept(&run));
        assert_eq!(found["input"], session.read(input));
        assert_eq!(
            found["actual"],
            session.read(&input.replace(".in", ".actual"))
        );
        let folder = Path::new(input).parent().unwrap().to_str().unwrap();
        let check =
            |acts| session.run(&["check", "--tests", folder, "--json", "--cmd", &actor(acts)]);
        check("say=0")
            .gives(&["WA"])
            .omits("Kept as")
            .omits("left out");
        check("sum").gives(&["AC"]);
    }
}

#[test]
fn so_is_one_of_check_and_one_that_cannot_be_saved() {
    let session = Session::new();
    let wrong = actor("sum-below=4");
    let run = session.run(&["check", "sum", "--json", "--cmd", &wrong]);
    assert!(Path::new(kept(&run)).with_extension("out").is_file());

    session.write("file", "");
    let save = |to| session.run(&["stress", "sum", "--json", "--cmd", &wrong, "--save", to]);
    assert!(Path::new(kept(save("file").exits(2))).is_file());
    save("found").exits(1).says("Saved as").omits("Kept as");
}

#[test]
fn an_answer_under_a_variant_is_not_kept_as_the_cases() {
    let session = Session::new();
    let flags = ["--variant", "plus-one", "--seconds=600", "--json", "--cmd"];
    let run = session.run(&[&["stress", "sum"], &flags[..], &[&actor("sum")]].concat());
    let texts = [".out", ".wanted"].map(|it| session.read(&kept(&run).replace(".in", it)));
    assert_eq!(texts, ["0\n", "1\n"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_reference_gets_an_empty_folder_and_the_files_that_are_named() {
    let session = Session::new();
    let source = |streams: &str| {
        format!(
            "#include <stdio.h>\nint main() {{ {streams}\n\
             int a = 0, b = 0; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }}"
        )
    };
    let (reads, writes) = (
        r#"freopen("input.txt", "r", stdin);"#,
        r#"freopen("output.txt", "w", stdout);"#,
    );
    session.write("reads.c", source(reads));
    session.write("both.c", source(&format!("{reads} {writes}")));
    session.write("input.txt", "40 2");
    session.write("output.txt", "mine");
    let run = |file, flags: &[&str]| {
        let generator = helper("constant");
        let fixed = [
            "stress",
            file,
            "--json",
            "--seconds",
            "0.1",
            "--reference",
            file,
        ];
        session.run(&[&fixed, &["--generator", &generator][..], flags].concat())
    };
    run("reads.c", &[]).refuses("reads a file, not its standard input");
    run("both.c", &[]).refuses("add --input-file input.txt --output-file output.txt");
    let named = ["--input-file", "input.txt", "--output-file", "output.txt"];
    run("both.c", &named).exits(0);
    assert_eq!(session.read("output.txt"), "mine");

    session.case("only", "1 2", "3");
    let check = |flags| {
        Run::of(
            session
                .check_command(&["--json", "--solution", "both.c"])
                .args(flags),
        )
    };
    check(&named[..0]).gives(&["WA"]).says(&named.join(" "));
    check(&named).gives(&["AC"]);
}

#[test]
fn a_generator_that_repeats_itself_is_pointed_out() {
    with_enough_time("pointed out", |seconds| {
        let flags = ["--reference", &helper("adder"), "--seconds", seconds];
        let run = stress(&Session::new(), "say=0", "constant", &flags);
        run.exits(1)
            .stderr
            .contains("keeps printing the same input")
    });
}

#[test]
fn a_broken_generator_or_reference_is_never_a_verdict() {
    let session = Session::new();
    let run = stress(
        &session,
        "sum",
        "failing",
        &["--reference", &helper("adder")],
    );
    run.says("the generator ").refuses(" 1`: exit code 3");
    let run = stress(
        &session,
        "sum",
        "constant",
        &["--reference", &helper("failing")],
    );
    run.says("the reference ").refuses("on the input `1 2`");
    let run = stress(
        &session,
        "say=0",
        "sized",
        &["--reference", &helper("silent")],
    );
    run.refuses("prints nothing");
    // What was found before it broke is still shown.
    let run = stress(
        &session,
        "say=0",
        "twice",
        &["--reference", &helper("adder"), "-j1"],
    );
    assert_eq!(
        run.exits(2).says("the generator ").json()["counterexample"]["input"],
        "1 2\n"
    );
}

#[test]
fn each_works_alone_with_a_problem_of_the_workspace() {
    let session = Session::new();
    let run = |flag, role, acts| {
        let flags = [
            "stress",
            "sum",
            "--json",
            "--seconds",
            "0.1",
            flag,
            &helper(role),
            "--cmd",
            &actor(acts),
        ];
        session.run(&flags)
    };
    run("--generator", "sized", "sum")
        .exits(0)
        .says("against our solver");
    run("--reference", "adder", "sum")
        .exits(0)
        .says("against the reference");
    run("--reference", "constant", "sum").refuses("fails the case sum/sample");
}

#[test]
fn a_command_that_needs_the_workspace_says_so() {
    let session = Session::with_one_case();
    for command in [&["bench"][..], &["bundle", "sum"], &["new", "x"]] {
        judge(&session, command).refuses("needs the workspace");
    }
    let flags = [
        "check",
        "mine",
        "--testdata",
        "cases",
        "--json",
        "--cmd",
        &actor("echo"),
    ];
    judge(&session, &flags).gives(&["AC"]);
    judge(&session, &["--help"])
        .exits(0)
        .says("Usage: judge <COMMAND>");
}
