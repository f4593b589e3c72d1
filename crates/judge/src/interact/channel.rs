//! Carries one program's stdout to the other's stdin, without ever blocking.
//!
//! This process holds every end of both pipes. So the speaker never gets SIGPIPE, and the listener
//! sees the end of its input only when it is told to.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};

use rustix::event::PollFlags;

use crate::runner::capture::Capture;

pub(super) struct Channel {
    /// Its sink holds what the listener's pipe has had no room for yet.
    spoken: Capture<Vec<u8>>,
    listener_end: PipeReader,
    /// `None` once the listener's input has ended.
    to_listener: Option<PipeWriter>,
    is_closing: bool,
}

impl Channel {
    pub(super) fn new() -> io::Result<Self> {
        let (listener_end, to_listener) = io::pipe()?;
        rustix::io::ioctl_fionbio(&to_listener, true)?;
        let spoken = Capture::new(Vec::new())?;
        Ok(Self { spoken, listener_end, to_listener: Some(to_listener), is_closing: false })
    }

    pub(super) fn speaker_end(&self) -> BorrowedFd<'_> {
        self.spoken.inlet.as_fd()
    }

    pub(super) fn listener_end(&self) -> BorrowedFd<'_> {
        self.listener_end.as_fd()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.spoken.bytes
    }

    /// What must happen before [`advance`](Self::advance) can do more.
    pub(super) fn event(&self) -> (BorrowedFd<'_>, PollFlags) {
        match &self.to_listener {
            Some(pipe) if !self.spoken.sink.is_empty() => (pipe.as_fd(), PollFlags::OUT),
            _ => (self.spoken.pipe.as_fd(), PollFlags::IN),
        }
    }

    /// Passes on what it can. A speaker that is too far ahead of its listener is kept waiting.
    pub(super) fn advance(&mut self, record: impl FnOnce(&[u8])) -> io::Result<()> {
        if self.spoken.sink.is_empty() { self.collect(record) } else { self.deliver() }
    }

    /// Takes all that has been said so far, and passes on what it can.
    pub(super) fn collect(&mut self, record: impl FnOnce(&[u8])) -> io::Result<()> {
        let known = self.spoken.sink.len();
        self.spoken.drain()?;
        record(&self.spoken.sink[known..]);
        self.deliver()
    }

    /// Ends the listener's input, after all that has been collected.
    pub(super) fn close(&mut self) -> io::Result<()> {
        self.is_closing = true;
        self.deliver()
    }

    /// Throws away whatever is said from now on, because the listener is gone.
    pub(super) fn abandon(&mut self) {
        self.to_listener = None;
        self.spoken.sink.clear();
    }

    fn deliver(&mut self) -> io::Result<()> {
        let waiting = &mut self.spoken.sink;
        match self.to_listener.as_mut().map_or(Ok(waiting.len()), |pipe| pipe.write(waiting)) {
            Ok(bytes) => drop(waiting.drain(..bytes)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
            Err(error) => return Err(error),
        }
        if self.is_closing && waiting.is_empty() {
            self.to_listener = None;
        }
        Ok(())
    }
}
