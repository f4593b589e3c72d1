//! What a runner and its supervisor say. A message is its length and then its bytes.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Limits;
use crate::platform::{self, Usage};
use crate::run::Ending;

/// A process to start.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// An absolute path.
    pub(crate) program: OsString,
    pub(crate) args: Vec<OsString>,
    /// Added to the inherited environment.
    pub(crate) env: Vec<(String, OsString)>,
    /// `None` is the current folder.
    pub(crate) folder: Option<OsString>,
    pub(crate) limits: Limits,
    /// Makes it the parent of any descendant whose own parent dies.
    pub(crate) adopts_orphans: bool,
}

impl Invocation {
    pub(crate) fn new(program: impl Into<OsString>, limits: Limits) -> Self {
        let (args, env, folder, adopts_orphans) = Default::default();
        Self { program: program.into(), args, env, folder, limits, adopts_orphans }
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Order<J = Invocation> {
    /// Comes with the job's stdin, stdout and stderr, and gets one [`Reply`].
    Start(J),
    /// Kills the job, unless it has ended already.
    Stop,
}

/// The error says why the job could not be run.
pub(crate) type Reply = Result<Outcome, String>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// An exit code or a signal. The runner holds `usage` against the limits.
    pub(crate) ending: Ending,
    pub(crate) usage: Usage,
}

pub(crate) fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    streams: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let frame = [&body.len().to_ne_bytes(), &body[..]].concat();
    let sent = platform::send_with(socket.as_fd(), &frame, streams)?;
    socket.write_all(&frame[sent..])
}

pub(crate) fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let (received, streams) = platform::receive_with(socket.as_fd(), &mut length)?;
    socket.read_exact(&mut length[received..])?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, streams))
}
