//! A program's first process, the *leader*, with everything that descends from it.

use std::fs::File;
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::thread;
use std::time::{Duration, Instant};

use super::census::Census;
use super::sys::{self, Pid, Reaped};
use super::wire::{Request, Streams};
use crate::limits::OUTPUT_LIMIT;
use crate::process::run::{Ending, Usage};

/// A process that cannot be killed, such as one under `sudo`, is given up after this long.
const PATIENCE: Duration = Duration::from_secs(10);

/// Dropping a family kills it.
pub(super) struct Family {
    pub(super) leader: Pid,
    pub(super) census: Census,
    ended: bool,
}

impl Family {
    /// Also gives the pipe from standard error.
    pub(super) fn start(
        Request { program, streams }: &Request,
        stdin: OwnedFd,
        stdout: OwnedFd,
    ) -> io::Result<(Self, File)> {
        let (stderr, stderr_writer) = io::pipe()?;
        let mut command = program.command();
        command.stdin(stdin).stdout(stdout);
        match streams {
            // Only the terminal's foreground group may read from it.
            Streams::Terminal => command.process_group(sys::runners_group()),
            _ => command.process_group(0).stderr(stderr_writer),
        };
        // One byte more, so that passing the limit shows in the folder's size too.
        let file_bytes = program.gets_own_folder.then_some(OUTPUT_LIMIT + 1);
        sys::set_limits(&mut command, program.limits.stack_bytes(), file_bytes);
        #[cfg(target_os = "linux")]
        super::linux::restrict(&mut command, program.processors)?;
        let leader = command.spawn()?.id() as Pid;
        let family = Self {
            leader,
            census: Census::new(std::process::id() as Pid, leader),
            ended: false,
        };
        Ok((family, OwnedFd::from(stderr).into()))
    }

    /// Kills what is left, and adds up what the system charged to each member.
    pub(super) fn end(&mut self) -> (Ending, Usage) {
        self.ended = true;
        // The leader is not reaped yet, so its number cannot have passed to a stranger.
        sys::kill_group(self.leader);
        sys::kill(self.leader);
        let mut leader_ending = Ending::Signal(libc::SIGKILL);
        let mut totals = Usage::default();
        let start = Instant::now();
        loop {
            match sys::reap() {
                Reaped::Child(pid, ending, usage) => {
                    totals.cpu += usage.cpu;
                    totals.memory_bytes = totals.memory_bytes.max(usage.memory_bytes);
                    if pid == self.leader {
                        leader_ending = ending;
                    }
                }
                Reaped::NotYet if start.elapsed() < PATIENCE => {
                    let survivors = Census::new(std::process::id() as Pid, self.leader).members();
                    survivors.into_iter().for_each(sys::kill);
                    thread::sleep(Duration::from_millis(1));
                }
                Reaped::NotYet | Reaped::NoneLeft => return (leader_ending, totals),
            }
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.ended {
            self.end();
        }
    }
}
