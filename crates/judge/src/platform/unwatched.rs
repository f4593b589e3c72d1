//! Stands in for the watching of folders, on a system where cairn does none.

use std::path::Path;

/// Notices nothing, so every folder is compared after every run.
#[derive(Debug)]
pub(crate) struct FolderWatch;

impl FolderWatch {
    pub(crate) fn new(_folder: &Path) -> Self {
        Self
    }

    pub(crate) fn take_changes(watches: &[Self]) -> Vec<bool> {
        vec![true; watches.len()]
    }
}
