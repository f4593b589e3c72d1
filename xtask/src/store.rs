//! Tests on disk: `NAME.in` with its answer in `NAME.out`. Nothing here overwrites a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use judge::text::fingerprint;

/// Saves a counterexample in `folder` under the hash of its input, and gives the `.in` file.
pub fn save(folder: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<PathBuf> {
    let hash = fingerprint(input);
    let names = std::iter::once(hash.clone()).chain((2..).map(|copy| format!("{hash}-{copy}")));
    for name in names {
        match write_test(folder, &name, input, answer) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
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
) -> io::Result<PathBuf> {
    fs::create_dir_all(folder).map_err(io::Error::other)?;
    let path = folder.join(format!("{name}.in"));
    // The input goes last, since it is what makes a test.
    let answer = answer.map(|answer| (path.with_extension("out"), answer));
    let mut missing = Vec::new();
    for (file, content) in answer.into_iter().chain([(path.clone(), input)]) {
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
    for (file, content) in missing {
        if let Err(error) = File::create_new(&file)?.write_all(content) {
            // Half an input would be replayed as if it were whole.
            fs::remove_file(file)?;
            return Err(error);
        }
    }
    Ok(path)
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
