//! What the games' text formats share: a tokeniser, and errors that name their line.

mod bulk;
mod scanner;

use std::io;

pub(crate) use scanner::Scanner;

/// Why an input could not be read.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The text breaks the format or the rules.
    #[error("line {line}: expected {expected}, found {found}")]
    Invalid {
        /// Counted from 1.
        line: u64,
        /// What belongs there.
        expected: String,
        /// What stands there, with unprintable characters escaped.
        found: String,
    },
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Quotes a token, and names its first character that may not be what it seems.
pub(crate) fn describe(token: &str) -> String {
    let note = match token.chars().find(|c| !c.is_ascii_graphic()) {
        None => String::new(),
        Some('\0' | char::REPLACEMENT_CHARACTER) => {
            " (save the file as UTF-8, or as UTF-16 with a byte-order mark)".to_owned()
        }
        Some(odd) => format!(" (U+{:04X}, not a plain letter or digit)", u32::from(odd)),
    };
    format!("`{}`{note}", token.escape_debug())
}
