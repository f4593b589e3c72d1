//! The standard streams of programs, and waiting for several of them.

use std::io::{self, ErrorKind, Write};
use std::os::windows::io::{AsRawHandle, BorrowedHandle};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use tempfile::{NamedTempFile, TempPath};
use windows_sys::Win32::Foundation::{WAIT_FAILED, WAIT_OBJECT_0};
use windows_sys::Win32::System::Threading::{WaitForMultipleObjects, WaitForSingleObject};

use super::pipe::Pipe;

/// What a program gets as its stdin, stdout or stderr. Whoever starts the run opens it.
pub(crate) type Stream<'a> = &'a Path;

/// Something to wait for.
#[derive(Clone, Copy)]
pub(crate) struct Event<'a>(Kind<'a>);

#[derive(Clone, Copy)]
enum Kind<'a> {
    /// `None` has ended already.
    End(Option<BorrowedHandle<'a>>),
    Data(&'a Pipe),
    DataOrEnd(&'a Pipe),
    Room(&'a Pipe),
}

impl<'a> Event<'a> {
    pub(super) fn of_end(process: Option<BorrowedHandle<'a>>) -> Self {
        Self(Kind::End(process))
    }

    fn has_come(self) -> bool {
        match self.0 {
            Kind::End(process) => process.is_none_or(|it| has_ended(it, Duration::ZERO)),
            Kind::Data(pipe) => pipe.is_readable(),
            Kind::DataOrEnd(pipe) => pipe.is_readable() || pipe.is_broken(),
            Kind::Room(pipe) => !pipe.is_busy(),
        }
    }

    /// Is set when it is worth asking again whether it has come.
    fn signal(self) -> Option<BorrowedHandle<'a>> {
        match self.0 {
            Kind::End(process) => process,
            Kind::Data(pipe) | Kind::DataOrEnd(pipe) | Kind::Room(pipe) => pipe.signal(),
        }
    }
}

/// Whether `process` ends within this `time`.
pub(super) fn has_ended(process: BorrowedHandle<'_>, time: Duration) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), milliseconds(time)) == WAIT_OBJECT_0 }
}

pub(crate) fn wait_for<const N: usize>(
    events: [Option<Event<'_>>; N],
    deadline: Instant,
) -> io::Result<[bool; N]> {
    loop {
        let came = events.map(|event| event.is_some_and(Event::has_come));
        let time = deadline.saturating_duration_since(Instant::now());
        if came.contains(&true) || time.is_zero() {
            return Ok(came);
        }
        let signals = events.iter().flatten().filter_map(|event| event.signal());
        let signals = Vec::from_iter(signals.map(|signal| signal.as_raw_handle()));
        let (count, time) = (signals.len() as u32, milliseconds(time));
        // SAFETY: there are so many handles, and `events` keeps them open.
        if unsafe { WaitForMultipleObjects(count, signals.as_ptr(), 0, time) } == WAIT_FAILED {
            return Err(io::Error::last_os_error());
        }
    }
}

fn milliseconds(time: Duration) -> u32 {
    time.as_micros().div_ceil(1000).try_into().unwrap_or(u32::MAX)
}

/// Runtimes write CRLF here where a program prints LF.
pub(crate) fn as_text(output: Vec<u8>) -> Vec<u8> {
    output.replace("\r\n", "\n")
}

pub(crate) struct InputFile(TempPath);

impl InputFile {
    pub(crate) fn new(input: &[u8]) -> io::Result<Self> {
        let mut file = NamedTempFile::with_prefix(crate::runner::TEMPORARY_PREFIX)?;
        file.write_all(input).map(|()| Self(file.into_temp_path()))
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        &self.0
    }
}

pub(crate) struct Outlet {
    pipe: Pipe,
    /// A CR whose LF may be yet to come.
    held: Option<u8>,
}

impl Outlet {
    pub(crate) fn new() -> io::Result<Self> {
        Pipe::new().map(|pipe| Self { pipe, held: None })
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        &self.pipe.path
    }

    pub(crate) fn event(&self) -> Event<'_> {
        Event(Kind::Data(&self.pipe))
    }

    pub(crate) fn take(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = as_text([self.held.as_slice(), &self.pipe.take()?].concat());
        self.held = bytes.pop_if(|last| *last == b'\r');
        Ok(bytes)
    }
}

pub(crate) struct Inlet {
    path: PathBuf,
    /// `None` once it is closed.
    pipe: Option<Pipe>,
}

impl Inlet {
    pub(crate) fn new() -> io::Result<Self> {
        Pipe::new().map(|pipe| Self { path: pipe.path.clone(), pipe: Some(pipe) })
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        &self.path
    }

    pub(crate) fn event(&self) -> Option<Event<'_>> {
        self.pipe.as_ref().map(|pipe| Event(Kind::Room(pipe)))
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pipe.as_mut().map_or(Ok(bytes.len()), |pipe| pipe.write(bytes))
    }

    pub(crate) fn close(&mut self) {
        self.pipe = None;
    }
}

/// A pipe has room for a whole message, and the two sides take turns. So one write is one read.
#[derive(Debug)]
pub(crate) struct Link {
    requests: Pipe,
    reports: Pipe,
}

impl Link {
    pub(crate) fn open(start: impl FnOnce([Stream<'_>; 3]) -> io::Result<()>) -> io::Result<Self> {
        let (requests, reports) = (Pipe::new()?, Pipe::new()?);
        start([&requests.path, &reports.path, Path::new("NUL")])?;
        Ok(Self { requests, reports })
    }

    pub(crate) fn path_of(stream: Stream<'_>) -> String {
        stream.to_string_lossy().into_owned()
    }

    pub(crate) fn send(&mut self, request: &[u8], _: [Stream<'_>; 3]) -> io::Result<()> {
        loop {
            match self.requests.write(request) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    wait_until(Event(Kind::Room(&self.requests)))?;
                }
                sent => return sent.map(drop),
            }
        }
    }

    pub(crate) fn event(&self) -> Event<'_> {
        Event(Kind::DataOrEnd(&self.reports))
    }

    pub(crate) fn receive(&mut self, mut report: &mut [u8]) -> io::Result<usize> {
        wait_until(self.event())?;
        report.write(&self.reports.take()?)
    }
}

fn wait_until(event: Event<'_>) -> io::Result<()> {
    while wait_for([Some(event)], Instant::now() + Duration::from_secs(60))? == [false] {}
    Ok(())
}
