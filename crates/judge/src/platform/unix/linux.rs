//! Linux.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use procfs::FromRead;
use procfs::process::Stat;
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::net::{AddressFamily, RecvFlags, SocketFlags, SocketType, socketpair};

use super::descendants::Process;
use crate::invocation::Usage;
use crate::platform::{Tools, WarmRuns};
use crate::runner::lock;

/// A program must not inherit a second copy of its streams.
pub(super) const RECEIVE_FLAGS: RecvFlags = RecvFlags::CMSG_CLOEXEC;

pub(super) const MAXRSS_PER_KIB: u64 = 1;

pub(crate) const TOOLS: Tools = Tools {
    names: |tool, _| vec![tool],
    is_placeholder: |_| false,
    c_flags: &[],
    // A static program starts sooner. The address sanitizer cannot link statically, and older ones
    // crash at random in a position-independent program on kernels with wide address randomisation.
    c_linking: |is_sanitized, _| {
        vec![vec![if is_sanitized { "-no-pie" } else { "-static" }.into()]]
    },
    rust_linking: |_| vec![vec!["-Ctarget-feature=+crt-static".into()]],
    sanitizers: super::SANITIZERS,
    shortfall: None,
    warm_runs: WarmRuns::Forked,
};

/// Makes this process the parent of any descendant whose own parent dies.
pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?)
}

pub(super) fn anonymous_file() -> io::Result<File> {
    Ok(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?.into())
}

/// Two connected sockets, on which one write is one read.
pub(super) fn message_sockets() -> io::Result<(OwnedFd, OwnedFd)> {
    Ok(socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?)
}

/// Where another process can open this one's descriptors, by their numbers.
pub(super) fn open_files_folder() -> &'static str {
    // In a container, `/proc` may know this process by another id than its own.
    static FOLDER: LazyLock<String> = LazyLock::new(|| {
        fs::canonicalize("/proc/self/fd").unwrap_or_default().to_string_lossy().into_owned()
    });
    &FOLDER
}

pub(super) fn process_ids() -> Vec<i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

/// Leaves out those that have vanished.
pub(super) fn processes(ids: &[i32]) -> Vec<Process> {
    let stats = ids.iter().filter_map(|id| Stat::from_file(format!("/proc/{id}/stat")).ok());
    let processes = stats.map(|stat| {
        let ticks = (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        let cpu = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        let usage = Usage { cpu, memory_kib: stat.rss * procfs::page_size() / 1024 };
        Process { pid: stat.pid, parent: stat.ppid, usage }
    });
    processes.collect()
}

/// Whether one of its threads has a core, or waits for one.
pub(super) fn is_runnable(pid: i32) -> bool {
    threads(pid).any(|thread| Stat::from_file(thread.join("stat")).is_ok_and(|s| s.state == 'R'))
}

/// Whether one of its threads is blocked in reading `pipe`, or in an `epoll` that watches it.
pub(super) fn is_reading(pid: i32, pipe: BorrowedFd<'_>) -> bool {
    let Ok(pipe) = rustix::fs::fstat(pipe) else { return false };
    let is_reader = |thread: &Path| {
        // A call's number, and then its arguments. The first of those is the descriptor.
        let call = fs::read_to_string(thread.join("syscall")).ok()?;
        let mut words = call.split(' ');
        let number: libc::c_long = words.next()?.parse().ok()?;
        let descriptor = u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
        if [libc::SYS_read, libc::SYS_readv].contains(&number) {
            let source = rustix::fs::stat(thread.join(format!("fd/{descriptor}"))).ok()?;
            return Some((source.st_dev, source.st_ino) == (pipe.st_dev, pipe.st_ino));
        }
        let watched = fs::read_to_string(thread.join(format!("fdinfo/{descriptor}"))).ok()?;
        Some(watched.contains(&format!(" ino:{:x} ", pipe.st_ino)))
    };
    threads(pid).any(|thread| is_reader(&thread) == Some(true))
}

fn threads(pid: i32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

/// A user may have only 128 of these, so one serves the whole process.
static NOTICES: LazyLock<Option<OwnedFd>> =
    LazyLock::new(|| inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok());
/// For each watch, whether its folder has changed.
static CHANGED: Mutex<BTreeMap<i32, bool>> = Mutex::new(BTreeMap::new());

/// Notices changes to the entries of one folder.
#[derive(Debug)]
pub(crate) struct FolderWatch(Option<i32>);

impl FolderWatch {
    pub(crate) fn new(folder: &Path) -> Self {
        let entries = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE;
        let changes = entries | WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE | WatchFlags::ATTRIB;
        let watch = NOTICES.as_ref().and_then(|all| inotify::add_watch(all, folder, changes).ok());
        lock(&CHANGED).extend(watch.map(|watch| (watch, false)));
        Self(watch)
    }

    /// For each of `watches`, whether its folder may have changed since the last call.
    pub(crate) fn take_changes(watches: &[Self]) -> Vec<bool> {
        let mut changed = lock(&CHANGED);
        if let Some(notices) = &*NOTICES {
            let mut space = [MaybeUninit::uninit(); 4096];
            let mut reader = inotify::Reader::new(notices, &mut space);
            while let Ok(notice) = reader.next() {
                if notice.events().contains(ReadFlags::QUEUE_OVERFLOW) {
                    changed.values_mut().for_each(|changed| *changed = true);
                }
                changed.entry(notice.wd()).and_modify(|changed| *changed = true);
            }
        }
        let mut take = |watch: &Self| changed.insert(watch.0?, false);
        watches.iter().map(|watch| take(watch).unwrap_or(true)).collect()
    }
}

impl Drop for FolderWatch {
    fn drop(&mut self) {
        // The system drops its own record along with the folder.
        self.0.and_then(|watch| lock(&CHANGED).remove(&watch));
    }
}
