//! A small, long-lived copy of this executable that starts programs, one at a time.
//!
//! Starting them from the main process would go wrong in four ways:
//! - a child's peak memory starts at its parent's, which would give false MLEs;
//! - a child's stack limit must be set in its parent, or else in a slow fork;
//! - orphans of parallel runs could not be told apart, so not be timed or killed;
//! - nothing would clean up after the main process if it were killed outright.

mod capture;
pub(crate) mod protocol;
mod watch;

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use crate::platform;
use crate::run::Ending;
use protocol::{Outcome, Reply, Request};
use watch::{Finished, Watcher};

/// The argument that makes a process a supervisor.
pub(crate) const SUPERVISE: &str = "--internal-supervisor";

/// Of a run that passed a limit, only this much output is of interest.
const PREVIEW_BYTES: u64 = 64 << 10;

/// Call this first in `main`. In a process that a [`Runner`](crate::Runner) started to watch its
/// programs, it does that and never returns; otherwise it returns at once.
pub fn supervise_if_asked() {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == SUPERVISE) {
        // Serving ends when the runner hangs up, and then there is nobody left to tell.
        let Err(_) = serve();
        std::process::exit(0);
    }
}

fn serve() -> io::Result<std::convert::Infallible> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let (mut reader, mut writer) = (BufReader::new(&socket), BufWriter::new(&socket));
    let mut watcher = Watcher::new(&socket)?;
    loop {
        let Request { job, input_bytes } = protocol::receive(&mut reader)?;
        // A file, as on a judge: the program may seek in it, map it, or ignore it.
        let mut input = platform::anonymous_file()?;
        io::copy(&mut (&mut reader).take(input_bytes), &mut input)?;
        input.rewind()?;

        match watcher.run(&job, input) {
            Ok(finished) => reply(&mut writer, finished)?,
            Err(cause) => protocol::send(&mut writer, &Reply::Err(cause.to_string()))?,
        }
        writer.flush()?;
    }
}

fn reply(writer: &mut impl Write, finished: Finished) -> io::Result<()> {
    let Finished { ending, usage, mut stdout, stderr } = finished;
    let stdout_bytes = match ending {
        Ending::Exited(_) | Ending::Signalled(_) => stdout.stream_position()?,
        _ => stdout.stream_position()?.min(PREVIEW_BYTES),
    };
    let outcome = Outcome { ending, usage, stdout_bytes, stderr_bytes: stderr.len() as u64 };
    protocol::send(writer, &Reply::Ok(outcome))?;
    stdout.rewind()?;
    io::copy(&mut stdout.take(stdout_bytes), writer)?;
    writer.write_all(&stderr)
}
