//! A safe wrapper for a job object.

#![allow(unsafe_code)]

use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{io, mem, ptr};

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp as toolhelp;
use windows_sys::Win32::System::{
    JobObjects as jobs, ProcessStatus as status, Threading as threading,
};

use crate::process::meter::Sample;
use crate::process::run::{Ending, Usage};

/// A program and all that it starts. They are killed when this is dropped or the runner dies.
pub(super) struct Job {
    handle: OwnedHandle,
    leader: Child,
}

/// Measures or stops a job from any thread.
pub(crate) struct Handle {
    handle: OwnedHandle,
    leader: OwnedHandle,
    /// The job's CPU time and the system's idle time at the last sample.
    last: (Duration, u64),
    /// When that CPU time last grew.
    last_ran: Instant,
}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for 1,024.
#[derive(Default)]
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [[usize; 32]; 32],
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

    pub(super) fn handle(&self) -> io::Result<Handle> {
        Ok(Handle {
            handle: self.handle.try_clone()?,
            leader: self.leader.as_handle().try_clone_to_owned()?,
            last: (Duration::ZERO, idle_time()),
            last_ran: Instant::now(),
        })
    }

    /// Kills what is left, and tells how the leader ended.
    pub(super) fn end(&mut self) -> io::Result<Ending> {
        // SAFETY: the handle is open.
        succeeded(unsafe { jobs::TerminateJobObject(self.handle.as_raw_handle(), 1) })?;
        Ok(Ending::Code(self.leader.wait()?.code().unwrap_or(1)))
    }
}

impl Handle {
    /// Windows does not say who sleeps. A job does if it leaves a processor idle, or if it has
    /// not run for longer than Windows lets a ready thread starve, which is about four seconds.
    pub(crate) fn sample(&mut self) -> Sample {
        const STARVED: Duration = Duration::from_secs(5);
        let (used, idle) = (self.usage().unwrap_or_default(), idle_time());
        let (last_cpu, last_idle) = mem::replace(&mut self.last, (used.cpu, idle));
        if used.cpu != last_cpu {
            self.last_ran = Instant::now();
        }
        let had_its_chance = idle > last_idle || self.last_ran.elapsed() > STARVED;
        Sample {
            cpu: used.cpu,
            memory_bytes: used.memory_bytes,
            asleep: Some(used.cpu == last_cpu && had_its_chance),
            ..Sample::default()
        }
    }

    pub(crate) fn stop(&self) {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.handle.as_raw_handle(), 1) };
    }

    /// CPU time so far over all members, and their peak resident memory.
    pub(super) fn usage(&self) -> io::Result<Usage> {
        // SAFETY: each class is paired with its own structure.
        let (times, members) = unsafe {
            let times: jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
                self.query(jobs::JobObjectBasicAccountingInformation)?;
            (
                times,
                self.query::<Members>(jobs::JobObjectBasicProcessIdList)
                    .unwrap_or_default(),
            )
        };
        let ids = members
            .ids
            .as_flattened()
            .iter()
            .take(members.listed as usize);
        let access = threading::PROCESS_QUERY_LIMITED_INFORMATION;
        // SAFETY: takes no pointer.
        let open = |&id| owned(unsafe { threading::OpenProcess(access, 0, id as u32) }).ok();
        let resident = ids
            .filter_map(open)
            .map(|member| memory(&member).WorkingSetSize);
        Ok(Usage {
            cpu: Duration::from_nanos((times.TotalUserTime + times.TotalKernelTime) as u64 * 100),
            memory_bytes: memory(&self.leader).PeakWorkingSetSize.max(resident.sum()) as u64,
            ..Usage::default()
        })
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

/// All zero if the system does not tell.
fn memory(process: &OwnedHandle) -> status::PROCESS_MEMORY_COUNTERS {
    let mut counters = status::PROCESS_MEMORY_COUNTERS::default();
    let size = mem::size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer and size describe `counters`.
    unsafe { status::K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// How long the processors have had nothing to run, in all.
fn idle_time() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: `idle` outlives the call, and the other two may be null.
    unsafe { threading::GetSystemTimes(&mut idle, ptr::null_mut(), ptr::null_mut()) };
    u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime)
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
