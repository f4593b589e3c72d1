//! A job object. It holds a process and all that it starts, and ends them when cairn dies.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{self as jobs, JOBOBJECTINFOCLASS};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetProcessTimes, OpenProcess, PROCESS_QUERY_INFORMATION, PROCESS_SYNCHRONIZE, PROCESS_VM_READ,
};

use super::ending::STOPPED;
use super::{checked, owned};

/// Only this many are measured. All are ended.
const MOST_PROCESSES: usize = 256;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The documented call needs the main thread, which the standard library does not give.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

#[derive(Debug)]
pub(super) struct Job(OwnedHandle);

impl Job {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: the pointers may be null, and the handle is new.
        let job = Self(unsafe { owned(jobs::CreateJobObjectW(null(), null())) }?);
        let mut limits = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second keeps a crash from opening a dialogue.
        limits.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: `limits` is of this class and size.
        checked(unsafe {
            jobs::SetInformationJobObject(job.raw(), class, (&raw const limits).cast(), size)
        })?;
        Ok(job)
    }

    /// Takes in a `child` that was started suspended, and lets it run.
    pub(super) fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { jobs::AssignProcessToJobObject(self.raw(), child.as_raw_handle()) })?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("it cannot be resumed ({status:#X})"))),
        }
    }

    /// Makes all its processes end soon.
    pub(super) fn stop(&self) {
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.raw(), STOPPED.cast_unsigned()) };
    }

    /// The ids of those that are alive.
    pub(super) fn processes(&self) -> Vec<u32> {
        #[repr(C)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; MOST_PROCESSES],
        }
        let empty = List { assigned: 0, listed: 0, ids: [0; MOST_PROCESSES] };
        // SAFETY: `List` has the layout of this class.
        let list = unsafe { self.query(jobs::JobObjectBasicProcessIdList, empty) };
        list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
    }

    /// Of all the processes that it has ever held.
    pub(super) fn cpu(&self) -> Duration {
        let empty = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the type of this class.
        let used = unsafe { self.query(jobs::JobObjectBasicAccountingInformation, empty) };
        of_ticks((used.TotalUserTime + used.TotalKernelTime).cast_unsigned())
    }

    /// Fills in as much of `answer` as the system can.
    ///
    /// # Safety
    /// `T` must be the type of `class`.
    unsafe fn query<T>(&self, class: JOBOBJECTINFOCLASS, mut answer: T) -> T {
        let (place, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
        // SAFETY: `place` has this size, and the last pointer may be null.
        unsafe { jobs::QueryInformationJobObject(self.raw(), class, place, size, null_mut()) };
        answer
    }

    fn raw(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

/// One process of a job. It can still be measured when it has ended.
#[derive(Debug)]
pub(super) struct Process(OwnedHandle);

impl Process {
    pub(super) fn open(id: u32) -> Option<Self> {
        let rights = PROCESS_QUERY_INFORMATION | PROCESS_VM_READ | PROCESS_SYNCHRONIZE;
        // SAFETY: the handle is new.
        unsafe { owned(OpenProcess(rights, 0, id)) }.ok().map(Self)
    }

    pub(super) fn handle(&self) -> BorrowedHandle<'_> {
        self.0.as_handle()
    }

    pub(super) fn cpu(&self) -> Duration {
        let mut times = [FILETIME::default(); 4];
        let [start, end, kernel, user] = &mut times;
        // SAFETY: the pointers are to locals. A failure leaves those at 0.
        unsafe { GetProcessTimes(self.0.as_raw_handle(), start, end, kernel, user) };
        let ticks =
            |it: &FILETIME| u64::from(it.dwHighDateTime) << 32 | u64::from(it.dwLowDateTime);
        of_ticks(ticks(kernel) + ticks(user))
    }

    /// Its resident memory in KiB: now, and at its peak.
    pub(super) fn memory_kib(&self) -> (u64, u64) {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the pointer is to a local of this size. A failure leaves that at 0.
        unsafe { K32GetProcessMemoryInfo(self.0.as_raw_handle(), &raw mut counters, size) };
        (counters.WorkingSetSize as u64 >> 10, counters.PeakWorkingSetSize as u64 >> 10)
    }
}

fn of_ticks(ticks: u64) -> Duration {
    Duration::from_nanos(100 * ticks)
}
