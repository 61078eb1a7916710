//! The system calls that the standard library lacks. `libc` makes those that `rustix` does not.

#![allow(unsafe_code)]

use std::fs::File;
use std::os::fd::BorrowedFd;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, mem, ptr};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{self, Resource, Signal, WaitId, WaitIdOptions};

use crate::process::run::{Ending, Usage};

pub(super) type Pid = libc::pid_t;

pub(super) enum Reaped {
    /// The usage includes the children that this one waited for.
    Child(Pid, Ending, Usage),
    NotYet,
    NoneLeft,
}

/// Gives the program its stack and its largest file, and no core dump.
///
/// Having a hook also makes `spawn` use `fork`. After `posix_spawn` the child's peak memory would
/// start at the monitor's whole size, shared libraries included.
pub(super) fn set_limits(command: &mut Command, stack_bytes: u64, file_bytes: Option<u64>) {
    // Linux pipes a dump to a crash handler whatever the limit, unless it is exactly 1.
    let core_bytes = Some(u64::from(cfg!(target_os = "linux")));
    let hook = move || {
        for (resource, wanted) in [
            (Resource::Stack, Some(stack_bytes)),
            (Resource::Fsize, file_bytes),
            (Resource::Core, core_bytes),
        ] {
            let Some(wanted) = wanted else { continue };
            let mut limit = process::getrlimit(resource);
            limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
            let _ = process::setrlimit(resource, limit); // A refusal leaves the old limit.
        }
        Ok(())
    };
    // SAFETY: the hook makes plain system calls only; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(hook) };
}

/// The most stack that a program gets, unless its linker asked for more.
pub(crate) fn stack_ceiling() -> Option<u64> {
    process::getrlimit(Resource::Stack).maximum
}

/// The signal of a closed terminal, unless `nohup` asked for it to be ignored.
pub(crate) fn hangup_signal() -> Option<i32> {
    // SAFETY: `sigaction` is plain data, valid when zeroed; with no new action the call only reads.
    let action = unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGHUP, ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

/// The process group of a monitor's parent.
pub(super) fn runners_group() -> Pid {
    // SAFETY: neither call takes a pointer.
    unsafe { libc::getpgid(libc::getppid()) }
}

/// Which of the descriptors can be read without blocking. `None` waits for ever.
pub(super) fn poll<const N: usize>(
    descriptors: [Option<BorrowedFd<'_>>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let open = descriptors.iter().flatten();
    let mut entries: Vec<_> = open.map(|open| PollFd::new(open, PollFlags::IN)).collect();
    let timeout = timeout.and_then(|time| Timespec::try_from(time).ok());
    rustix::io::retry_on_intr(|| rustix::event::poll(&mut entries, timeout.as_ref()))?;
    let mut ready = entries.iter().map(|entry| !entry.revents().is_empty());
    Ok(descriptors.map(|open| open.is_some() && ready.next() == Some(true)))
}

/// Whether a writer could be blocked. The smallest pipe is one page, which can be full at half.
pub(super) fn may_be_full(pipe: &File) -> bool {
    rustix::io::ioctl_fionread(pipe).is_ok_and(|unread| unread >= 2048)
}

/// Whether a child has ended, without reaping it.
pub(super) fn has_ended(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    let status = process::waitid(WaitId::Pid(ours(pid)), options)?;
    Ok(status.is_some_and(|status| status.exited() || status.killed() || status.dumped()))
}

/// SIGKILL cannot be ignored. It fails harmlessly if the process is gone.
pub(super) fn kill(pid: Pid) {
    let _ = process::kill_process(ours(pid), Signal::KILL);
}

pub(super) fn kill_group(leader: Pid) {
    let _ = process::kill_process_group(ours(leader), Signal::KILL);
}

fn ours(pid: Pid) -> process::Pid {
    process::Pid::from_raw(pid)
        .filter(|pid| !pid.is_init())
        .expect("numbers below 2 would signal strangers")
}

/// Collects one child that has ended, without waiting.
pub(super) fn reap() -> Reaped {
    let mut status = 0;
    // SAFETY: `rusage` is plain data, valid when zeroed; both pointers outlive the call.
    let (pid, used) = unsafe {
        let mut used: libc::rusage = mem::zeroed();
        let pid = libc::wait4(-1, &mut status, libc::WNOHANG, &mut used);
        (pid, used)
    };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let memory_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let ending = match libc::WIFSIGNALED(status) {
        true => Ending::Signal(libc::WTERMSIG(status)),
        false => Ending::Code(libc::WEXITSTATUS(status)),
    };
    let usage = Usage {
        cpu: duration(used.ru_utime) + duration(used.ru_stime),
        memory_bytes: used.ru_maxrss as u64 * memory_unit,
        ..Usage::default()
    };
    match pid {
        ..0 => Reaped::NoneLeft,
        0 => Reaped::NotYet,
        _ => Reaped::Child(pid, ending, usage),
    }
}
