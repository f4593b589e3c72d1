//! Reads a PROGRAM argument: which of its words is the program, and which are the program's flags.

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use crate::Error;
use crate::build::{is_source, known_extensions, runtime_of};
use crate::platform::{is_executable, split_words};
use crate::text::printable;

/// An existing file or folder is one word, whatever its name.
pub(super) fn split(argument: &OsStr) -> Result<Vec<PathBuf>, shell_words::ParseError> {
    let path = Path::new(argument);
    match argument.to_str() {
        Some(text) if !path.is_file() && !path.is_dir() => {
            Ok(split_words(text)?.into_iter().map(PathBuf::from).collect())
        }
        _ => Ok(vec![argument.into()]),
    }
}

/// A folder named like a command does not hide it: `java` is the command, and `java/` the folder.
pub(super) fn needs_building(word: &Path) -> bool {
    if word.is_dir() { which::which(word).is_err() } else { word.is_file() && is_source(word) }
}

/// The index of the word that names the program. That is not the first word where a command such as
/// `python3` or `java` starts it. `None` if no word stands out, as in `sh -c 'echo 1'`.
pub(super) fn program_among(words: &[PathBuf]) -> Option<usize> {
    let first = words.first()?;
    if needs_building(first) {
        return Some(0);
    }
    let runtime = runtime_of(first);
    if !runtime.commands.is_empty() {
        let is_value = |at: usize| runtime.options_with_values.iter().any(|o| words[at - 1] == **o);
        let is_option = |at: usize| words[at].as_os_str().as_encoded_bytes().starts_with(b"-");
        let operand = (1..words.len()).find(|&at| !is_option(at) && !is_value(at))?;
        // In `dotnet exec x.dll` and `scala run x.scala`, the first operand is a subcommand.
        let is_subcommand = ["exec", "run"].iter().any(|name| words[operand] == **name);
        let has_file = words.get(operand + 1).is_some_and(|word| word.is_file());
        return Some(operand + usize::from(is_subcommand && has_file));
    }
    let is_installed = !first.is_file()
        || first.is_absolute() && first.parent().is_some_and(|folder| folder.ends_with("bin"));
    let script = (1..words.len()).find(|&at| {
        let word = &words[at];
        is_source(word) || is_installed && word.is_file()
    });
    script.or(first.is_file().then_some(0))
}

/// The absolute path of an executable file, or of a command on `PATH`.
pub(super) fn locate(word: &Path) -> Result<OsString, Error> {
    let here = which::which(Path::new(".").join(word)).into_iter();
    let found = here.chain(which::which(word)).find(|file| is_executable(file));
    found.and_then(|file| path::absolute(file).ok()).map(Into::into).ok_or_else(|| {
        let name = printable(word.as_os_str().as_encoded_bytes());
        Error::Setup(if word.is_file() {
            format!(
                "`{name}` is not executable, nor a source file of a known kind ({}); \
                 give the whole command in quotes, such as \"bash {name}\"",
                known_extensions(),
            )
        } else {
            format!("there is no file or command `{name}`")
        })
    })
}
