//! `bench` on the problem `sum`: what is run and printed, never how long it took.

use crate::harness::{actor, Run, Session};

fn bench(session: &Session, flags: &[&str]) -> Run {
    session.run(&[&["bench", "sum", "--rounds", "2"], flags].concat())
}

#[test]
fn the_table_names_the_machine_and_says_what_was_skipped() {
    let run = bench(&Session::new(), &[]);
    run.exits(0).says("processor  ").says("compiler   rustc 1.");
    run.says("sum: abacus kernel, 1 thread\n");
    let row = |input| {
        run.stdout
            .lines()
            .find(|line| line.starts_with(input))
            .unwrap()
    };
    assert!(row("  1 2 ").ends_with("×       2"), "{run:#?}");
    assert!(row("  1000 ").contains("skipped"), "{run:#?}");
    run.says("nothing checked our answer, 1000");
}

#[test]
fn every_outside_program_meets_every_input_in_every_round() {
    let session = Session::new();
    let (first, second) = (actor("log=first sum"), actor("log=second sum"));
    let flags = [
        "--input",
        "4 5",
        "--input",
        "1000",
        "--against",
        &first,
        "--against",
        &second,
    ];
    let run = bench(&session, &flags);
    assert_eq!(
        run.exits(0).stdout.matches('×').count() - run.stdout.matches("CPU").count(),
        5
    );
    assert_eq!(
        ["first", "second"].map(|log| session.read(log).lines().count()),
        [4, 4]
    );
}

#[test]
fn a_rival_that_disagrees_or_fails_gets_no_ratio() {
    let session = Session::new();
    let (wrong, failing) = (actor("say=7"), actor("sum exit=9"));
    let run = bench(
        &session,
        &[
            "--input",
            "1000",
            "--against",
            &wrong,
            "--against",
            &failing,
        ],
    );
    run.exits(1)
        .says("theirs `7`, ours `1000`")
        .says("failed: exit code 9");
    assert!(!run.stdout.contains('×'));
    let mut command = session.command(&["bench", "sum", "--input", "1"]);
    Run::of(command.env("SUM_KIT", "disagree"))
        .exits(1)
        .says("theirs `2`, ours `1`");
}

#[test]
fn a_rival_that_hangs_or_floods_is_stopped() {
    let session = Session::new();
    for (acts, seconds, reason) in [
        ("spin", "0.1", "stopped: "),
        ("sleep=600000", "0.1", "stopped: "),
        ("flood", "120", "stopped: wrote more than 64 MiB"),
    ] {
        let flags = [
            "--input",
            "1",
            "--time-limit",
            seconds,
            "--against",
            &actor(acts),
        ];
        bench(&session, &flags).exits(1).says(reason);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_outside_program_gets_as_many_processors_as_we_get_threads() {
    // The sum of this input is the number that it must see.
    bench(
        &Session::new(),
        &["--input", "1", "--against", &actor("processors")],
    )
    .exits(0);
}

#[test]
fn one_broken_crate_does_not_stop_the_others() {
    let run = Session::new().run(&["bench", "--rounds", "1"]);
    run.exits(1).says("CE  broken").says("abacus");
}

#[test]
fn a_bad_request_is_refused() {
    let session = Session::new();
    session
        .run(&["bench", "--input", "1"])
        .refuses("exactly one problem");
    bench(&session, &["--input", "x"])
        .exits(2)
        .says("cannot time `x`: invalid digit");
}
