//! The problems that the installed program carries, with no Cargo and no clone.

use crate::harness::{actor, Run, Session};

/// With no Cargo to be found.
pub(crate) fn judge(session: &Session, arguments: &[&str]) -> Run {
    let mut command = session.command(arguments);
    Run::of(command.env("PATH", "").env_remove("CARGO"))
}

#[test]
fn every_committed_case_is_built_in() {
    let testdata = concat!(env!("CARGO_MANIFEST_DIR"), "/../testdata");
    let files = walkdir::WalkDir::new(testdata).into_iter().flatten();
    let inputs = files.filter(|file| file.path().extension().is_some_and(|it| it == "in"));
    let ours = ["magic-square", "n-queens", "yut-nori"];
    let is_ours = |file: &walkdir::DirEntry| {
        let folder = file.path().parent().unwrap();
        ours.iter().any(|name| folder.ends_with(name))
    };
    let verdicts = vec!["AC"; inputs.filter(is_ours).count()];
    judge(&Session::elsewhere(), &["check", "--json"]).gives(&verdicts);
}

#[test]
fn another_cargo_project_is_just_a_folder() {
    let session = Session::elsewhere();
    session.write("Cargo.toml", "[package] this is not even TOML");
    let run = session.run(&["check", "9663", "--cmd", &actor("say=92")]);
    run.exits(1).says("prints `92` whatever the input");
    session.run(&["new", "abc"]).refuses("needs the workspace");
    assert_eq!(session.list(""), ["Cargo.toml", "tmp"]);
}

#[test]
fn stress_and_variants_need_no_clone() {
    let session = Session::elsewhere();
    let flags = [
        "stress",
        "17825",
        "--json",
        "--variant",
        "allow-pass",
        "--cmd",
        &actor("say=0"),
    ];
    let run = judge(&session, &flags);
    run.exits(1).says("variant allow-pass").omits("cargo");
}

#[test]
fn explain_reads_a_file_and_refuses_a_bad_one() {
    let session = Session::elsewhere();
    session.write("game", "1 2 3 4 1 2 3 4 1 2");
    judge(&session, &["explain", "17825", "game"])
        .exits(0)
        .says("190");
    judge(&session, &["explain", "2045", "game"]).refuses("line 1");
    judge(&session, &["explain", "9663", "absent"]).refuses("cannot read absent");
}

#[test]
fn explain_counts_a_board_that_is_too_large_to_show() {
    let session = Session::elsewhere();
    session.write("n", "15");
    let run = judge(&session, &["explain", "n-queens", "n"]);
    // OEIS A000170.
    run.exits(0).says("only up to n = 14").says("2279184");
}

/// Elsewhere the language is a setting of the system.
#[test]
#[cfg(target_os = "linux")]
fn a_lesson_is_in_the_users_language() {
    let session = Session::elsewhere();
    let lesson = |locale| {
        let mut command = session.command(&["lesson", "yut-nori"]);
        Run::of(command.env_remove("LANGUAGE").env("LC_ALL", locale))
    };
    lesson("en_GB.UTF-8").exits(0).omits("파란 칸");
    lesson("ko_KR.UTF-8").exits(0).says("파란 칸");
}

#[test]
fn a_mistakes_name_opens_its_section_and_an_unknown_name_lists_them() {
    let lesson = |problem, name| {
        let arguments = ["lesson", problem, name, "--language", "en"];
        judge(&Session::elsewhere(), &arguments)
    };
    lesson("2045", "single-pass")
        .exits(0)
        .says("### filling")
        .omits("### sum");
    lesson("17825", "20-blocks-30d")
        .exits(0)
        .says("### same-square");
    lesson("2045", "nothing").refuses("4-mistakes, sum, filling, values");
}

#[test]
fn a_slow_solution_that_has_failed_is_spared_the_other_cases() {
    let session = Session::elsewhere();
    let spin = actor("spin");
    let run = judge(
        &session,
        &[
            "check",
            "17825",
            "--json",
            "--time-limit",
            "0.05",
            "--cmd",
            &spin,
        ],
    );
    run.gives(&["TLE"])
        .says("TLE yut-nori/sample-1")
        .says("cases not run");
    assert!(run.json()["not_run"].as_u64().unwrap() > 200);
}

#[test]
fn a_program_that_prints_nothing_is_not_sent_to_an_explanation() {
    let check = |acts| {
        judge(
            &Session::elsewhere(),
            &["check", "9663", "--cmd", &actor(acts)],
        )
    };
    check("say=7").says("To see why");
    check("exit=0").says("printed nothing").omits("To see why");
}

#[test]
fn completions_know_the_commands_and_flags() {
    let run = judge(&Session::elsewhere(), &["completions", "bash"]);
    run.exits(0).says("stress").says("--time-limit");
}
