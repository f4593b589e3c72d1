//! Tests on disk: `NAME.in` with its answer in `NAME.out`. Nothing here overwrites a file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use judge::text::fingerprint;
use judge::write_files;

/// Saves a counterexample in `folder`, under `prefix` and the hash of its input. It gives the input's file.
pub fn save(
    folder: &Path,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> io::Result<PathBuf> {
    let name = format!("{prefix}{}", fingerprint(input));
    let mut result = write_test(folder, &name, input, answer);
    for copy in 2.. {
        if !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::AlreadyExists) {
            break;
        }
        result = write_test(folder, &format!("{name}-{copy}"), input, answer);
    }
    result
}

/// Removes a test, if it can.
pub fn remove(input: &Path) {
    let _ = fs::remove_file(input).and_then(|()| fs::remove_file(input.with_extension("out")));
}

/// Fails with `AlreadyExists`, having written nothing, if a different test has this name.
pub fn write_test(
    folder: &Path,
    name: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> io::Result<PathBuf> {
    let path = folder.join(format!("{name}.in"));
    // The input goes last, since it is what makes a test.
    let answer = answer.map(|answer| (path.with_extension("out"), answer));
    write_files(answer.into_iter().chain([(path.clone(), input)])).map(|()| path)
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
