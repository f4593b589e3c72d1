//! Tests on disk: `NAME.in` with its answer in `NAME.out`. Nothing here overwrites a file.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use judge::text::fingerprint;

/// A test on disk.
#[derive(Debug)]
pub struct Stored {
    pub input: PathBuf,
    /// Those of its files that were not there before, with the input last.
    created: Vec<PathBuf>,
}

impl Stored {
    /// Removes the files that storing it created, apart from any that `successor` needs.
    pub fn give_way_to(self, successor: &mut Self) -> io::Result<()> {
        if self.input == successor.input {
            successor.created.extend(self.created);
            return Ok(());
        }
        self.created.iter().rev().try_for_each(fs::remove_file)
    }
}

/// Saves a counterexample in `folder`, under the hash of its input.
pub fn save(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<Stored> {
    let hash = fingerprint(input);
    let mut name = hash.clone();
    for copy in 2.. {
        match write_test(folder, &name, input, answer) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                name = format!("{hash}-{copy}")
            }
            result => return result,
        }
    }
    unreachable!("there is no last name")
}

/// Fails with `AlreadyExists`, having written nothing, if a different test has this name.
pub fn write_test(
    folder: &Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> io::Result<Stored> {
    let path = folder.join(format!("{name}.in"));
    // The input goes last, since it is what makes a test.
    let answer = answer.map(|answer| (path.with_extension("out"), answer));
    let created = write_files(answer.into_iter().chain([(path.clone(), input)]))?;
    Ok(Stored { input: path, created })
}

/// Writes those of `files` that are missing, and lists them. It fails with `AlreadyExists`, having
/// written nothing, if one of them has other content.
pub fn write_files<'a>(
    files: impl IntoIterator<Item = (PathBuf, &'a [u8])>,
) -> io::Result<Vec<PathBuf>> {
    let mut missing = Vec::new();
    for (file, content) in files {
        match fs::read(&file) {
            Ok(stored) if stored == content => {}
            Ok(_) => {
                let message = format!("{} exists, with other content", file.display());
                return Err(io::Error::new(ErrorKind::AlreadyExists, message));
            }
            Err(error) if error.kind() == ErrorKind::NotFound => missing.push((file, content)),
            Err(error) => return Err(error),
        }
    }
    missing.into_iter().map(|(file, content)| write_whole(&file, content).map(|()| file)).collect()
}

/// The file gets its name only when it is complete, so it is whole or absent however cairn ends.
fn write_whole(file: &Path, content: &[u8]) -> io::Result<()> {
    let folder = file.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(io::Error::other)?;
    let ordinary = Permissions::from_mode(0o666);
    let mut partial = tempfile::Builder::new().permissions(ordinary).tempfile_in(folder)?;
    partial.write_all(content)?;
    partial.persist_noclobber(file)?;
    Ok(())
}

/// The inputs saved in `folder`, in an order that depends only on their names.
pub fn saved_inputs(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "in"));
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_whole_from_the_moment_that_it_has_its_name() {
        let (folder, text) = (tempfile::tempdir().unwrap(), vec![b'1'; 32 << 20]);
        let file = folder.path().join("big.in");
        std::thread::scope(|scope| {
            scope.spawn(|| write_test(folder.path(), "big", &text, Some(b"1")).unwrap());
            let first_seen = std::iter::repeat_with(|| fs::metadata(&file)).flatten().next();
            assert_eq!(first_seen.unwrap().len(), text.len() as u64);
            assert!(file.with_extension("out").exists());
        });
    }
}
