//! Hands runs to a pool of supervisor processes, and can stop them all at once.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::run::Ending;
use crate::supervisor::SUPERVISE;
use crate::supervisor::protocol::{self, Job, Outcome, Reply, Request};
use crate::{Error, Run};

/// Runs programs, from any number of threads. Clones share their state.
///
/// The executable's `main` must begin with [`supervise_if_asked`](crate::supervise_if_asked).
#[derive(Debug, Clone, Default)]
pub struct Runner(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    interrupted: AtomicBool,
    pool: Mutex<Pool>,
}

#[derive(Debug, Default)]
struct Pool {
    idle: Vec<Supervisor>,
    /// Of busy supervisors too.
    sockets: Vec<Weak<UnixStream>>,
}

impl Runner {
    /// Kills every running program. Those runs, and all later ones, give [`Error::Interrupted`].
    pub fn interrupt(&self) {
        let pool = self.pool();
        self.0.interrupted.store(true, Ordering::Relaxed);
        for socket in pool.sockets.iter().filter_map(Weak::upgrade) {
            hang_up(&socket);
        }
    }

    /// Whether [`interrupt`](Self::interrupt) was called.
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Ordering::Relaxed)
    }

    pub(crate) fn run(&self, job: Job, input: &[u8]) -> Result<Run, Error> {
        let request = Request { job, input_bytes: input.len() as u64 };
        let reply = self.take_supervisor().and_then(|supervisor| {
            let reply = supervisor.run(&request, input)?;
            self.pool().idle.push(supervisor);
            Ok(reply)
        });
        if self.is_interrupted() {
            return Err(Error::Interrupted);
        }
        let program = request.job.program.display();
        reply
            .map_err(Error::cannot(format_args!("supervise {program}")))?
            .map_err(|cause| Error::Setup(format!("cannot run {program}: {cause}")))
    }

    fn take_supervisor(&self) -> io::Result<Supervisor> {
        let mut pool = self.pool();
        if self.is_interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        if let Some(supervisor) = pool.idle.pop() {
            return Ok(supervisor);
        }
        let supervisor = Supervisor::start()?;
        pool.sockets.push(Arc::downgrade(&supervisor.socket));
        Ok(supervisor)
    }

    fn pool(&self) -> MutexGuard<'_, Pool> {
        self.0.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Debug)]
struct Supervisor {
    process: Child,
    socket: Arc<UnixStream>,
}

impl Supervisor {
    fn start() -> io::Result<Self> {
        let (socket, their_end) = UnixStream::pair()?;
        let process = Command::new(std::env::current_exe()?)
            .arg(SUPERVISE)
            .stdin(OwnedFd::from(their_end))
            .stdout(std::process::Stdio::null())
            // In a group of its own it outlives whatever kills ours, and cleans up.
            .process_group(0)
            .spawn()?;
        Ok(Self { process, socket: Arc::new(socket) })
    }

    fn run(&self, request: &Request, input: &[u8]) -> io::Result<Result<Run, String>> {
        let mut writer = BufWriter::new(&*self.socket);
        protocol::send(&mut writer, request)?;
        writer.write_all(input)?;
        writer.flush()?;

        let mut reader = BufReader::new(&*self.socket);
        let outcome: Outcome = match protocol::receive::<Reply>(&mut reader)? {
            Ok(outcome) => outcome,
            Err(cause) => return Ok(Err(cause)),
        };
        let mut read = |bytes: u64| {
            let mut buffer = vec![0; bytes as usize];
            reader.read_exact(&mut buffer).map(|()| buffer)
        };
        Ok(Ok(Run {
            fault: outcome.ending.fault(request.job.limits),
            exit_code: match outcome.ending {
                Ending::Exited(code) => Some(code),
                _ => None,
            },
            stdout: read(outcome.stdout_bytes)?,
            stderr: read(outcome.stderr_bytes)?,
            cpu: outcome.usage.cpu,
            memory_kib: outcome.usage.memory_kib,
        }))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        hang_up(&self.socket);
        // It exits once its processes are dead, so that none outlives the runner.
        let _ = self.process.wait();
    }
}

fn hang_up(socket: &UnixStream) {
    // This fails only if the other end is gone already.
    let _ = socket.shutdown(Shutdown::Both);
}
