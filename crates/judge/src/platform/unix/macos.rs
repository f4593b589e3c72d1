//! macOS. This file is type-checked, but its behaviour is unverified.

use std::fs::File;
use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use bstr::ByteSlice;
use rustix::net::RecvFlags;
use sysinfo::{Pid, ProcessRefreshKind, RefreshKind, System};

use super::descendants::Process;
use crate::invocation::Usage;
pub(crate) use crate::platform::unwatched::FolderWatch;
use crate::platform::{Tools, WarmRuns};

pub(super) const RECEIVE_FLAGS: RecvFlags = RecvFlags::empty();

pub(super) const MAXRSS_PER_KIB: u64 = 1024;

pub(crate) const TOOLS: Tools = Tools {
    names,
    is_placeholder: |_| false,
    c_flags: &[],
    c_linking: |_, stack_mib| vec![vec![stack_flag(stack_mib)]],
    rust_linking: |stack_mib| vec![vec![format!("-Clink-arg={}", stack_flag(stack_mib))]],
    sanitizers: super::SANITIZERS,
    // A traced build needs ELF's sections and glibc.
    shortfall: Some(
        "on macOS, C and C++ are not traced. So the search is weaker: it does not follow the \
         program's lines, and can miss a value that was never set",
    ),
    // A launcher could neither open another process's streams nor notice an orphan.
    warm_runs: WarmRuns::None,
};

/// Apple's `g++` is Clang, which lacks GCC's own headers. Homebrew's has its version in its name.
fn names<'a>(tool: &'a str, source: &[u8]) -> Vec<&'a str> {
    match tool {
        "g++" if source.contains_str("<bits/") || source.contains_str("<ext/") => {
            vec!["g++-17", "g++-16", "g++-15", "g++-14", "g++-13", "g++-12", tool]
        }
        _ => vec![tool],
    }
}

/// Only the linker can give a stack of more than 64 MiB, and on ARM it gives at most 512 MiB.
fn stack_flag(mib: u64) -> String {
    format!("-Wl,-stack_size,{:#x}", mib.min(512) << 20)
}

/// macOS has no way to, so a process that leaves its process group is not killed.
pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(super) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn message_sockets() -> io::Result<(OwnedFd, OwnedFd)> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn open_files_folder() -> &'static str {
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
