//! Our end of a named pipe, which never blocks. Only a named pipe can be waited for.
//!
//! One operation is always under way, or has just ended: first the wait for the other end, and then
//! a write, or a read of no bytes. Such a read ends when there is something to read.

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read};
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::path::PathBuf;
use std::ptr::{null, null_mut};

use miow::Overlapped;
use miow::pipe::{NamedPipe, NamedPipeBuilder};
use windows_sys::Win32::Foundation::ERROR_IO_INCOMPLETE;
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::CreateEventW;

use super::{checked, owned};

/// A short wait can last 16 ms here, and a program should not fill its pipe meanwhile.
const CAPACITY: u32 = 1 << 20;

#[derive(Debug)]
pub(super) struct Pipe {
    /// Where the other end can be opened, once.
    pub(super) path: PathBuf,
    pipe: NamedPipe,
    /// It is set whenever no operation is under way.
    signal: OwnedHandle,
    /// The system writes to this during an operation, so it must not move.
    operation: Box<Overlapped>,
    /// What a write is sending.
    outgoing: Vec<u8>,
    state: Cell<State>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum State {
    Busy,
    Idle,
    /// The other end is gone, and all that it wrote has been read.
    Broken,
}

impl Pipe {
    pub(super) fn new() -> io::Result<Self> {
        let path =
            format!(r"\\.\pipe\cairn-{:016x}", RandomState::new().hash_one(std::process::id()));
        let pipe = NamedPipeBuilder::new(&path)
            .accept_remote(false)
            .max_instances(1)
            .in_buffer_size(CAPACITY)
            .out_buffer_size(CAPACITY)
            .create()?;
        // SAFETY: the pointers may be null, and the handle is new.
        let signal = unsafe { owned(CreateEventW(null(), 1, 0, null())) }?;
        let mut operation = Box::new(Overlapped::zero());
        operation.set_event(signal.as_raw_handle());
        // SAFETY: `drop` keeps the operation alive until it has ended.
        let is_connected = unsafe { pipe.connect_overlapped(operation.raw()) }?;
        let state = Cell::new(if is_connected { State::Idle } else { State::Busy });
        Ok(Self { path: path.into(), pipe, signal, operation, outgoing: Vec::new(), state })
    }

    /// `None` unless an operation is under way.
    pub(super) fn signal(&self) -> Option<BorrowedHandle<'_>> {
        (self.state.get() == State::Busy).then(|| self.signal.as_handle())
    }

    pub(super) fn is_busy(&self) -> bool {
        if self.state.get() == State::Busy {
            let error = self.result(false).err().and_then(|error| error.raw_os_error());
            if error != Some(ERROR_IO_INCOMPLETE.cast_signed()) {
                self.state.set(State::Idle);
            }
        }
        self.state.get() == State::Busy
    }

    pub(super) fn is_broken(&self) -> bool {
        self.state.get() == State::Broken
    }

    /// If there is nothing to read, the [`signal`](Self::signal) is set when that changes.
    pub(super) fn is_readable(&self) -> bool {
        if self.is_busy() || self.is_broken() {
            return false;
        }
        if self.waiting() > 0 {
            return true;
        }
        // SAFETY: no other operation is under way, and this one has no buffer to write to.
        let started = unsafe { self.pipe.read_overlapped(&mut [], self.operation.raw()) };
        self.state.set(if started.is_ok() { State::Busy } else { State::Broken });
        false
    }

    /// What is waiting now and no more.
    pub(super) fn take(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.waiting()];
        (&self.pipe).read_exact(&mut bytes).map(|()| bytes)
    }

    /// Starts to send `bytes`, and says how many they were once they have gone. Until then it gives
    /// `WouldBlock`. If the other end is gone, they are thrown away.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_busy() && self.outgoing.is_empty() && !bytes.is_empty() {
            self.outgoing.extend(bytes);
            // SAFETY: no other operation is under way, and `outgoing` stays until this has ended.
            let started =
                unsafe { self.pipe.write_overlapped(&self.outgoing, self.operation.raw()) };
            self.state.set(if started.is_ok() { State::Busy } else { State::Broken });
        }
        if self.is_busy() {
            return Err(ErrorKind::WouldBlock.into());
        }
        Ok(self.outgoing.drain(..).count())
    }

    fn waiting(&self) -> usize {
        let (pipe, mut bytes) = (self.pipe.as_raw_handle(), 0);
        // SAFETY: the only pointer that is not null is to a local. A failure leaves that at 0.
        unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &raw mut bytes, null_mut()) };
        bytes as usize
    }

    fn result(&self, waits: bool) -> io::Result<()> {
        let (pipe, operation) = (self.pipe.as_raw_handle(), self.operation.raw().cast());
        // SAFETY: the operation was started on this pipe, and the count goes to a temporary.
        checked(unsafe { GetOverlappedResult(pipe, operation, &mut 0, waits.into()) })
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        if self.is_busy() {
            // SAFETY: the handle is open, and null stands for all its operations.
            unsafe { CancelIoEx(self.pipe.as_raw_handle(), null()) };
            let _cancelled = self.result(true);
        }
    }
}
