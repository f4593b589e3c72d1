//! The runner's side of a supervisor.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::Arc;

use rustix::process::{Pid, Resource, getrlimit};

use super::{Host, Runner, lock};
use crate::platform::{self, Descendants, Sample};
use crate::supervisor;
use crate::supervisor::protocol::{self, Invocation, Order, Outcome, Reply};

/// A run holds several files open, and the usual allowance is 1024.
const OPEN_FILES: u64 = 10_000;

#[derive(Debug)]
pub(super) struct Supervisor {
    process: Child,
    pub(super) socket: Arc<UnixStream>,
    descendants: Descendants,
}

impl Supervisor {
    pub(super) fn start(temporary: &Path) -> io::Result<Self> {
        if getrlimit(Resource::Nofile).current.is_some_and(|allowed| allowed < OPEN_FILES) {
            platform::set_limit(Resource::Nofile, OPEN_FILES)?;
        }
        let (socket, their_end) = UnixStream::pair()?;
        let process = supervisor::command(temporary)?
            .stdin(OwnedFd::from(their_end))
            .stdout(Stdio::null())
            // In a group of its own it outlives whatever kills ours, and cleans up.
            .process_group(0)
            .spawn()
            .map_err(platform::explain_spawn_error)?;
        let descendants = Descendants::of(Pid::from_child(&process));
        Ok(Self { process, socket: Arc::new(socket), descendants })
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        hang_up(&self.socket);
        // It exits once its processes are dead, so that none outlives the runner.
        let _ = self.process.wait();
    }
}

pub(super) fn hang_up(socket: &UnixStream) {
    // This fails only if the other end is gone already.
    let _ = socket.shutdown(Shutdown::Both);
}

/// The use of one supervisor, which starts a new process for each job. Dropping it ends the job.
#[derive(Debug)]
pub(crate) struct Lease {
    runner: Runner,
    /// Taken only on drop.
    supervisor: Option<Supervisor>,
    socket: Arc<UnixStream>,
    awaits_reply: bool,
}

impl Lease {
    pub(super) fn new(runner: Runner, supervisor: Supervisor) -> Self {
        let socket = Arc::clone(&supervisor.socket);
        Self { runner, supervisor: Some(supervisor), socket, awaits_reply: false }
    }
}

impl Host for Lease {
    fn start(&mut self, job: &Invocation, streams: [BorrowedFd<'_>; 3]) -> io::Result<()> {
        self.awaits_reply = true;
        protocol::send(&self.socket, &Order::Start(job), &streams)
    }

    fn end_signal(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }

    fn sample(&mut self) -> Sample {
        self.supervisor.as_mut().map(|it| it.descendants.sample()).unwrap_or_default()
    }

    fn stop(&mut self) {
        // A supervisor that cannot be told is gone, and `finish` reports that.
        let _ = protocol::send(&self.socket, &Order::<Invocation>::Stop, &[]);
    }

    fn finish(&mut self) -> io::Result<Outcome> {
        let (reply, _) = protocol::receive::<Reply>(&self.socket)
            .map_err(|_| io::Error::other("the process that watched it was killed"))?;
        self.awaits_reply = false;
        reply.map_err(io::Error::other)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.awaits_reply {
            self.stop();
            let _ = self.finish();
        }
        // Without a reply the supervisor is dead.
        if !self.awaits_reply {
            lock(&self.runner.0.pool).idle.extend(self.supervisor.take());
        }
    }
}
