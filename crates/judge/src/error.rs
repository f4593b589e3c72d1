//! The ways in which judging can fail that are not the judged program's fault.

use std::fmt::Display;
use std::io;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is malformed, such as a command with an unclosed quote.
    #[error("{0}")]
    Usage(String),
    /// A compile error, a missing tool or test file, or a failing checker.
    #[error("{0}")]
    Setup(String),
    /// [`Runner::interrupt`](crate::Runner::interrupt) was called.
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// Puts the circumstances in front of a set-up error's message.
    #[must_use]
    pub fn after(self, circumstances: impl Display) -> Self {
        match self {
            Self::Setup(cause) => Self::Setup(format!("{circumstances}{cause}")),
            other => other,
        }
    }

    /// For `map_err`: a system error, and what could not be done because of it.
    pub(crate) fn cannot(action: impl Display) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Setup(format!("cannot {action}: {cause}"))
    }
}
