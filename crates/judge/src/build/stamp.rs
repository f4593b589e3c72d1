//! Tells whether the files that a build read or wrote are still the same.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::platform::{changed_at, identity_of};
use crate::text::fingerprint;

/// Changes whenever the file does, or appears, or goes.
pub(super) fn of_metadata(path: &Path) -> String {
    match fs::metadata(path) {
        Ok(file) if file.is_file() => {
            let (written, changed) = (file.modified().ok(), changed_at(&file));
            format!("{:?} {} {written:?} {changed:?}", identity_of(&file), file.len())
        }
        Ok(_) => "no file".to_owned(),
        Err(_) => "absent".to_owned(),
    }
}

/// A relative path is one of the program's own files, in `folder`. It is known by its content, so
/// that a moved program needs no new build. The system's headers are too many to read each time.
pub(super) fn of_input(folder: &Path, input: &Path) -> String {
    let path = folder.join(input);
    let content = (input.is_relative() && path.is_file()).then(|| fs::read(&path).ok()).flatten();
    content.map_or_else(|| of_metadata(&path), |content| fingerprint(&content))
}

pub(super) fn may_have_changed_since(path: &Path, moment: SystemTime) -> bool {
    fs::metadata(path).is_ok_and(|file| {
        let changed = changed_at(&file);
        // Some file systems round times down, by up to two seconds.
        let is_round = changed.duration_since(UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() == 0);
        file.is_file() && changed + Duration::from_secs(if is_round { 2 } else { 0 }) > moment
    })
}
