//! A safe wrapper for a job object.

#![allow(unsafe_code)]

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp as toolhelp;
use windows_sys::Win32::System::{JobObjects as jobs, Threading as threading};

use crate::process::outcome::{Ending, Usage};

/// A program and all that it starts. They are killed when this is dropped or the runner dies.
pub(super) struct Job {
    handle: OwnedHandle,
    leader: Child,
}

impl Job {
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let handle = owned(unsafe { jobs::CreateJobObjectW(ptr::null(), ptr::null()) })?;
        let mut settings = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag keeps a crash from opening a dialog.
        settings.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handle is open, and the class, pointer and size all describe `settings`.
        succeeded(unsafe {
            jobs::SetInformationJobObject(
                handle.as_raw_handle(),
                jobs::JobObjectExtendedLimitInformation,
                (&raw const settings).cast(),
                mem::size_of_val(&settings) as u32,
            )
        })?;
        // Suspended, so that it starts no child before it is in the job; and out of Ctrl-C's reach.
        command.creation_flags(threading::CREATE_SUSPENDED | threading::CREATE_NEW_PROCESS_GROUP);
        let leader = command.spawn()?;
        let job = Self { handle, leader };
        // SAFETY: both handles are open.
        succeeded(unsafe {
            jobs::AssignProcessToJobObject(job.handle.as_raw_handle(), job.leader.as_raw_handle())
        })?;
        resume(job.leader.id())?;
        Ok(job)
    }

    pub(super) fn leader_ends_within(&self, time: Duration) -> bool {
        let (leader, milliseconds) = (self.leader.as_raw_handle(), time.as_millis() as u32);
        // SAFETY: the handle is open.
        unsafe { threading::WaitForSingleObject(leader, milliseconds) != WAIT_TIMEOUT }
    }

    /// CPU time and peak committed memory so far, over all members.
    pub(super) fn usage(&self) -> io::Result<Usage> {
        // SAFETY: each class is paired with its own structure.
        let (times, memory) = unsafe {
            let times: jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
                self.query(jobs::JobObjectBasicAccountingInformation)?;
            let memory: jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
                self.query(jobs::JobObjectExtendedLimitInformation)?;
            (times, memory)
        };
        Ok(Usage {
            cpu: Duration::from_nanos((times.TotalUserTime + times.TotalKernelTime) as u64 * 100),
            memory_bytes: memory.PeakJobMemoryUsed as u64,
            ..Usage::default()
        })
    }

    /// Kills what is left, and tells how the leader ended.
    pub(super) fn end(&mut self) -> io::Result<Ending> {
        // SAFETY: the handle is open.
        succeeded(unsafe { jobs::TerminateJobObject(self.handle.as_raw_handle(), 1) })?;
        Ok(Ending::Code(self.leader.wait()?.code().unwrap_or(1)))
    }

    /// # Safety
    ///
    /// `T` must be the structure that Windows fills for `class`.
    unsafe fn query<T: Default>(&self, class: jobs::JOBOBJECTINFOCLASS) -> io::Result<T> {
        let mut value = T::default();
        // SAFETY: the handle is open, and the pointer and size describe `value`.
        succeeded(unsafe {
            jobs::QueryInformationJobObject(
                self.handle.as_raw_handle(),
                class,
                (&raw mut value).cast(),
                mem::size_of::<T>() as u32,
                ptr::null_mut(),
            )
        })?;
        Ok(value)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let _ = self.leader.kill(); // It may have failed to join the job.
        let _ = self.end();
    }
}

/// Starts a suspended process. The standard library keeps no handle to its thread, so find it.
fn resume(process_id: u32) -> io::Result<()> {
    // SAFETY: takes no pointer.
    let list =
        owned(unsafe { toolhelp::CreateToolhelp32Snapshot(toolhelp::TH32CS_SNAPTHREAD, 0) })?;
    let mut entry = toolhelp::THREADENTRY32 {
        dwSize: mem::size_of::<toolhelp::THREADENTRY32>() as u32,
        ..Default::default()
    };
    // SAFETY: the snapshot is open, and `entry` states its own size.
    succeeded(unsafe { toolhelp::Thread32First(list.as_raw_handle(), &mut entry) })?;
    while entry.th32OwnerProcessID != process_id {
        // SAFETY: as above.
        succeeded(unsafe { toolhelp::Thread32Next(list.as_raw_handle(), &mut entry) })?;
    }
    let access = threading::THREAD_SUSPEND_RESUME;
    // SAFETY: takes no pointer.
    let thread = owned(unsafe { threading::OpenThread(access, 0, entry.th32ThreadID) })?;
    // SAFETY: the handle is open.
    match unsafe { threading::ResumeThread(thread.as_raw_handle()) } {
        u32::MAX => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Takes charge of the handle that a call has just returned.
fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: every caller passes a new handle that nothing else owns.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn succeeded(result: i32) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
