//! Windows.

#![allow(unsafe_code, reason = "the standard library has no jobs, and cannot wait for a pipe")]

pub(super) mod ending;
pub(super) mod files;
mod job;
mod pipe;
pub(super) mod shell;
pub(super) mod streams;
pub(super) mod supervisor;
mod tools;

use std::io;
use std::os::windows::io::{HandleOrNull, OwnedHandle};

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::core::BOOL;

pub(crate) use super::unwatched::FolderWatch;
pub(crate) use supervisor::Sample;
pub(crate) use tools::TOOLS;

/// The result of a call that gives 0 when it fails.
fn checked(result: BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The result of a call that gives a null handle when it fails.
///
/// # Safety
/// Nothing else may own `handle`.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    // SAFETY: the caller has promised that.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}
