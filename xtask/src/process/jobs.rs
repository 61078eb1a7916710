//! Works through a list on several threads, with the same results as on one.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{mpsc, Mutex, PoisonError};
use std::thread;

use anyhow::Result;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Passes each item's result to `take` in the items' order, until one fails or `is_last`.
pub(crate) fn in_order<I, T: Send>(
    jobs: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> Result<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
    mut take: impl FnMut(T),
) -> Result<()> {
    let jobs = jobs.min(items.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(Some(items.enumerate()));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || {
        let (index, item) = queue().as_mut()?.next()?;
        let result = work(item);
        if result.as_ref().map_or(true, &is_last) {
            *queue() = None;
        }
        Some((index, result))
    };
    // One job needs no thread, and saves waking one for each item.
    if jobs <= 1 {
        return std::iter::from_fn(next).try_for_each(|(_, result)| result.map(&mut take));
    }
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for sender in std::iter::repeat_n(sender, jobs) {
            scope.spawn(move || std::iter::from_fn(next).all(|done| sender.send(done).is_ok()));
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in receiver {
            early.insert(index, result);
            while let Some(value) = early.remove(&due).transpose()? {
                let ends = is_last(&value);
                take(value);
                if ends {
                    return Ok(());
                }
                due += 1;
            }
        }
        Ok(())
    })
}
