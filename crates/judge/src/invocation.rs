//! A process to start, and what came of it.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Limits;
use crate::run::Ending;

/// A process to start.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Invocation {
    /// An absolute path.
    pub(crate) program: OsString,
    pub(crate) args: Vec<OsString>,
    /// Added to the inherited environment.
    pub(crate) env: Vec<(String, OsString)>,
    /// `None` is the current folder.
    pub(crate) folder: Option<OsString>,
    pub(crate) limits: Limits,
    pub(crate) purpose: Purpose,
}

impl Invocation {
    pub(crate) fn new(program: impl Into<OsString>, limits: Limits) -> Self {
        let (args, env, folder, purpose) = Default::default();
        Self { program: program.into(), args, env, folder, limits, purpose }
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// Somebody waits for its result.
    #[default]
    Run,
    /// It hosts many runs, and must notice a process that one of them leaves behind.
    Launcher,
    /// It may use only the cores that nothing else needs.
    Background,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Outcome {
    /// An exit code or a crash. The runner holds `usage` against the limits.
    pub(crate) ending: Ending,
    pub(crate) usage: Usage,
}

/// What some processes have used.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub(crate) cpu: Duration,
    pub(crate) memory_kib: u64,
}

impl Usage {
    /// The better of two lower bounds.
    pub(crate) fn max(self, other: Self) -> Self {
        Self { cpu: self.cpu.max(other.cpu), memory_kib: self.memory_kib.max(other.memory_kib) }
    }
}
