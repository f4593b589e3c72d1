//! The standard streams of programs, and waiting for several of them.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};

use super::os;
use super::passing::send_with;

/// What a program gets as its stdin, stdout or stderr.
pub(crate) type Stream<'a> = BorrowedFd<'a>;

/// Something to wait for.
#[derive(Clone, Copy)]
pub(crate) struct Event<'a>(BorrowedFd<'a>, PollFlags);

impl<'a> Event<'a> {
    /// Comes when `source` can be read, or has been closed.
    pub(super) fn of_reading(source: &'a impl AsFd) -> Self {
        Self(source.as_fd(), PollFlags::IN)
    }
}

/// Waits for any of the `events`, but not past `deadline`. Says which have come.
pub(crate) fn wait_for<const N: usize>(
    events: [Option<Event<'_>>; N],
    deadline: Instant,
) -> io::Result<[bool; N]> {
    let wanted = events.iter().flatten();
    let mut polled: Vec<_> =
        wanted.map(|Event(source, flags)| PollFd::new(source, *flags)).collect();
    let timeout = deadline.saturating_duration_since(Instant::now()).try_into().ok();
    rustix::io::retry_on_intr(|| poll(&mut polled, timeout.as_ref()))?;
    let mut came = polled.iter().map(|source| !source.revents().is_empty());
    Ok(events.map(|event| event.is_some() && came.next() == Some(true)))
}

/// A file that a program wrote, with the line ends that it would have on a judge.
pub(crate) fn as_text(output: Vec<u8>) -> Vec<u8> {
    output
}

/// A file, as on a judge: the program may seek in it, map it, or ignore it.
pub(crate) struct InputFile(File);

impl InputFile {
    pub(crate) fn new(input: &[u8]) -> io::Result<Self> {
        let file = os::anonymous_file()?;
        file.write_all_at(input, 0).map(|()| Self(file))
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        self.0.as_fd()
    }
}

/// A pipe from a program.
pub(crate) struct Outlet {
    ours: PipeReader,
    /// While it is open here too, the pipe wakes us only when it holds data.
    theirs: PipeWriter,
}

impl Outlet {
    pub(crate) fn new() -> io::Result<Self> {
        io::pipe().map(|(ours, theirs)| Self { ours, theirs })
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        self.theirs.as_fd()
    }

    /// Comes when there is something to [`take`](Self::take).
    pub(crate) fn event(&self) -> Event<'_> {
        Event::of_reading(&self.ours)
    }

    /// What is waiting now and no more, [as text](as_text).
    pub(crate) fn take(&mut self) -> io::Result<Vec<u8>> {
        let mut waiting = vec![0; rustix::io::ioctl_fionread(&self.ours)? as usize];
        self.ours.read_exact(&mut waiting).map(|()| waiting)
    }
}

/// A pipe to a program. It takes bytes even when the program has ended.
pub(crate) struct Inlet {
    /// `None` once it is closed.
    ours: Option<PipeWriter>,
    theirs: PipeReader,
}

impl Inlet {
    pub(crate) fn new() -> io::Result<Self> {
        let (theirs, ours) = io::pipe()?;
        rustix::io::ioctl_fionbio(&ours, true)?;
        Ok(Self { ours: Some(ours), theirs })
    }

    pub(crate) fn stream(&self) -> Stream<'_> {
        self.theirs.as_fd()
    }

    /// Comes when it is worth another [`write`](Self::write). `None` once it is closed.
    pub(crate) fn event(&self) -> Option<Event<'_>> {
        self.ours.as_ref().map(|pipe| Event(pipe.as_fd(), PollFlags::OUT))
    }

    /// Says how many of `bytes` it has taken. After `WouldBlock`, the next call must start with the
    /// same bytes.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.ours.as_mut().map_or(Ok(bytes.len()), |pipe| pipe.write(bytes))
    }

    /// Ends the program's input. Whatever is written later is thrown away.
    pub(crate) fn close(&mut self) {
        self.ours = None;
    }
}

/// Carries messages to a launcher's stdin, and from its stdout. One write is one read.
#[derive(Debug)]
pub(crate) struct Link(File);

impl Link {
    /// `start` starts the launcher on the streams that it is given.
    pub(crate) fn open(start: impl FnOnce([Stream<'_>; 3]) -> io::Result<()>) -> io::Result<Self> {
        let (ours, theirs) = os::message_sockets()?;
        let silence = File::options().write(true).open("/dev/null")?;
        start([theirs.as_fd(), theirs.as_fd(), silence.as_fd()]).map(|()| Self(ours.into()))
    }

    /// Where the launcher can open `stream`.
    pub(crate) fn path_of(stream: Stream<'_>) -> String {
        format!("{}/{}", os::open_files_folder(), stream.as_raw_fd())
    }

    /// The `streams` go along as descriptors, which are quicker to take than paths.
    pub(crate) fn send(&mut self, request: &[u8], streams: [Stream<'_>; 3]) -> io::Result<()> {
        send_with(self.0.as_fd(), request, &streams).map(drop)
    }

    /// Comes with a report, or when the launcher has ended.
    pub(crate) fn event(&self) -> Event<'_> {
        Event::of_reading(&self.0)
    }

    /// Waits for a report. It is empty if the launcher has ended.
    pub(crate) fn receive(&mut self, report: &mut [u8]) -> io::Result<usize> {
        self.0.read(report)
    }
}
