//! How a command ends.

use judge::Error;

/// The exit codes, which scripts rely on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Answered, or everything passed.
    Passed = 0,
    /// A counterexample, or a failed test.
    Failed = 1,
    /// Bad arguments or bad input.
    BadRequest = 2,
    /// A compile error, a missing tool, no tests, or a failing helper program.
    BrokenSetup = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn of(failed: bool, error: Option<&Error>) -> Self {
        match error {
            Some(Error::Interrupted) => Self::Interrupted,
            Some(Error::Usage(_)) => Self::BadRequest,
            Some(_) => Self::BrokenSetup,
            None if failed => Self::Failed,
            None => Self::Passed,
        }
    }

    /// The `status` in `--json`.
    pub fn status(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::BadRequest | Self::BrokenSetup => "error",
            Self::Interrupted => "interrupted",
        }
    }
}
