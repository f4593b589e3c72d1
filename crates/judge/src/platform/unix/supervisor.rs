//! A small, long-lived copy of this executable that starts programs, one at a time.
//!
//! Starting them from the main process would go wrong in four ways:
//! - a child's peak memory starts at its parent's, which would give false MLEs;
//! - a child's stack limit must be set in its parent, or else in a slow fork;
//! - orphans of parallel runs could not be told apart, so not be timed or killed;
//! - nothing would clean up after the main process if it were killed outright.
//!
//! A program's streams belong to the runner, so no input or output passes through here.

use std::io::{self, ErrorKind};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Pid, Resource, getrlimit};

use super::descendants::{Descendants, Sample};
use super::files::remove;
use super::process::{explain_spawn_error, set_limit};
use super::protocol::{self, Order, Reply};
use super::streams::{Event, Stream};
use super::watch::Watcher;
use crate::environment;
use crate::invocation::{Invocation, Outcome};
use crate::runner::Host;

/// A run holds several files open, and the usual allowance is 1024.
const OPEN_FILES: u64 = 10_000;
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
            let _ = remove(temporary.as_ref());
        }
        std::process::exit(0);
    }
    IS_WILLING.store(true, Ordering::Relaxed);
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

/// The runner's side of a supervisor.
#[derive(Debug)]
pub(crate) struct Supervisor {
    process: Child,
    pub(crate) switch: Arc<Switch>,
    descendants: Descendants,
}

/// Lets any thread end a supervisor's work for good.
#[derive(Debug)]
pub(crate) struct Switch(UnixStream);

impl Switch {
    pub(crate) fn cut(&self) {
        // This fails only if the other end is gone already.
        let _ = self.0.shutdown(Shutdown::Both);
    }
}

impl Supervisor {
    /// It serves the socket on its stdin, and then removes the folder `temporary`.
    pub(crate) fn new(temporary: &Path) -> io::Result<Self> {
        if !IS_WILLING.load(Ordering::Relaxed) {
            return Err(io::Error::other("`main` must begin with `judge::supervise_if_asked()`"));
        }
        if getrlimit(Resource::Nofile).current.is_some_and(|allowed| allowed < OPEN_FILES) {
            set_limit(Resource::Nofile, OPEN_FILES)?;
        }
        let (socket, their_end) = UnixStream::pair()?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(SUPERVISE).arg(temporary).stdin(OwnedFd::from(their_end)).stdout(Stdio::null());
        // Every program inherits this.
        environment::clean(&mut command);
        // In a group of its own it outlives whatever kills ours, and cleans up.
        let process = command.process_group(0).spawn().map_err(explain_spawn_error)?;
        let descendants = Descendants::of(Pid::from_child(&process));
        Ok(Self { process, switch: Arc::new(Switch(socket)), descendants })
    }
}

impl Host for Supervisor {
    fn start(&mut self, job: &Invocation, streams: [Stream<'_>; 3]) -> io::Result<()> {
        protocol::send(&self.switch.0, &Order::Start(job), &streams)
    }

    fn end_signal(&self) -> Event<'_> {
        Event::of_reading(&self.switch.0)
    }

    fn sample(&mut self) -> Sample {
        self.descendants.sample()
    }

    fn stop(&mut self) {
        // A supervisor that cannot be told is gone, and `finish` reports that.
        let _ = protocol::send(&self.switch.0, &Order::<Invocation>::Stop, &[]);
    }

    fn finish(&mut self) -> io::Result<Outcome> {
        let killed =
            |_| io::Error::new(ErrorKind::BrokenPipe, "the process that watched it was killed");
        let (reply, _) = protocol::receive::<Reply>(&self.switch.0).map_err(killed)?;
        reply.map_err(io::Error::other)
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        self.switch.cut();
        // It exits once its processes are dead, so that none outlives the runner.
        let _ = self.process.wait();
    }
}
