//! The judge mode and `count`, run as a user runs them.
#![cfg(feature = "cli")]

mod program;

use n_queens::Kernel;
use program::{assert_refused, run};

#[test]
fn prints_the_count_and_nothing_else() {
    for (arguments, input, count) in [
        ("", "8\n", "92\n"),
        ("", "\u{feff}１４\r\n", "365596\n"),
        ("", "0", "1\n"),
        ("count 13 --threads 3 --kernel auto", "", "73712\n"),
        ("count 13 --threads 99999999 --distinct", "", "9233\n"),
    ] {
        assert_eq!(run(arguments, input), (0, count.into(), String::new()));
    }
}

#[test]
fn a_kernel_runs_or_is_refused() {
    for kernel in Kernel::all() {
        let outcome = run(&format!("count 10 --kernel {kernel}"), "");
        if outcome.0 == 0 || kernel.is_available() {
            assert_eq!(outcome.1, "724\n");
        } else {
            assert_refused(outcome, 2, "kernel is not available");
        }
    }
}

#[test]
fn bad_requests_are_refused() {
    for (arguments, input, reason) in [
        (
            "",
            "29",
            "line 1, column 1: n must be between 0 and 28, found 29",
        ),
        ("", "8 8", "too many values"),
        ("", "", "found the end of the input"),
        ("count 29", "", "between 0 and 28"),
        ("count -1", "", "invalid value '-1'"),
        ("count 8 --threads 0", "", "invalid value '0'"),
        ("count 8 --kernel neon", "", "auto, portable, avx2, avx512"),
        ("count 8 --shard 1/2", "", "--journal"),
        ("count 8 --shard 0/2 --journal unused", "", "from 1 to K"),
        (
            "count 8 --shard 1/2 --journal unused --distinct",
            "",
            "cannot be used with",
        ),
        ("merge", "", "JOURNAL"),
    ] {
        assert_refused(run(arguments, input), 2, reason);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_board_that_cannot_fit_is_refused_at_once() {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 100000; exec \"$0\" count 23 --threads 2"]);
    let outcome = program::outcome(shell.arg(env!("CARGO_BIN_EXE_n-queens")));
    assert_refused(outcome, 2, "n = 23 needs about");
}
