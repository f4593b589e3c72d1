//! All printing: results to stdout; progress, warnings and errors to stderr.
//!
//! Text is written with its colours, which `anstream` drops for a pipe or under `NO_COLOR`.

pub mod counterexample;
pub mod judge;
pub mod mutants;
pub mod new;
mod progress;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod summary;
pub mod validate;

use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};
use std::sync::{Mutex, PoisonError};

use ::judge::text::{excerpt, printable};
use ::judge::{Error, Message, Side};
use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;
use serde::Serialize;

use crate::exit::Exit;
pub use progress::{with_progress, with_reported_progress};

/// The `version` in every JSON object.
const JSON_VERSION: u32 = 1;
/// A text of up to this many bytes and lines is shown whole.
const SHORT_BYTES: usize = 4096;
const SHORT_LINES: usize = 120;

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const ODD: Style = AnsiColor::Yellow.on_default().bold();

/// Every warning so far, for `--json`.
static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn error(error: &Error) {
    to_stderr(format_args!("{BAD}error:{BAD:#} "), error);
}

pub fn warn(message: impl Display) {
    to_stderr(format_args!("{ODD}warning:{ODD:#} "), &message);
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_string());
}

fn warnings() -> Vec<String> {
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

pub fn note(message: impl Display) {
    to_stderr("", message);
}

fn to_stderr(label: impl Display, message: impl Display) {
    // If stderr is closed, there is nowhere to say so.
    progress::around_spinner(|| _ = writeln!(anstream::stderr(), "{label}{}", safe(message)));
}

/// Prints text that has no colours, byte for byte.
pub fn print_plain(mut text: impl Read) -> Result<(), Error> {
    write_to(io::stdout().lock(), |stdout| io::copy(&mut text, stdout).map(drop))
}

pub fn print_styled(mut text: impl Read) -> Result<(), Error> {
    write_to(anstream::stdout().lock(), |stdout| io::copy(&mut text, stdout).map(drop))
}

fn write_to<W: Write>(
    mut stdout: W,
    write: impl FnOnce(&mut W) -> io::Result<()>,
) -> Result<(), Error> {
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        // A reader that has seen enough, such as `head`, changes nothing about the result.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Setup(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints a command's result as text, and passes on the error that cut it short.
fn print_text(text: &str, failed: bool, error: Option<Error>) -> Result<Exit, Error> {
    print_styled(text.as_bytes())?;
    error.map_or(Ok(Exit::of(failed, None)), Err)
}

/// Like `print_text`, for one JSON object: the keys that all commands share, and then `fields`.
fn print_json(fields: impl Serialize, failed: bool, error: Option<Error>) -> Result<Exit, Error> {
    #[derive(Serialize)]
    struct Envelope<Fields> {
        version: u32,
        status: &'static str,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<String>,
        #[serde(flatten)]
        fields: Fields,
    }
    let exit = Exit::of(failed, error.as_ref());
    let message = error.as_ref().filter(|_| exit != Exit::Interrupted).map(Error::to_string);
    let envelope =
        Envelope { version: JSON_VERSION, status: exit.status(), error: message, fields };
    write_to(BufWriter::new(io::stdout().lock()), |stdout| {
        serde_json::to_writer(&mut *stdout, &envelope)?;
        writeln!(stdout)
    })?;
    error.map_or(Ok(exit), Err)
}

/// `1 case`, or `12,345 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// `size 12,345`.
pub fn size(size: u64) -> String {
    format!("size {}", HumanCount(size))
}

/// Someone else's text, with nothing in it that a terminal would obey.
fn safe(text: impl Display) -> String {
    printable(text.to_string().as_bytes())
}

/// A heading, and under it `text`. A long text loses its middle, so that `lines` lines remain.
fn section(heading: &str, text: &[u8], lines: usize) -> String {
    let is_short =
        text.len() <= SHORT_BYTES && text.split(|&byte| byte == b'\n').count() <= SHORT_LINES;
    let body = match text {
        [] => "(nothing)".to_owned(),
        _ if is_short => excerpt(text, SHORT_LINES, SHORT_BYTES),
        _ => excerpt(text, lines, 400),
    };
    indented(heading, body.lines())
}

/// What a solution and an interactor said to each other, a line for each line.
fn dialogue(heading: &str, transcript: &[Message]) -> String {
    let lines = transcript.iter().flat_map(|message| {
        let speaker = if message.from == Side::Solution { "solution:  " } else { "interactor:" };
        message.text.lines().map(move |line| format!("{speaker} {line}\n"))
    });
    section(heading, lines.collect::<String>().as_bytes(), 40)
}

/// The `?` lines of a spec, each after a line end.
pub fn promises(lines: &[String]) -> String {
    lines.iter().map(|line| format!("\n  ? {}", safe(line))).collect()
}

fn indented(heading: &str, lines: impl Iterator<Item: Display>) -> String {
    let body: String = lines.map(|line| format!("  {line}\n")).collect();
    format!("{BOLD}{heading}{BOLD:#}\n{body}")
}
