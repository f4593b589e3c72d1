//! macOS. This file is type-checked, but its behaviour is unverified.

use std::fs::File;
use std::io;
use std::time::Duration;

use sysinfo::{ProcessRefreshKind, RefreshKind, System};

use super::{Process, Usage};

pub(super) const MAXRSS_PER_KIB: u64 = 1024;

/// Tried first for C and C++. Only the linker can give a stack of more than 64 MiB.
pub(crate) const LINK_FLAGS: &[&str] = &["-Wl,-stack_size,0x20000000"];
pub(crate) const SANITIZER_LINK_FLAGS: &[&str] = LINK_FLAGS;

/// macOS has no way to, so a process that leaves its process group is not killed.
pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(crate) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn processes() -> Vec<Process> {
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    let system = System::new_with_specifics(RefreshKind::nothing().with_processes(wanted));
    let processes =
        system.iter().flat_map(|system| system.processes().values()).filter_map(|process| {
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
