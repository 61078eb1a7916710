//! What the user typed to start the runner.

use std::env;

pub(super) fn is_xtask() -> bool {
    env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == env!("CARGO_PKG_NAME"))
}

pub(super) fn runner_name() -> &'static str {
    match is_xtask() {
        true => "cargo xtask",
        false => "judge",
    }
}

pub(super) fn with_runner_name(help: &str) -> String {
    help.replace("RUNNER", runner_name())
}
