//! The system calls that start, limit and end processes.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Signal, WaitId, WaitIdOptions};

use super::descendants::Descendants;
use super::ending::PROCESS_LIMIT;
use super::os::{self, adopt_orphans};
use crate::invocation::Usage;

/// Sets a soft limit, or as much of it as the hard limit allows, for children to inherit.
pub(super) fn set_limit(resource: Resource, wanted: u64) -> io::Result<()> {
    let mut limit = process::getrlimit(resource);
    limit.current = Some(wanted.min(limit.maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(resource, limit)?)
}

/// Says what an error of starting a process means. The file is known to exist.
pub(super) fn explain_spawn_error(error: io::Error) -> io::Error {
    let advice = match error.raw_os_error() {
        Some(libc::ENOENT | libc::ENOEXEC) => {
            "a script needs a `#!` line that names an installed program and ends in LF, not CRLF"
        }
        Some(libc::EAGAIN) => PROCESS_LIMIT,
        _ => return error,
    };
    io::Error::other(format!("{error}; {advice}"))
}

/// Makes the process that `command` starts the parent of any orphan among its descendants.
#[allow(unsafe_code)]
pub(super) fn make_adopt_orphans(command: &mut Command) {
    // SAFETY: the function only makes system calls, which is allowed between `fork` and `exec`.
    unsafe { command.pre_exec(adopt_orphans) };
}

/// Does not reap the child, so its id stays safe to signal.
pub(super) fn has_exited(child: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(process::waitid(WaitId::Pid(child), options)?.is_some())
}

/// Ends `child` and everything it started. Gives its exit status, and what they all used.
pub(super) fn kill_and_reap(child: Pid) -> io::Result<(ExitStatus, Usage)> {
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
