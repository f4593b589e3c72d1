//! The ways in which judging can fail that are not the judged program's fault.

use std::fmt::Display;
use std::io;

use crate::HelperFailure;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request is malformed, such as a command with an unclosed quote.
    #[error("{0}")]
    Usage(String),
    /// Something around the programs is broken, such as a missing tool or a full disk.
    #[error("{0}")]
    Setup(String),
    /// The compiler refused a source.
    #[error("{0}")]
    Compile(String),
    /// A helper program failed.
    #[error("{0}")]
    Helper(Box<HelperFailure>),
    /// [`Runner::interrupt`](crate::Runner::interrupt) was called.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// A set-up error that has the circumstances in front of this one's message. A usage error and
    /// an interruption stay as they are.
    #[must_use]
    pub fn after(self, circumstances: impl Display) -> Self {
        match self {
            Self::Usage(_) | Self::Interrupted => self,
            _ => Self::Setup(format!("{circumstances}{self}")),
        }
    }

    /// For `map_err`: a system error, and what could not be done because of it.
    pub(crate) fn cannot(action: impl Display) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Setup(format!("cannot {action}: {cause}"))
    }
}
