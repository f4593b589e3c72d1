//! What the standard library does not say of files on every system.

use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::symlink_file;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::time::SystemTime;

use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{GetDiskFreeSpaceExW, GetShortPathNameW};

use super::checked;

pub(crate) const TEMPORARY_VARIABLE: &str = "TMP";

/// A listing does not tell a file from one that took its place, so this is only whether it is read-only.
pub(crate) type Identity = bool;

pub(crate) fn identity_of(file: &Metadata) -> Identity {
    file.permissions().readonly()
}

/// A copy keeps the time of the last write, but is made anew.
pub(crate) fn changed_at(file: &Metadata) -> SystemTime {
    file.modified().ok().max(file.created().ok()).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// No folder hides a file system that must not be read, so all count as one.
pub(crate) fn disk_of(_: &Metadata) -> u64 {
    0
}

pub(crate) fn free_space(folder: &Path) -> Option<u64> {
    let (folder, mut bytes) = (wide(folder), 0);
    // SAFETY: the name ends in NUL, and the other pointers are to a local or may be null.
    let result =
        unsafe { GetDiskFreeSpaceExW(folder.as_ptr(), &raw mut bytes, null_mut(), null_mut()) };
    checked(result).ok().map(|()| bytes)
}

/// MinGW and Java get their arguments in the system's code page, which lacks most letters. So a path
/// that is not ASCII gives way to its short form, on a disk that has those.
pub(crate) fn plain_path(path: &Path) -> PathBuf {
    if path.as_os_str().is_ascii() {
        return path.to_owned();
    }
    let (long, mut short) = (wide(path), [0; 1024]);
    // SAFETY: the name ends in NUL, and the buffer has the length that is given.
    let length =
        unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), short.len() as u32) };
    let short = short.get(..length as usize).filter(|short| !short.is_empty());
    short.map_or(path.to_owned(), |short| OsString::from_wide(short).into())
}

/// A newer MinGW writes UTF-8, and an older one the system's code page.
pub(crate) fn path_of(bytes: &[u8]) -> PathBuf {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    // No code page needs more units than bytes.
    let (mut units, room) = (vec![0; bytes.len()], bytes.len() as i32);
    // SAFETY: both buffers have the length that is given.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), room, units.as_mut_ptr(), room) };
    OsString::from_wide(&units[..length as usize]).into()
}

/// Whether the system would start this file as a program.
pub fn is_executable(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    file.is_file()
        && ["exe", "com", "bat", "cmd"].iter().any(|it| extension.eq_ignore_ascii_case(it))
}

/// Each user has a temporary folder that no other can read.
pub(crate) fn make_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir(path)
}

/// Files have no such mark.
pub(crate) fn make_executable(file: &Path) -> io::Result<()> {
    file.metadata().map(drop)
}

pub(crate) fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    symlink_file(target, link)
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|_| fs::remove_dir_all(path))
}

fn wide(path: &Path) -> Vec<u16> {
    path.as_os_str().encode_wide().chain([0]).collect()
}
