//! Nothing that a solution starts outlives its case.
//!
//! A lingering child holds a lock on the file `alive`, which the system frees when it dies.

use std::fs::File;

use crate::harness::{wait_until, with_enough_time, Run, Session, NO_HURRY};

/// Twice as long as a test waits.
const LINGER: &str = "lock=alive sleep=1200000";

#[track_caller]
pub(crate) fn assert_child_dies(session: &Session) {
    let file = File::open(session.path("alive")).expect("the child started");
    wait_until("died", || file.try_lock().is_ok());
}

/// `judge` is given a time limit, which may end before a child has started.
pub(super) fn assert_child_dies_with_a_time_out(judge: impl Fn(&Session, &[&str]) -> Run) {
    with_enough_time("started", |seconds| {
        let session = Session::with_one_case();
        judge(&session, &["--time-limit", seconds]).gives(&["TLE"]);
        let has_started = has_started(&session);
        if has_started {
            assert_child_dies(&session);
        }
        assert_eq!(session.list("tmp"), [""; 0]);
        has_started
    });
}

fn has_started(session: &Session) -> bool {
    let alive = session.path("alive").metadata();
    alive.is_ok_and(|file| file.len() > 0)
}

#[test]
fn a_child_dies_with_a_time_out() {
    let acts = format!("child {LINGER} end sleep=120000");
    assert_child_dies_with_a_time_out(|session, limit| session.judge(&acts, limit));
}

#[test]
fn a_child_that_keeps_a_pipe_open_neither_delays_nor_outlives_a_pass() {
    let session = Session::with_one_case();
    let acts = format!("child {LINGER} end echo");
    session.judge(&acts, &NO_HURRY).gives(&["AC"]);
    assert_child_dies(&session);
}

#[test]
#[cfg(not(target_os = "macos"))]
fn so_does_an_orphan_that_left_the_process_group() {
    let session = Session::with_one_case();
    // The middle process takes the words up to `end`, starts the daemon and exits.
    let acts = format!("child daemon {LINGER} end echo");
    session.judge(&acts, &NO_HURRY).gives(&["AC"]);
    assert_child_dies(&session);
}

#[cfg(unix)]
pub(crate) mod signals {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Command;

    use super::*;
    use crate::harness::{actor, Running};

    #[test]
    fn ignoring_sigterm_does_not_help() {
        let acts = actor(&format!("child {LINGER} end spin"));
        assert_child_dies_with_a_time_out(|session, limit| {
            session.write("stubborn.sh", format!("trap '' TERM INT HUP; exec {acts}"));
            let flags = ["--json", "--cmd", "sh stubborn.sh"];
            Run::of(session.check_command(&flags).args(limit))
        });
    }

    /// Signals the runner's process group in mid-case, as a terminal does.
    pub(crate) fn interrupt(session: &Session, command: &mut Command, signal: i32) {
        let runner = Running::start(command.args(NO_HURRY).process_group(0));
        wait_until("started", || has_started(session));
        let kill = format!("kill -{signal} -{}", runner.child.id());
        Run::of(session.program("sh").args(["-c", &kill])).exits(0);
        let (status, stdout, _) = runner.finish();
        assert_eq!(status.signal(), Some(signal));
        assert_eq!(stdout, "", "an interrupted case has no verdict");
        assert_child_dies(session);
    }

    fn interrupted_by(signal: i32) -> Session {
        let session = Session::with_one_case();
        let acts = actor(&format!("child {LINGER} end sleep=120000"));
        interrupt(
            &session,
            &mut session.check_command(&["--cmd", &acts]),
            signal,
        );
        session
    }

    #[test]
    fn a_signal_to_stop_leaves_no_process_and_no_file() {
        // Under `nohup` the runner would inherit an ignored SIGHUP. A caught one is reset for it.
        signal_hook::flag::register(libc::SIGHUP, Default::default()).unwrap();
        for signal in [libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGHUP] {
            assert_eq!(interrupted_by(signal).list("tmp"), [""; 0]);
        }
    }

    #[test]
    fn a_killed_runner_leaves_no_process() {
        interrupted_by(libc::SIGKILL);
    }
}
