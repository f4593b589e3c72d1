//! Carries one program's stdout to the other's stdin, without ever blocking.
//!
//! Both pipes pass through this process. So the speaker never finds its pipe broken, and the listener
//! sees the end of its input only when it is told to.

use std::io;

use crate::platform::{Event, Inlet, Stream};
use crate::runner::capture::Capture;

pub(super) struct Channel {
    /// Its sink holds what the listener's pipe has had no room for yet.
    spoken: Capture<Vec<u8>>,
    to_listener: Inlet,
    is_closing: bool,
}

impl Channel {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Self {
            spoken: Capture::new(Vec::new())?,
            to_listener: Inlet::new()?,
            is_closing: false,
        })
    }

    pub(super) fn speaker_end(&self) -> Stream<'_> {
        self.spoken.pipe.stream()
    }

    pub(super) fn listener_end(&self) -> Stream<'_> {
        self.to_listener.stream()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.spoken.bytes
    }

    /// What must happen before [`advance`](Self::advance) can do more.
    pub(super) fn event(&self) -> Event<'_> {
        let has_work = self.is_closing || !self.spoken.sink.is_empty();
        self.to_listener.event().filter(|_| has_work).unwrap_or(self.spoken.pipe.event())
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
        self.to_listener.close();
        self.spoken.sink.clear();
    }

    fn deliver(&mut self) -> io::Result<()> {
        let waiting = &mut self.spoken.sink;
        match self.to_listener.write(waiting) {
            Ok(bytes) => drop(waiting.drain(..bytes)),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(()),
            Err(error) => return Err(error),
        }
        if self.is_closing && waiting.is_empty() {
            self.to_listener.close();
        }
        Ok(())
    }
}
