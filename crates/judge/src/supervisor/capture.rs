//! Collects a program's output without waiting for it, and in little memory.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};

/// One output stream of a program, copied to `sink`.
pub(super) struct Capture<W> {
    pub(super) pipe: PipeReader,
    pub(super) sink: W,
    pub(super) bytes: u64,
}

impl<W: Write> Capture<W> {
    /// Also gives the end that the program writes to.
    pub(super) fn new(sink: W) -> io::Result<(Self, PipeWriter)> {
        let (pipe, writer) = io::pipe()?;
        rustix::io::ioctl_fionbio(&pipe, true)?;
        Ok((Self { pipe, sink, bytes: 0 }, writer))
    }

    /// Copies what is waiting, but at most what a pipe can hold, so that limits get checked.
    pub(super) fn drain(&mut self) -> io::Result<()> {
        const LARGEST_PIPE: u64 = 1 << 20;
        let mut waiting = (&self.pipe).take(LARGEST_PIPE);
        let copied = io::copy(&mut waiting, &mut self.sink);
        self.bytes += LARGEST_PIPE - waiting.limit();
        match copied {
            Err(error) if error.kind() != io::ErrorKind::WouldBlock => Err(error),
            _ => Ok(()),
        }
    }
}

/// A sink that keeps both ends: a compiler's first error, and a crash's last words.
#[derive(Default)]
pub(super) struct Ends {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    cut: bool,
}

impl Ends {
    const KEPT: usize = 32 << 10;

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        if self.cut {
            self.head.extend(b"\n...\n");
        }
        self.head.extend(self.tail);
        self.head
    }
}

impl Write for Ends {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (head, tail) = bytes.split_at(bytes.len().min(Self::KEPT - self.head.len()));
        self.head.extend(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(Self::KEPT);
        self.tail.drain(..excess);
        self.cut |= excess > 0;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
