//! A small, long-lived copy of this executable that starts programs, one at a time.
//!
//! Starting them from the main process would go wrong in four ways:
//! - a child's peak memory starts at its parent's, which would give false MLEs;
//! - a child's stack limit must be set in its parent, or else in a slow fork;
//! - orphans of parallel runs could not be told apart, so not be timed or killed;
//! - nothing would clean up after the main process if it were killed outright.
//!
//! A program's streams belong to the runner, so no input or output passes through here.

pub(crate) mod environment;
pub(crate) mod protocol;
mod watch;

use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::platform;
use protocol::{Order, Reply};
use watch::Watcher;

/// The argument that makes a process a supervisor.
const SUPERVISE: &str = "--internal-supervisor";

/// Whether a copy of this executable will act as a supervisor when it is asked to.
static IS_WILLING: AtomicBool = AtomicBool::new(false);

/// Call this first in `main`. In a process that a [`Runner`](crate::Runner) started to watch its
/// programs, it does that and never returns; otherwise it returns at once.
pub fn supervise_if_asked() {
    let mut args = std::env::args_os().skip(1);
    if args.next().is_some_and(|argument| argument == SUPERVISE) {
        // Serving ends when the runner hangs up, and then there is nobody left to tell.
        let Err(_) = serve();
        // Each supervisor tries once its programs are dead, so the last one leaves nothing.
        if let Some(temporary) = args.next() {
            let _ = platform::remove(temporary.as_ref());
        }
        std::process::exit(0);
    }
    IS_WILLING.store(true, Ordering::Relaxed);
}

/// Starts a supervisor that serves the socket on its stdin, and then removes `temporary`.
pub(crate) fn command(temporary: &Path) -> io::Result<Command> {
    if !IS_WILLING.load(Ordering::Relaxed) {
        return Err(io::Error::other("`main` must begin with `judge::supervise_if_asked()`"));
    }
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(SUPERVISE).arg(temporary);
    environment::clean(&mut command);
    Ok(command)
}

fn serve() -> io::Result<std::convert::Infallible> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut watcher = Watcher::new(&socket)?;
    loop {
        if let (Order::Start(job), streams) = protocol::receive(&socket)? {
            let reply: Reply = watcher.run(&job, streams).map_err(|cause| cause.to_string());
            protocol::send(&socket, &reply, &[])?;
        }
    }
}
