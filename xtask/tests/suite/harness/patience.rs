//! Waiting that neither hangs nor fails on a slow machine.

use std::thread;
use std::time::{Duration, Instant};

use judge_io::testkit::PATIENCE;

#[track_caller]
pub(crate) fn wait_until(what: &str, condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "never {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

/// For a run that must get somewhere before its time is up. Gives it ever more seconds until it has.
#[track_caller]
pub(crate) fn with_enough_time(what: &str, got_there: impl FnMut(&str) -> bool) {
    let mut seconds = ["0.5", "2", "10", "60"].into_iter();
    assert!(seconds.any(got_there), "never {what}");
}
