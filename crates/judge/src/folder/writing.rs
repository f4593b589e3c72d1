//! Writes files so that none is overwritten, and none is left half written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Writes those of `files` that are missing. It fails with `AlreadyExists`, having
/// written nothing, if one of them has other content.
pub fn write_files<'a>(files: impl IntoIterator<Item = (PathBuf, &'a [u8])>) -> io::Result<()> {
    let mut missing = Vec::new();
    for (file, content) in files {
        match fs::read(&file) {
            Ok(stored) if stored == content => {}
            Ok(_) => {
                let message = format!("{} exists, with other content", file.display());
                return Err(io::Error::new(ErrorKind::AlreadyExists, message));
            }
            Err(_) if file.is_symlink() => {
                let message = format!("{} is a link that leads nowhere", file.display());
                return Err(io::Error::new(ErrorKind::AlreadyExists, message));
            }
            Err(error) if error.kind() == ErrorKind::NotFound => missing.push((file, content)),
            Err(error) => return Err(error),
        }
    }
    missing.into_iter().try_for_each(|(file, content)| write_whole(&file, content))
}

/// The file gets its name only when it is complete, so it is whole or absent however cairn ends.
fn write_whole(file: &Path, content: &[u8]) -> io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(io::Error::other)?;
    // A temporary file would be private, and this one gets the usual permissions.
    let mut partial = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
    partial.write_all(content)?;
    // Another search may have saved the same file meanwhile.
    let is_there = || fs::read(file).is_ok_and(|stored| stored == content);
    partial
        .persist_noclobber(file)
        .map(drop)
        .or_else(|it| if is_there() { Ok(()) } else { Err(it.error) })
}
