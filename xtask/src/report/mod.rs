//! What the commands print. Colour and a spinner appear only on a terminal.

mod caveats;
mod difference;
pub(crate) mod effort;
mod failing_test;
pub(crate) mod json;
mod page;
mod style;
mod tally;
mod trial;

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub(crate) use self::caveats::Caveats;
pub(crate) use self::page::{page, CaseView};
pub(crate) use self::style::{BAD, QUIET};
pub(crate) use self::tally::Tally;
pub(crate) use self::trial::compile_error;
use crate::status::Status;
use crate::text::excerpt::harmless;

/// Where the report for people goes: standard output, unless JSON or a program takes that.
#[derive(Clone, Copy, Default)]
pub(crate) struct Report {
    pub(crate) to_stderr: bool,
}

impl Report {
    pub(crate) fn line(self, text: impl Display) -> Result<()> {
        clear_spinner();
        written(match self.to_stderr {
            true => writeln!(anstream::stderr(), "{text}"),
            false => writeln!(anstream::stdout(), "{text}"),
        })
    }

    pub(crate) fn lines(self, lines: impl IntoIterator<Item: Display>) -> Result<()> {
        lines.into_iter().try_for_each(|line| self.line(line))
    }

    /// A line that may quote the user's names.
    pub(crate) fn say(self, text: impl Display) -> Result<()> {
        self.line(harmless(text))
    }

    pub(crate) fn say_all(self, lines: impl IntoIterator<Item: Display>) -> Result<()> {
        self.lines(lines.into_iter().map(harmless))
    }

    /// Prints `value` as JSON, if standard output is free for that.
    pub(crate) fn data(self, value: &impl serde::Serialize) -> Result<()> {
        if !self.to_stderr {
            return Ok(());
        }
        written(writeln!(io::stdout(), "{}", serde_json::to_string(value)?))
    }
}

pub(crate) fn show_status(status: Status, text: &dyn Display) {
    match status {
        Status::Doing => spin(text),
        Status::StillDoing if io::stderr().is_terminal() => {}
        Status::StillDoing | Status::Progress => aside(harmless(text)),
        Status::Note => aside(format_args!("{QUIET}note:{QUIET:#} {}", harmless(text))),
    }
}

fn spin(what: &dyn Display) {
    let mut spinner = spinner();
    let spinner = spinner.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{spinner} {wide_msg} {elapsed}");
        let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        bar.with_finish(ProgressFinish::AndClear)
    });
    if !spinner.is_hidden() {
        spinner.set_message(harmless(what));
    }
}

/// The one line that says what is going on, until the report goes on.
fn spinner() -> MutexGuard<'static, Option<ProgressBar>> {
    static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);
    SPINNER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn clear_spinner() {
    *spinner() = None;
}

/// A reader that has seen enough, such as `head`, must not change the exit status.
pub(crate) fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

/// A line on standard error, on a terminal or not.
fn aside(text: impl Display) {
    let print = || drop(writeln!(anstream::stderr(), "{text}"));
    match &*spinner() {
        Some(spinner) => spinner.suspend(print),
        None => print(),
    }
}

pub(crate) fn error(error: &anyhow::Error) {
    clear_spinner();
    let message = harmless(format_args!("{error:#}"));
    aside(format_args!("{BAD}error:{BAD:#} {}", message.trim_end()));
}
