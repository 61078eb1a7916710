//! System calls that only Linux has.

#![allow(unsafe_code)]

use std::num::NonZeroUsize;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{fs, io, mem};

/// Makes this process the parent of every orphan among its descendants.
pub(super) fn become_monitor() {
    // Programs inherit this: should memory run out, the kernel kills them before anything else.
    let _ = fs::write("/proc/self/oom_score_adj", "1000");
    // SAFETY: this option takes an integer and no pointer. Where an emulator refuses it, the
    // process group is still killed.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

/// Makes the program die with its monitor, and keeps it to that many processors.
pub(super) fn restrict(command: &mut Command, processors: Option<NonZeroUsize>) -> io::Result<()> {
    let allowed = processors.map(first_processors).transpose()?;
    let hook = move || {
        // SAFETY: this option takes an integer and no pointer.
        unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
        allowed.map_or(Ok(()), |set| {
            // SAFETY: the size given is that of `set`, which outlives the call.
            succeeded(unsafe { libc::sched_setaffinity(0, mem::size_of_val(&set), &set) })
        })
    };
    // SAFETY: the hook makes plain system calls only; it neither allocates nor takes a lock.
    unsafe { command.pre_exec(hook) };
    Ok(())
}

/// The unit of time in `/proc`.
pub(super) fn clock_tick() -> Duration {
    // SAFETY: takes no pointer.
    Duration::from_secs(1) / unsafe { libc::sysconf(libc::_SC_CLK_TCK) } as u32
}

/// The unit of memory in `/proc`.
pub(super) fn page_bytes() -> u64 {
    // SAFETY: takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as u64 }
}

/// The first `count` of the processors that this process may use.
fn first_processors(count: NonZeroUsize) -> io::Result<libc::cpu_set_t> {
    // SAFETY: a zeroed `cpu_set_t` is the empty set; the size given is its own, and every index
    // is below `CPU_SETSIZE`.
    unsafe {
        let (mut all, mut chosen): (libc::cpu_set_t, libc::cpu_set_t) = mem::zeroed();
        succeeded(libc::sched_getaffinity(0, mem::size_of_val(&all), &mut all))?;
        let indices = (0..libc::CPU_SETSIZE as usize).filter(|&index| libc::CPU_ISSET(index, &all));
        for index in indices.take(count.get()) {
            libc::CPU_SET(index, &mut chosen);
        }
        Ok(chosen)
    }
}

fn succeeded(result: libc::c_int) -> io::Result<()> {
    match result {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
