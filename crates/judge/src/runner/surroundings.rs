//! Tells a crash that the machine's settings caused from one that is the program's own fault.

use std::io;
use std::path::Path;
use std::sync::RwLock;
use std::thread;

use bstr::ByteSlice;

use crate::invocation::Invocation;
use crate::platform::{self, PROCESS_LIMIT, TEMPORARY_VARIABLE};
use crate::{Error, Limits, Run, Verdict};

/// What compilers, shells and runtimes say when they cannot start a process or a thread.
const CANNOT_START: [&str; 6] = [
    "Resource temporarily unavailable",
    "Cannot fork",
    "can't start new thread",
    "unable to create native thread",
    "Out of system resources",
    "Failed to start thread",
];

/// A JVM needs about this many threads.
const THREADS_NEEDED: usize = 24;

/// Adds to a crash's detail any limit that this process inherited and cannot lift.
pub(super) fn name_inherited_limits(run: &mut Run, limits: Limits) {
    let Some(fault) = run.fault.as_mut().filter(|it| it.verdict == Verdict::RuntimeError) else {
        return;
    };
    fault.detail.extend(platform::inherited_limits(limits).iter().flat_map(|it| ["; ", it]));
}

/// Fails if the run says that it lacked processes or disk space, and the machine still does.
pub(super) fn require_resources(run: &Run, job: &Invocation) -> Result<(), Error> {
    if run.fault.is_none() {
        return Ok(());
    }
    // A JVM that cannot start says so on stdout.
    let stdout = &run.stdout[..run.stdout.len().min(1024)];
    let says = |words: &str| run.stderr.contains_str(words) || stdout.contains_str(words);
    if CANNOT_START.into_iter().any(says) && !can_start_threads() {
        return Err(Error::Setup(format!("cannot run {}: {PROCESS_LIMIT}", job.program.display())));
    }
    if says("No space left on device") {
        let own = job.env.iter().find(|(name, _)| name == TEMPORARY_VARIABLE);
        let folder = own.map_or_else(std::env::temp_dir, |(_, folder)| folder.into());
        // A compiler deletes what it had written, so some space is free again.
        require_space(&folder, 64 << 20)?;
    }
    Ok(())
}

fn can_start_threads() -> bool {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        let waiter = || thread::Builder::new().stack_size(64 << 10);
        (0..THREADS_NEEDED).all(|_| waiter().spawn_scoped(scope, || drop(gate.read())).is_ok())
    })
}

/// Fails if the disk that holds `folder` has no more than `bytes` free.
pub(crate) fn require_space(folder: &Path, bytes: u64) -> Result<(), Error> {
    match platform::free_space(folder) {
        Some(free) if free <= bytes => {
            Err(Error::Setup(format!("the disk that holds {} is full", folder.display())))
        }
        _ => Ok(()),
    }
}

pub(crate) fn cannot_use_temporary_folder(cause: io::Error) -> Error {
    Error::Setup(format!(
        "cannot use the temporary folder {}: {cause}; set {TEMPORARY_VARIABLE} to another folder",
        std::env::temp_dir().display()
    ))
}
