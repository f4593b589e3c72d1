//! macOS. This file is type-checked, but its behaviour is unverified.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use rustix::net::RecvFlags;
use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System};

use super::Usage;
use super::descendants::Process;

pub(super) const RECEIVE_FLAGS: RecvFlags = RecvFlags::empty();

/// A launcher could neither open another process's streams nor notice an orphan.
pub(crate) const HAS_WARM_RUNS: bool = false;
/// A traced build of C or C++ needs ELF's sections and glibc.
pub(crate) const HAS_TRACES: bool = false;

pub(super) const MAXRSS_PER_KIB: u64 = 1024;

/// Apple's `g++` is Clang, and Homebrew's has its version in its name.
pub(crate) const OTHER_NAMES_OF_GCC: &[&str] =
    &["g++-17", "g++-16", "g++-15", "g++-14", "g++-13", "g++-12"];

/// Tried first for C and C++. Only the linker can give a stack of more than 64 MiB, and on ARM it
/// gives at most 512 MiB.
pub(crate) fn link_flags(_is_sanitized: bool, stack_mib: u64) -> Vec<String> {
    vec![format!("-Wl,-stack_size,{:#x}", stack_mib.min(512) << 20)]
}

pub(crate) fn rust_link_flags(stack_mib: u64) -> Vec<String> {
    link_flags(false, stack_mib).iter().map(|flag| format!("-Clink-arg={flag}")).collect()
}

/// macOS has no way to, so a process that leaves its process group is not killed.
pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(crate) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(crate) fn message_sockets() -> io::Result<(OwnedFd, OwnedFd)> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn open_files_folder() -> &'static str {
    "/dev/fd"
}

fn table() -> Option<System> {
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    System::new_with_specifics(RefreshKind::nothing().with_processes(wanted)).into_iter().next()
}

pub(super) fn process_ids() -> Vec<i32> {
    let table = table();
    table.iter().flat_map(|table| table.processes().keys()).map(|id| id.as_u32() as i32).collect()
}

pub(super) fn processes(ids: &[i32]) -> Vec<Process> {
    let table = table();
    let processes = ids.iter().filter_map(|&id| {
        let process = table.as_ref()?.process(Pid::from_u32(id as u32))?;
        Some(Process {
            pid: process.pid().as_u32() as i32,
            parent: process.parent()?.as_u32() as i32,
            usage: Usage {
                cpu: Duration::from_millis(process.accumulated_cpu_time()),
                memory_kib: process.memory() / 1024,
            },
        })
    });
    processes.collect()
}

/// macOS calls a sleeping process runnable too, so here waiting for a core counts as wall time.
pub(super) fn is_runnable(_pid: i32) -> bool {
    false
}

/// macOS does not say, so a deadlock lasts until the wall limit.
pub(super) fn is_reading(_pid: i32, _pipe: BorrowedFd<'_>) -> bool {
    false
}

/// Notices nothing, so every folder is compared after every run.
#[derive(Debug)]
pub(crate) struct FolderWatch;

impl FolderWatch {
    pub(crate) fn new(_folder: &Path) -> Self {
        Self
    }

    pub(crate) fn take_changes(watches: &[Self]) -> Vec<bool> {
        vec![true; watches.len()]
    }
}
