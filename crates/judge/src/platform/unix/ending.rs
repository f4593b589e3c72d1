//! What the way that a process ended means.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::{Resource, getrlimit};

use crate::Limits;
use crate::run::Ending;

pub(crate) const PROCESS_LIMIT: &str =
    "the limit on processes is reached (see `ulimit -u`); use fewer jobs, or raise it";

pub(super) fn ending_of(status: ExitStatus) -> Ending {
    status.code().map_or(Ending::Crashed(status.signal().unwrap_or_default()), Ending::Exited)
}

pub(crate) fn describe_crash(signal: i32) -> String {
    let name = signal_hook::low_level::signal_name(signal).unwrap_or("unnamed");
    format!("signal {signal} ({name})")
}

/// Whether it is the end that `abort` gives, also as a shell reports it.
pub(crate) fn is_abort(ending: Ending) -> bool {
    matches!(ending, Ending::Crashed(libc::SIGABRT) | Ending::Exited(134))
}

/// Each limit that this process cannot lift, and that may crash a program within its own `limits`.
pub(crate) fn inherited_limits(limits: Limits) -> Vec<String> {
    let stack = getrlimit(Resource::Stack).maximum.map(|bytes| bytes >> 20);
    let stack = stack.filter(|&mib| mib < limits.stack_size_mib().min(limits.memory_mib));
    let stack = stack.map(|mib| format!("`ulimit -s` allows only {mib} MiB of stack"));
    // A program may reserve far more than it uses, so any such limit can be the cause.
    let space = getrlimit(Resource::As).current.map(|bytes| bytes >> 20);
    let space = space.map(|mib| format!("`ulimit -v` allows only {mib} MiB of address space"));
    stack.into_iter().chain(space).collect()
}
