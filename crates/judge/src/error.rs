//! The ways in which judging can fail that are not the judged program's fault.

use std::fmt::Display;
use std::io;

use crate::HelperFailure;

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request is malformed, such as a command with an unclosed quote.
    #[error("{0}")]
    Usage(String),
    /// Something around the programs is broken, such as a missing tool or a full disk.
    ///
    /// `Program::prepare`, `Program::consult` and `Comparison::judge` also report compile errors
    /// and failing helpers in this way.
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
    /// Puts the circumstances in front of a set-up error's message.
    #[must_use]
    pub fn after(self, circumstances: impl Display) -> Self {
        match self.into_setup() {
            Self::Setup(cause) => Self::Setup(format!("{circumstances}{cause}")),
            other => other,
        }
    }

    /// Turns a compile error or a helper's failure into a plain set-up error.
    pub(crate) fn into_setup(self) -> Self {
        match self {
            Self::Compile(_) | Self::Helper(_) => Self::Setup(self.to_string()),
            other => other,
        }
    }

    /// For `map_err`: a system error, and what could not be done because of it.
    pub(crate) fn cannot(action: impl Display) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Setup(format!("cannot {action}: {cause}"))
    }
}
