//! Linux and macOS. What differs between the two is in a file for each.

mod descendants;
pub(super) mod ending;
pub(super) mod files;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod os;
mod passing;
mod process;
mod protocol;
pub(super) mod shell;
pub(super) mod streams;
pub(super) mod supervisor;
mod watch;

pub(crate) use descendants::Sample;
pub(crate) use os::{FolderWatch, TOOLS};

use super::Sanitizers;

/// The run may go on after the kinds that are often harmless, so that they hide nothing worse.
const SANITIZERS: Sanitizers = Sanitizers {
    name: "the sanitizers",
    flags: &[
        "-g1",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-fsanitize-recover=shift-base,alignment,nonnull-attribute,vla-bound,bool,enum,pointer-overflow",
        "-fsanitize-recover=builtin",
        "-fno-omit-frame-pointer",
        // A program that replaces `delete` seldom replaces the form with a size, and need not.
        "-fno-sized-deallocation",
    ],
    library: None,
};
