//! Collects a program's output without waiting for it, and in little memory.

use std::collections::VecDeque;
use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::platform::Outlet;

/// Of a run that passed a limit, only this much output is of interest.
pub(crate) const PREVIEW_BYTES: u64 = 64 << 10;

/// One output stream of a program, copied to `sink`.
pub(crate) struct Capture<W> {
    pub(crate) pipe: Outlet,
    pub(crate) sink: W,
    pub(crate) bytes: u64,
}

impl<W: Write> Capture<W> {
    pub(crate) fn new(sink: W) -> io::Result<Self> {
        Ok(Self { pipe: Outlet::new()?, sink, bytes: 0 })
    }

    /// Copies what is waiting now and no more, so that limits get checked.
    pub(crate) fn drain(&mut self) -> io::Result<()> {
        let waiting = self.pipe.take()?;
        self.bytes += waiting.len() as u64;
        self.sink.write_all(&waiting)
    }
}

impl Capture<SpooledTempFile> {
    /// Keeps a long output in a file, so that endless printing costs no memory.
    pub(crate) fn spooled() -> io::Result<Self> {
        Self::new(SpooledTempFile::new(4 << 20))
    }

    pub(crate) fn into_bytes(mut self, at_most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.bytes.min(at_most) as usize];
        self.sink.rewind()?;
        self.sink.read_exact(&mut bytes).map(|()| bytes)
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
