//! What the standard library does not say of files on every system.

use std::ffi::OsStr;
use std::fs::{self, DirBuilder, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Names the folder for temporary files.
pub(crate) const TEMPORARY_VARIABLE: &str = "TMPDIR";

/// Differs for a file that takes another's place, or gets other permissions.
pub(crate) type Identity = (u64, u32);

pub(crate) fn identity_of(file: &Metadata) -> Identity {
    (file.ino(), file.mode())
}

/// The time of the last change of any kind, which no program can set back.
pub(crate) fn changed_at(file: &Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32)
}

pub(crate) fn disk_of(file: &Metadata) -> u64 {
    file.dev()
}

/// In bytes, on the disk that holds `folder`.
pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail * disk.f_frsize)
}

/// A name of an existing file that every compiler can open.
pub(crate) fn plain_path(path: &Path) -> PathBuf {
    path.to_owned()
}

/// The path that a compiler means by these bytes.
pub(crate) fn path_of(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

/// Whether the system would start this file as a program.
pub fn is_executable(file: &Path) -> bool {
    file.metadata().is_ok_and(|about| about.is_file() && about.mode() & 0o111 != 0)
}

pub(crate) fn make_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).create(path)
}

pub(crate) fn make_executable(file: &Path) -> io::Result<()> {
    fs::set_permissions(file, Permissions::from_mode(0o755))
}

pub(crate) fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    symlink(target, link)
}

/// Removes a file, a link or a whole folder, even one that a program has made read-only.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    fs::remove_dir_all(path).or_else(|_| {
        fs::set_permissions(path, Permissions::from_mode(0o700))?;
        for entry in fs::read_dir(path)?.flatten() {
            // Another supervisor may be at the same work. Whatever stays fails the last step.
            let _ = remove(&entry.path());
        }
        fs::remove_dir(path)
    })
}
