//! The system calls behind running a program. What differs between systems is in a file for each.

mod descendants;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;
mod streams;

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};
use serde::{Deserialize, Serialize};

pub(crate) use descendants::{Descendants, Sample};
pub(crate) use os::{
    FolderWatch, HAS_TRACES, HAS_WARM_RUNS, OTHER_NAMES_OF_GCC, adopt_orphans, anonymous_file,
    link_flags, message_sockets, open_files_folder, rust_link_flags,
};
pub(crate) use streams::{receive_with, send_with};

pub(crate) const PROCESS_LIMIT: &str =
    "the limit on processes is reached (see `ulimit -u`); use fewer jobs, or raise it";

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

/// Sets a soft limit, or as much of it as the hard limit allows, for children to inherit.
pub(crate) fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let mut limit = process::getrlimit(resource);
    limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, limit)?)
}

/// Waits until a source can be read or has been closed, but not past `deadline`. Says which can.
pub(crate) fn wait_to_read<const N: usize>(
    sources: [BorrowedFd<'_>; N],
    deadline: Instant,
) -> io::Result<[bool; N]> {
    wait_for(sources.map(|source| Some((source, PollFlags::IN))), deadline)
}

/// Waits for any of the `events`, but not past `deadline`. Says which have come.
pub(crate) fn wait_for<const N: usize>(
    events: [Option<(BorrowedFd<'_>, PollFlags)>; N],
    deadline: Instant,
) -> io::Result<[bool; N]> {
    let wanted = events.iter().flatten();
    let mut polled: Vec<_> = wanted.map(|(source, flags)| PollFd::new(source, *flags)).collect();
    let timeout = deadline.saturating_duration_since(Instant::now()).try_into().ok();
    rustix::io::retry_on_intr(|| poll(&mut polled, timeout.as_ref()))?;
    let mut came = polled.iter().map(|source| !source.revents().is_empty());
    Ok(events.map(|event| event.is_some() && came.next() == Some(true)))
}

/// Says what an error of starting a process means. The file is known to exist.
pub(crate) fn explain_spawn_error(error: io::Error) -> io::Error {
    let advice = match error.raw_os_error() {
        Some(libc::ENOENT | libc::ENOEXEC) => {
            "a script needs a `#!` line that names an installed program and ends in LF, not CRLF"
        }
        Some(libc::EAGAIN) => PROCESS_LIMIT,
        _ => return error,
    };
    io::Error::other(format!("{error}; {advice}"))
}

/// Removes a file, a link or a whole folder, even one that a program has made read-only.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(path)?.flatten() {
            // Another supervisor may be at the same work. Whatever stays fails the last step.
            let _ = remove(&entry.path());
        }
        fs::remove_dir(path)
    })
}

/// Makes the process that `command` starts the parent of any orphan among its descendants.
#[allow(unsafe_code)]
pub(crate) fn make_adopt_orphans(command: &mut Command) {
    // SAFETY: the function only makes system calls, which is allowed between `fork` and `exec`.
    unsafe { command.pre_exec(adopt_orphans) };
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
        Descendants::of(process::getpid()).sample().kill_children_of(process::getpid());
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
