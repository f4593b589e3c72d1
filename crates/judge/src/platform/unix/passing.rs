//! Passes a program's stdin, stdout and stderr to another process, over a socket.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

use super::os::RECEIVE_FLAGS;

const SPACE: usize = rustix::cmsg_space!(ScmRights(3));

/// Sends up to three `streams`, and says how many of the `bytes` went with them.
pub(super) fn send_with(
    socket: BorrowedFd<'_>,
    bytes: &[u8],
    streams: &[BorrowedFd<'_>],
) -> io::Result<usize> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    if !streams.is_empty() {
        attached.push(SendAncillaryMessage::ScmRights(streams));
    }
    let parts = [IoSlice::new(bytes)];
    Ok(retry_on_intr(|| sendmsg(socket, &parts, &mut attached, SendFlags::empty()))?)
}

/// Says how much of `buffer` was filled, and gives the streams that came along.
pub(super) fn receive_with(
    socket: BorrowedFd<'_>,
    buffer: &mut [u8],
) -> io::Result<(usize, Vec<OwnedFd>)> {
    let mut space = [MaybeUninit::uninit(); SPACE];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let parts = &mut [IoSliceMut::new(buffer)];
    let received = retry_on_intr(|| recvmsg(socket, parts, &mut attached, RECEIVE_FLAGS))?;
    let streams = match attached.drain().next() {
        Some(RecvAncillaryMessage::ScmRights(streams)) => streams.collect(),
        _ => Vec::new(),
    };
    Ok((received.bytes, streams))
}
