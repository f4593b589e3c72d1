//! The system calls behind a supervisor. What differs between systems is in a file for each.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use serde::{Deserialize, Serialize};

pub(crate) use os::{LINK_FLAGS, SANITIZER_LINK_FLAGS, adopt_orphans, anonymous_file};

/// What some processes have used.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) memory_kib: u64,
}

impl Usage {
    /// The better of two lower bounds.
    pub(crate) fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory_kib: self.memory_kib.max(other.memory_kib) }
    }
}

/// A line of the process table.
struct Process {
    pid: i32,
    parent: i32,
    usage: Usage,
}

/// Sets a soft limit, or as much of it as the hard limit allows, for children to inherit.
pub(crate) fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let mut limit = process::getrlimit(resource);
    limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, limit)?)
}

/// What all the processes below this one are using now.
pub(crate) fn usage_of_descendants() -> Usage {
    let mut others = os::processes();
    let mut parents = vec![process::getpid().as_raw_pid()];
    let mut total = Usage::default();
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |process| process.parent == parent) {
            total.cpu += child.usage.cpu;
            total.memory_kib += child.usage.memory_kib;
            parents.push(child.pid);
        }
    }
    total
}

/// Does not reap the child, so its id stays safe to signal.
pub(crate) fn has_exited(child: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(child), options)?.is_some())
}

/// Ends `child` and everything it started. Gives its exit status, and what they all used.
pub(crate) fn kill_and_reap(child: Pid) -> io::Result<(ExitStatus, Usage)> {
    // Only unreaped children are signalled, so no id can have been reused. A signal fails only
    // for a process that is dead already.
    let _ = process::kill_process_group(child, Signal::KILL);
    let _ = process::kill_process(child, Signal::KILL);
    let (status, mut total) = wait4(child.as_raw_pid(), 0)?.unwrap_or_default();

    // Whatever left the group has been adopted by now, or will be when its parent dies.
    while let Ok(reaped) = wait4(-1, libc::WNOHANG) {
        if let Some((_, usage)) = reaped {
            total = Usage { cpu: total.cpu + usage.cpu, ..total.max(usage) };
            continue;
        }
        let this = process::getpid().as_raw_pid();
        let orphans = os::processes().into_iter().filter(|process| process.parent == this);
        for orphan in orphans.filter_map(|orphan| Pid::from_raw(orphan.pid)) {
            let _ = process::kill_process(orphan, Signal::KILL);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    Ok((status, total))
}

/// Reaps a child. The usage covers the descendants that it reaped in turn.
#[allow(unsafe_code)]
fn wait4(pid: i32, options: i32) -> io::Result<Option<(ExitStatus, Usage)>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so all zeros is a valid one.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to locals that outlive the call. No safe wrapper gives the usage
    // of a single child.
    match unsafe { libc::wait4(pid, &raw mut status, options, &raw mut usage) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => {
            let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
            let cpu = time(usage.ru_utime) + time(usage.ru_stime);
            let memory_kib = usage.ru_maxrss as u64 / os::MAXRSS_PER_KIB;
            Ok(Some((ExitStatus::from_raw(status), Usage { cpu, memory_kib })))
        }
    }
}
