//! Safe wrappers for the system calls that the standard library lacks.

#![allow(unsafe_code)]

use std::io;
use std::mem;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use crate::process::outcome::{Ending, Usage};

pub(super) type Pid = libc::pid_t;

pub(super) enum Reaped {
    /// `usage` includes the children that this one waited for.
    Child {
        pid: Pid,
        ending: Ending,
        usage: Usage,
    },
    NotYet,
    NoneLeft,
}

/// Gives the program its stack, and no core file.
///
/// Having a hook also makes `spawn` use `fork`. After `posix_spawn` the child's peak memory would
/// start at the monitor's whole size, shared libraries included.
pub(super) fn set_limits(command: &mut Command, stack_bytes: Option<u64>) {
    let hook = move || {
        for (resource, wanted) in [
            (libc::RLIMIT_STACK, stack_bytes),
            (libc::RLIMIT_CORE, Some(0)),
        ] {
            let Some(wanted) = wanted else { continue };
            let mut limit = libc::rlimit {
                rlim_cur: 0,
                rlim_max: 0,
            };
            // SAFETY: both calls get a pointer to a live `rlimit`. A refusal leaves the old limit.
            unsafe {
                if libc::getrlimit(resource, &mut limit) == 0 {
                    limit.rlim_cur = limit.rlim_max.min(wanted as libc::rlim_t);
                    libc::setrlimit(resource, &limit);
                }
            }
        }
        Ok(())
    };
    // SAFETY: the hook makes plain system calls only; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(hook) };
}

/// Which of the descriptors can be read without blocking. `None` waits for ever.
pub(super) fn poll<const N: usize>(
    descriptors: [Option<BorrowedFd<'_>>; N],
    timeout: Option<Duration>,
) -> io::Result<[bool; N]> {
    let mut entries = descriptors.map(|descriptor| libc::pollfd {
        fd: descriptor.map_or(-1, |open| open.as_raw_fd()),
        events: libc::POLLIN,
        revents: 0,
    });
    let milliseconds = timeout.map_or(-1, |time| time.as_micros().div_ceil(1000) as libc::c_int);
    // SAFETY: `entries` holds N initialised entries.
    while unsafe { libc::poll(entries.as_mut_ptr(), N as libc::nfds_t, milliseconds) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(entries.map(|entry| entry.revents != 0))
}

/// Whether a child has ended, without reaping it.
pub(super) fn has_ended(pid: Pid) -> io::Result<bool> {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: `siginfo_t` is plain data, valid when zeroed, and outlives the call.
    let (result, info) = unsafe {
        let mut info: libc::siginfo_t = mem::zeroed();
        let result = libc::waitid(libc::P_PID, pid as libc::id_t, &mut info, options);
        (result, info)
    };
    match result {
        0 => Ok([libc::CLD_EXITED, libc::CLD_KILLED, libc::CLD_DUMPED].contains(&info.si_code)),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Sends SIGKILL, which cannot be ignored, to a process or, if negative, to a group.
pub(super) fn kill(target: Pid) {
    assert!(target.abs() > 1, "{target} would signal strangers");
    // SAFETY: takes no pointer. It fails harmlessly if the target is gone.
    unsafe { libc::kill(target, libc::SIGKILL) };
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
    match pid {
        ..0 => Reaped::NoneLeft,
        0 => Reaped::NotYet,
        _ => Reaped::Child {
            pid,
            ending: match libc::WIFSIGNALED(status) {
                true => Ending::Signal(libc::WTERMSIG(status)),
                false => Ending::Code(libc::WEXITSTATUS(status)),
            },
            usage: Usage {
                cpu: duration(used.ru_utime) + duration(used.ru_stime),
                memory_bytes: used.ru_maxrss as u64 * memory_unit,
                ..Usage::default()
            },
        },
    }
}
