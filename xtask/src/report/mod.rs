//! All printing: results to stdout; progress, warnings and errors to stderr.
//!
//! Text is written with its colours, which `anstream` drops for a pipe or under `NO_COLOR`.

pub mod judge;
pub mod solve;
pub mod stress;

use std::fmt::Display;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use ::judge::Error;
use ::judge::text::{excerpt, printable};
use anstyle::{AnsiColor, Style};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use crate::exit::Exit;

/// The `version` in every JSON object.
const JSON_VERSION: u32 = 1;

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const ODD: Style = AnsiColor::Yellow.on_default().bold();

pub fn error(error: &Error) {
    to_stderr(format_args!("{BAD}error:{BAD:#} "), error);
}

pub fn warn(message: impl Display) {
    to_stderr(format_args!("{ODD}warning:{ODD:#} "), message);
}

pub fn note(message: impl Display) {
    to_stderr("", message);
}

fn to_stderr(label: impl Display, message: impl Display) {
    // If stderr is closed, there is nowhere to say so.
    let _ = writeln!(anstream::stderr(), "{label}{}", safe(message));
}

/// Does `work`. Meanwhile a terminal shows a spinner with the latest `status`.
pub fn with_progress<T>(status: impl Fn() -> String + Send, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let spinner = ProgressBar::new_spinner();
            while finished.recv_timeout(Duration::from_millis(100))
                == Err(RecvTimeoutError::Timeout)
            {
                spinner.set_message(format!(
                    "{} ({} s)",
                    safe(status()),
                    spinner.elapsed().as_secs()
                ));
                spinner.tick();
            }
            spinner.finish_and_clear();
        });
        let _until_the_work_ends = working;
        work()
    })
}

/// Prints text that has no colours, byte for byte.
pub fn print_plain(text: impl Read) -> Result<(), Error> {
    copy(text, io::stdout().lock())
}

pub fn print_styled(text: impl Read) -> Result<(), Error> {
    copy(text, anstream::stdout().lock())
}

fn copy(mut text: impl Read, mut stdout: impl Write) -> Result<(), Error> {
    match io::copy(&mut text, &mut stdout).and_then(|_| stdout.flush()) {
        // A reader that has seen enough, such as `head`, changes nothing about the result.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Setup(format!("cannot write the output: {cause}")))
        }
        _ => Ok(()),
    }
}

/// A command's result in one of its two forms.
enum Body {
    Text(String),
    /// An object, to which the keys that all commands share are added.
    Json(Value),
}

/// Prints a command's result, and passes on the error that cut it short.
fn conclude(body: Body, failed: bool, error: Option<Error>) -> Result<Exit, Error> {
    let exit = Exit::of(failed, error.as_ref());
    match body {
        Body::Text(text) => print_styled(text.as_bytes())?,
        Body::Json(fields) => {
            let mut object = json!({ "version": JSON_VERSION, "status": exit.status() });
            if let Some(error) = error.as_ref().filter(|_| exit != Exit::Interrupted) {
                object["error"] = error.to_string().into();
            }
            for (key, value) in fields.as_object().into_iter().flatten() {
                object[key] = value.clone();
            }
            print_plain(format!("{object}\n").as_bytes())?;
        }
    }
    error.map_or(Ok(exit), Err)
}

/// `1 case`, or `12,345 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(count), if count == 1 { "" } else { "s" })
}

/// Someone else's text, with nothing in it that a terminal would obey.
fn safe(text: impl Display) -> String {
    printable(text.to_string().as_bytes())
}

/// A heading, and under it `text`, indented and cut to `lines` lines.
fn section(heading: &str, text: &[u8], lines: usize) -> String {
    let body = if text.is_empty() { "(nothing)".to_owned() } else { excerpt(text, lines, 400) };
    indented(heading, body.lines())
}

fn indented(heading: &str, lines: impl Iterator<Item: Display>) -> String {
    let body: String = lines.map(|line| format!("  {line}\n")).collect();
    format!("{BOLD}{heading}{BOLD:#}\n{body}")
}
