//! The user's shell: its words, and Ctrl-C.

use std::{io, thread};

use shell_words::ParseError;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// The keys that end what is typed or pasted.
pub const END_OF_INPUT: &str = "Enter and Ctrl-D";

/// The words of a PROGRAM or of a variable such as `CXX`. Quotes keep words together.
pub fn split_words(text: &str) -> Result<Vec<String>, ParseError> {
    shell_words::split(text)
}

/// A text that [`split_words`] turns back into these.
pub(crate) fn join_words(words: &[String]) -> String {
    shell_words::join(words)
}

/// A command to paste into the user's shell.
pub fn command_line(words: &[String]) -> String {
    shell_words::join(words)
}

/// Calls `handler` on another thread at Ctrl-C, or when the system asks this process to end.
pub fn on_interrupt(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}
