//! Every verdict is real, and so are the figures.

use std::fs::File;

use crate::harness::{Session, NO_HURRY};

const SHORT: [&str; 2] = ["--time-limit", "0.2"];
const MB: f64 = 1024.0;

fn with_memory(megabytes: &str) -> [&str; 4] {
    ["--memory-limit", megabytes, NO_HURRY[0], NO_HURRY[1]]
}

#[test]
fn a_crash_is_re_even_after_the_right_answer() {
    let session = Session::with_one_case();
    session
        .judge("echo exit=3", &[])
        .gives(&["RE"])
        .says("exit code 3");
    let run = session.judge("warn=20000 abort", &NO_HURRY);
    run.gives(&["RE"]).says("warning 20000");
    run.says(if cfg!(unix) { "SIGABRT" } else { "0xC0000409" });
    assert!(run.stderr.lines().count() < 30, "{run:#?}");
}

#[test]
fn an_endless_loop_is_tle() {
    let run = Session::with_one_case().judge("echo spin", &SHORT);
    run.gives(&["TLE"]);
    assert!(cfg!(windows) || run.figure("cpu_ms") >= 200.0, "{run:#?}");
}

#[test]
fn computing_is_cpu_time() {
    let run = Session::with_one_case().judge("spin", &SHORT);
    assert!(run.omits("asleep").figure("cpu_ms") > 0.0, "{run:#?}");
}

#[test]
fn a_stack_overflow_fails_even_after_the_right_answer() {
    let run = Session::with_one_case().judge("echo recurse=4000", &with_memory("32"));
    let verdict = &run.exits(1).column("verdict")[0];
    assert!(verdict == "RE" || verdict == "MLE", "{run:#?}");
}

#[test]
fn sleep_is_tle_and_is_not_cpu_time() {
    let run = Session::with_one_case().judge("sleep=600000 echo", &SHORT);
    run.gives(&["TLE"]);
    assert!(
        run.figure("wall_ms") >= 200.0 && run.figure("cpu_ms") < 150.0,
        "{run:#?}"
    );
}

#[test]
#[cfg(unix)]
fn sleep_counts_whatever_is_written_between_naps() {
    let run = Session::with_one_case().judge("naps=2000 echo", &SHORT);
    run.gives(&["TLE"]).says("mostly asleep");
}

#[test]
#[cfg(target_os = "linux")]
fn a_stack_that_cannot_be_raised_is_announced() {
    use crate::harness::{actor, Run};

    let session = Session::with_one_case();
    let runner = session.check_command(&["--json", "--cmd", &actor("recurse=24 echo")]);
    let mut shell = session.program("sh");
    shell.args(["-c", "ulimit -s 8192 && exec \"$@\"", "sh"]);
    shell.arg(runner.get_program()).args(runner.get_args());
    Run::of(&mut shell)
        .gives(&["RE"])
        .says("the stack cannot be raised past 8 MB");
}

#[test]
fn a_childs_time_counts() {
    let run = Session::with_one_case().judge("child spin end", &SHORT);
    run.gives(&["TLE"]);
    assert!(cfg!(windows) || run.figure("cpu_ms") >= 100.0, "{run:#?}");
}

#[test]
fn peak_memory_is_measured_and_limited() {
    let session = Session::with_one_case();
    let run = session.judge("hold=40 echo", &with_memory("64"));
    let peak = run.gives(&["AC"]).figure("memory_kib");
    assert!((40.0 * MB..50.0 * MB).contains(&peak), "{run:#?}");
    session
        .judge("hold=40 echo", &with_memory("32"))
        .gives(&["MLE"]);
}

#[test]
fn memory_is_added_up_over_children() {
    let holder = "child hold=30 say=ready sleep=600000 end";
    let acts = format!("{holder} {holder} {holder} sleep=600000");
    Session::with_one_case()
        .judge(&acts, &with_memory("64"))
        .gives(&["MLE"]);
}

#[test]
fn a_runaway_allocation_is_stopped() {
    let session = Session::with_one_case();
    let run = session.judge("leak", &with_memory("32"));
    assert!(
        run.gives(&["MLE"]).figure("memory_kib") < 4000.0 * MB,
        "{run:#?}"
    );
    session.judge("grab", &NO_HURRY).gives(&["MLE"]);
}

#[test]
fn a_programs_peak_does_not_include_the_runners() {
    let session = Session::with_one_case();
    // The runner holds the input while the program runs.
    let input = File::create(session.path("cases/mine/only.in")).unwrap();
    input.set_len(200 << 20).unwrap();
    let run = session.judge("say=ok", &NO_HURRY);
    assert!(
        run.gives(&["AC"]).figure("memory_kib") < 10.0 * MB,
        "{run:#?}"
    );
}

#[test]
fn a_flood_on_either_stream_is_ole() {
    let session = Session::with_one_case();
    session
        .judge("flood", &NO_HURRY)
        .gives(&["OLE"])
        .says("64 MiB to standard output");
    session
        .judge("flood=stderr", &NO_HURRY)
        .gives(&["OLE"])
        .says("64 MiB to standard error");
    session.judge("chatter=64 echo", &NO_HURRY).gives(&["AC"]);
}

#[test]
#[cfg(unix)]
fn a_flood_leaves_the_runners_memory_bounded() {
    use crate::harness::{actor, Run};

    let session = Session::with_one_case();
    // The runner is measured by judging it.
    for (acts, most) in [("flood", 100.0 * MB), ("flood=stderr", 20.0 * MB)] {
        let inner = shell_words::join([
            env!("CARGO_BIN_EXE_judge"),
            "check",
            "mine",
            "--cmd",
            &actor(acts),
        ]);
        let inner = format!("{inner} --testdata cases --time-limit 120");
        let run = Run::of(
            session
                .check_command(&["--json", "--cmd", &inner])
                .args(NO_HURRY),
        );
        run.gives(&["RE"]).says("OLE mine/only");
        // Cargo, which the inner runner asks about the workspace, may itself take 40 MB.
        assert!(run.figure("memory_kib") < most + 40.0 * MB, "{run:#?}");
    }
}

#[test]
#[cfg(unix)]
fn recursion_may_go_far_past_the_usual_8_mb() {
    Session::with_one_case()
        .judge("recurse=24 echo", &NO_HURRY)
        .gives(&["AC"]);
}

#[test]
fn megabytes_in_and_out_do_not_deadlock() {
    let session = Session::new();
    let text = "0123456789\n".repeat(500_000);
    session.case("big", &text, &text);
    session
        .judge("chatter=4 echo chatter=4", &NO_HURRY)
        .gives(&["AC"]);
}

#[test]
fn a_program_need_not_read_its_input() {
    let session = Session::new();
    session.case("big", "1 ".repeat(2_000_000), "ok");
    session.judge("say=ok", &NO_HURRY).gives(&["AC"]);
}
