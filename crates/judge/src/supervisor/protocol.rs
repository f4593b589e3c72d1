//! What a runner and its supervisor say: a line of JSON, then the raw bytes that it announces.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Limits;
use crate::platform::Usage;
use crate::run::Ending;

/// A process to start.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    /// An absolute path.
    pub(crate) program: OsString,
    pub(crate) args: Vec<OsString>,
    /// Added to the inherited environment.
    pub(crate) env: Vec<(String, OsString)>,
    /// `None` is the current folder.
    pub(crate) folder: Option<OsString>,
    pub(crate) limits: Limits,
}

impl Job {
    pub(crate) fn new(program: impl Into<OsString>, limits: Limits) -> Self {
        Self { program: program.into(), args: Vec::new(), env: Vec::new(), folder: None, limits }
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) job: Job,
    pub(crate) input_bytes: u64,
}

/// The error says why the job could not be run.
pub(crate) type Reply = Result<Outcome, String>;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) ending: Ending,
    pub(crate) usage: Usage,
    pub(crate) stdout_bytes: u64,
    pub(crate) stderr_bytes: u64,
}

pub(crate) fn send(writer: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *writer, message)?;
    writer.write_all(b"\n")
}

pub(crate) fn receive<T: DeserializeOwned>(reader: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    if reader.read_line(&mut line)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(serde_json::from_str(&line)?)
}
