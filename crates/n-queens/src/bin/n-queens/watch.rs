//! Running a count while another thread keeps the journal and the progress bar up to date.
//!
//! The counting threads only leave their news in memory, so a slow disk never holds them up.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use n_queens::{Counter, Unit, Work};

use crate::journal::Journal;

/// How long finished work may wait for the disk.
const TICK: Duration = Duration::from_millis(500);
const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_STEPS: u64 = 10_000;

#[derive(Default)]
struct News {
    finished: Vec<(Unit, u128)>,
    fraction: f64,
    journal_failed: bool,
}

pub(crate) fn count(
    counter: &Counter,
    work: &Work,
    journal: Option<Journal>,
) -> anyhow::Result<u128> {
    let (has_journal, has_bar) = (journal.is_some(), io::stderr().is_terminal());
    if !has_journal && !has_bar {
        return Ok(counter.run(work, |_| ControlFlow::Continue(()))?);
    }
    let news = &Mutex::new(News::default());
    std::thread::scope(|scope| {
        let (running, over) = mpsc::channel();
        let watcher =
            std::thread::Builder::new().spawn_scoped(scope, move || watch(news, &over, journal));
        let watcher = watcher.context("cannot start a thread")?;
        let total = counter.run(work, |progress| {
            let mut news = lock(news);
            news.finished.extend_from_slice(progress.finished);
            news.fraction = progress.fraction;
            match news.journal_failed {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        drop(running);
        watcher
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(total?)
    })
}

/// Passes the news on at every tick, and once more when the sender of `over` is dropped.
fn watch(
    news: &Mutex<News>,
    over: &Receiver<()>,
    mut journal: Option<Journal>,
) -> anyhow::Result<()> {
    let start = Instant::now();
    let mut bar = None;
    loop {
        let is_over = over.recv_timeout(TICK) != Err(RecvTimeoutError::Timeout);
        let finished = std::mem::take(&mut lock(news).finished);
        if let Some(journal) = &mut journal {
            journal
                .append(&finished)
                .inspect_err(|_| lock(news).journal_failed = true)?;
        }
        if is_over {
            return Ok(());
        }
        if start.elapsed() >= BAR_DELAY {
            let fraction = lock(news).fraction;
            show(bar.get_or_insert_with(new_bar), fraction, start.elapsed());
        }
    }
}

/// It draws only on a terminal, and clears itself when dropped.
fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3}% {msg}");
    ProgressBar::new(BAR_STEPS).with_style(style.expect("the template is valid"))
}

fn show(bar: &ProgressBar, fraction: f64, elapsed: Duration) {
    bar.set_position((fraction * BAR_STEPS as f64) as u64);
    let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction);
    bar.set_message(match left {
        Ok(left) => format!("about {} left", HumanDuration(left)),
        Err(_) => "starting".to_owned(),
    });
}

fn lock(news: &Mutex<News>) -> MutexGuard<'_, News> {
    news.lock().unwrap_or_else(PoisonError::into_inner)
}
