//! Linux.

use std::fs::File;
use std::io;
use std::time::Duration;

use super::{Process, Usage};

pub(super) const MAXRSS_PER_KIB: u64 = 1;

/// Tried first for C and C++. A static program starts sooner.
pub(crate) const LINK_FLAGS: &[&str] = &["-static"];
/// The address sanitizer cannot link statically, and older ones crash at random in a
/// position-independent program on kernels with wide address randomisation.
pub(crate) const SANITIZER_LINK_FLAGS: &[&str] = &["-no-pie"];

/// Makes this process the parent of any descendant whose own parent dies.
pub(crate) fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

pub(crate) fn anonymous_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

/// Every process, but for those that vanish while the table is read.
pub(super) fn processes() -> Vec<Process> {
    let all = procfs::process::all_processes().into_iter().flatten();
    let stats = all.filter_map(|process| process.ok()?.stat().ok());
    let processes = stats.map(|stat| {
        let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        let cpu = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        let memory_kib = stat.rss * procfs::page_size() / 1024;
        Process { pid: stat.pid, parent: stat.ppid, usage: Usage { cpu, memory_kib } }
    });
    processes.collect()
}
