//! What a runner and its supervisor say. A message is its length and then its bytes.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::passing::{receive_with, send_with};
use crate::invocation::{Invocation, Outcome};

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Order<J = Invocation> {
    /// Comes with the job's stdin, stdout and stderr, and gets one [`Reply`].
    Start(J),
    /// Kills the job, unless it has ended already.
    Stop,
}

/// The error says why the job could not be run.
pub(super) type Reply = Result<Outcome, String>;

pub(super) fn send(
    mut socket: &UnixStream,
    message: &impl Serialize,
    streams: &[BorrowedFd<'_>],
) -> io::Result<()> {
    let body = postcard::to_stdvec(message).map_err(io::Error::other)?;
    let frame = [&body.len().to_ne_bytes(), &body[..]].concat();
    let sent = send_with(socket.as_fd(), &frame, streams)?;
    socket.write_all(&frame[sent..])
}

pub(super) fn receive<T: DeserializeOwned>(
    mut socket: &UnixStream,
) -> io::Result<(T, Vec<OwnedFd>)> {
    let mut length = [0; size_of::<usize>()];
    let (received, streams) = receive_with(socket.as_fd(), &mut length)?;
    socket.read_exact(&mut length[received..])?;
    let mut body = vec![0; usize::from_ne_bytes(length)];
    socket.read_exact(&mut body)?;
    Ok((postcard::from_bytes(&body).map_err(io::Error::other)?, streams))
}
