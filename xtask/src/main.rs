//! The runner: a local judge. Its manual is `xtask/README.md`.
//!
//! Each group of modules imports only from the groups below it, and only the first two print.

mod commands;

mod report;

mod reasons;

mod judge;

mod compare;
mod problem;

mod cases;
mod helper;

mod language;
mod verdict;

mod process;

mod hash;
mod interrupt;
mod limits;
mod status;
mod text;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(status) = process::serve_if_monitor() {
        return status;
    }
    #[cfg(feature = "installed")]
    if let Some(status) = problem::serve_if_built_in() {
        return status;
    }
    status::LISTENER.get_or_init(|| report::show_status);
    let result = commands::run();
    process::dismiss_executors();
    report::clear_spinner();
    interrupt::resume();
    result.unwrap_or_else(|error| {
        report::error(&error);
        ExitCode::from(2)
    })
}
