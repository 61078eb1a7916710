//! The judge mode and `count`, run as a user runs them.

use crate::program::{assert_refused, run};
use n_queens::Kernel;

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
            "31",
            "line 1, column 1: n must be between 0 and 30, found 31",
        ),
        ("", "8 8", "too many values"),
        ("", "", "found the end of the input"),
        ("count 31", "", "between 0 and 30"),
        ("count -1", "", "invalid value '-1'"),
        ("count 8 --threads 0", "", "invalid value '0'"),
        ("count 8 --kernel mmx", "", "auto, portable, avx2, avx512"),
        ("count 8 --shard 1/2", "", "--journal"),
        ("count 8 --shard 0/2 --journal unused", "", "from 1 to K"),
        (
            "count 8 --shard 1/2 --journal unused --distinct",
            "",
            "cannot be used with",
        ),
        ("--explain", "31", "between 0 and 30"),
        ("--explain count 8", "", "cannot be used with"),
        ("merge", "", "JOURNAL"),
    ] {
        assert_refused(run(arguments, input), 2, reason);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "memory is checked only on Linux")]
fn a_board_that_cannot_fit_is_refused_at_once() {
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -v 100000; exec \"$0\" count 23 --threads 2"]);
    let outcome = crate::program::outcome(shell.arg(env!("CARGO_BIN_EXE_n-queens")));
    assert_refused(outcome, 2, "n = 23 needs about");
}

#[test]
fn explain_draws_the_first_placement_and_counts_each_row() {
    let (code, out, _) = run("--explain", "8");
    assert_eq!(code, 0);
    assert!(out.starts_with("The first placement is 1 5 8 6 3 7 2 4:\n\nQ.......\n....Q...\n"));
    let survivors = [1, 8, 42, 140, 344, 568, 550, 312, 92];
    let words = out.split_whitespace().collect::<Vec<_>>().join(" ");
    for row in 1..=8 {
        let expected = format!(" {row} {} {} ", 8 * survivors[row - 1], survivors[row]);
        assert!(words.contains(&expected), "{out}");
    }
    assert!(words.ends_with("all 15720 2056 Placements: 92"));
}

#[test]
fn explain_ends_with_the_answer_at_every_size() {
    for (n, reason, ending) in [
        ("0", "nothing to place", " 1\n"),
        ("1", "\nQ\n", " 1\n"),
        ("3", "no placement", " 0\n"),
        ("15", "only up to n = 14", "\n2279184\n"),
    ] {
        let (code, out, _) = run("--explain", n);
        assert!(
            code == 0 && out.contains(reason) && out.ends_with(ending),
            "{out}"
        );
    }
}
