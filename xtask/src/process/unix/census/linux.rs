//! Reads `/proc`. The monitor adopts orphans, so the family is exactly its descendants.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use procfs::process::{Stat, StatFlags};
use procfs::{page_size, ticks_per_second, FromRead};

use crate::process::meter::{Sample, Wait};
use crate::process::unix::sys::Pid;

/// What this system cannot enforce or measure, if anything.
pub(crate) const CAVEAT: Option<&str> = None;

pub(crate) struct Census {
    monitor: Pid,
    leader: Pid,
    /// Known not to be ours. Reading these only once keeps a sample cheap on a busy machine.
    strangers: BTreeSet<Pid>,
}

impl Census {
    pub(crate) fn new(monitor: Pid, leader: Pid) -> Self {
        Self {
            monitor,
            leader,
            strangers: BTreeSet::new(),
        }
    }

    pub(crate) fn members(&mut self) -> Vec<Pid> {
        self.descendants().iter().map(|stat| stat.pid).collect()
    }

    pub(crate) fn threads(&mut self) -> Vec<Pid> {
        self.members().into_iter().flat_map(thread_ids).collect()
    }

    pub(crate) fn sample(&mut self) -> Sample {
        let members = self.descendants();
        let mut sample = Sample::default();
        let mut busy = false;
        for stat in &members {
            // The first thread may be waiting for the others, or may have ended.
            let threads = match is_busy(stat) || stat.num_threads == 1 {
                true => Vec::new(),
                false => threads_of(stat.pid),
            };
            let threads = || threads.iter().chain([stat]);
            busy |= threads().any(is_busy);
            sample.is_dumped |= stat.pid == self.leader && threads().any(is_dumping);
            let pages = threads().map(|thread| thread.rss).max();
            let share = (members.len() > 1).then(|| proportional_bytes(stat.pid));
            sample.memory_bytes += share.flatten().unwrap_or(pages.unwrap_or(0) * page_size());
            // With the time of the children that it has waited for.
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            sample.cpu += Duration::from_secs(ticks) / ticks_per_second() as u32;
        }
        sample.asleep = (!members.is_empty()).then_some(!busy);
        if sample.asleep == Some(true) {
            sample.wait = wait_of(members.iter().map(|stat| stat.pid));
        }
        sample
    }

    fn descendants(&mut self) -> Vec<Stat> {
        let everyone: BTreeSet<Pid> = numbered_entries("/proc").collect();
        let mut unplaced: Vec<Stat> = everyone
            .difference(&self.strangers)
            .filter_map(|&pid| stat(pid))
            .collect();
        let mut ours = BTreeSet::from([self.monitor, self.leader]);
        let mut members = Vec::new();
        loop {
            let known = members.len();
            members.extend(unplaced.extract_if(.., |stat| ours.contains(&stat.ppid)));
            if members.len() == known {
                break;
            }
            ours.extend(members[known..].iter().map(|stat| stat.pid));
        }
        self.strangers = &everyone - &ours;
        members
    }
}

fn stat(id: Pid) -> Option<Stat> {
    Stat::from_file(format!("/proc/{id}/stat")).ok()
}

/// Running, or waiting for a processor, a disk or the system's crash handler.
fn is_busy(stat: &Stat) -> bool {
    matches!(stat.state, 'R' | 'D') || is_dumping(stat)
}

fn is_dumping(stat: &Stat) -> bool {
    stat.flags & StatFlags::PF_DUMPCORE.bits() != 0
}

fn threads_of(pid: Pid) -> Vec<Stat> {
    let read = |id| Stat::from_file(format!("/proc/{pid}/task/{id}/stat")).ok();
    thread_ids(pid).filter_map(read).collect()
}

fn thread_ids(pid: Pid) -> impl Iterator<Item = Pid> {
    numbered_entries(&format!("/proc/{pid}/task"))
}

/// Goes by the kernel function that each thread sleeps in. `poll` may wait for a pipe or a timer.
fn wait_of(processes: impl Iterator<Item = Pid>) -> Wait {
    let read = |id| fs::read_to_string(format!("/proc/{id}/wchan")).unwrap_or_default();
    let functions: Vec<String> = processes.flat_map(thread_ids).map(read).collect();
    let any = |part| functions.iter().any(|function| function.contains(part));
    let own = ["nanosleep", "futex", "do_wait", "pause", "sigsuspend"];
    let is_own = |function: &String| own.iter().any(|part| function.contains(part));
    if !functions.is_empty() && functions.iter().all(is_own) {
        Wait::Sleep
    } else if any("pipe_") && !any("nanosleep") {
        Wait::Pipe
    } else {
        Wait::Unknown
    }
}

/// Resident memory with each shared page divided among its users, so a fork is not charged twice.
fn proportional_bytes(pid: Pid) -> Option<u64> {
    let table = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).ok()?;
    let size = table.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

fn numbered_entries(dir: &str) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(dir).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
