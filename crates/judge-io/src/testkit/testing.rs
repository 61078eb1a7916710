//! What keeps the workspace's tests short.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, process, thread};

/// Far longer than anything takes, so only a hang meets it.
pub const PATIENCE: Duration = Duration::from_secs(600);

/// How much of a slow sweep a test takes: the sample, unless `WHOLE_SWEEPS` is set.
pub fn sweep<T>(sample: T, whole: T) -> T {
    match env::var_os("WHOLE_SWEEPS") {
        None => sample,
        Some(_) => whole,
    }
}

/// For a test that a fault would leave waiting. Ends all tests unless it is dropped in time.
#[must_use]
pub fn watchdog() -> impl Sized {
    let (guard, dropped) = mpsc::channel::<()>();
    let test = thread::current();
    thread::spawn(move || {
        if dropped.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            // `eprintln!` would be captured, and lost.
            let _ = writeln!(io::stderr(), "{} hangs", test.name().unwrap_or("a test"));
            process::exit(1);
        }
    });
    guard
}
