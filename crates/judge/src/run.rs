//! A finished run, and the one verdict that it earns.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Limits, SanitizerReport, Trace, platform};

const DEADLOCK: &str =
    "the solution and the interactor wait for each other; flush the output after each line";

/// What a judge says of one run. It displays and serialises as `AC`, `WA` and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    /// The right answer, within the limits.
    Accepted,
    /// A clean exit with the wrong output.
    WrongAnswer,
    /// A crash, or an exit code other than 0.
    RuntimeError,
    /// Undefined behaviour that a judge's build happened to survive. No plain run earns it.
    Undefined,
    /// Too much CPU time or wall time.
    TimeLimit,
    /// Too much memory.
    MemoryLimit,
    /// Too much on stdout or stderr.
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::RuntimeError => "RE",
            Self::Undefined => "UB",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why a run is not accepted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// Never [`Verdict::Accepted`].
    pub verdict: Verdict,
    /// The signal, exit code, limit, first difference or checker's message, safe to print.
    pub detail: String,
    /// What tells one crash from another: the signal or exit code, and the exception and its source
    /// line if stderr gives them. It holds no values. It is empty for other verdicts.
    pub cause: String,
}

impl Fault {
    /// A fault with no [`cause`](Self::cause).
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Self {
        Self { verdict, detail: detail.into(), cause: String::new() }
    }
}

/// How a run ended. A passed limit counts before the exit status, in the order given here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Ending {
    OverOutput,
    OverMemory,
    OverCpu,
    /// It waits for its interactor, which waits for it.
    Deadlock,
    OverWall,
    /// The system ended it, with this signal or exception.
    Crashed(i32),
    Exited(i32),
}

impl Ending {
    pub(crate) fn fault(self, limits: Limits) -> Option<Fault> {
        let (verdict, detail) = match self {
            Self::Exited(0) => return None,
            Self::Exited(code) => (Verdict::RuntimeError, format!("exit code {code}")),
            Self::Crashed(code) => (Verdict::RuntimeError, platform::describe_crash(code)),
            Self::OverCpu => {
                (Verdict::TimeLimit, format!("over {} s of CPU time", limits.cpu.as_secs_f32()))
            }
            Self::OverWall => {
                (Verdict::TimeLimit, format!("over {} s of wall time", limits.wall().as_secs_f32()))
            }
            Self::Deadlock => (Verdict::TimeLimit, DEADLOCK.to_owned()),
            Self::OverMemory => {
                (Verdict::MemoryLimit, format!("over {} MiB of memory", limits.memory_mib))
            }
            Self::OverOutput => {
                (Verdict::OutputLimit, format!("over {} MiB of output", limits.output_mib))
            }
        };
        let cause = if verdict == Verdict::RuntimeError { detail.clone() } else { String::new() };
        Some(Fault { verdict, detail, cause })
    }
}

/// One finished run. None of its processes is left alive.
#[derive(Debug, Clone)]
pub struct Run {
    /// Any fault but a wrong answer, which takes a [`Comparison`](crate::Comparison).
    pub fault: Option<Fault>,
    /// The exit code, if the program exited by itself within its limits.
    pub exit_code: Option<i32>,
    /// All of it, or the first 64 KiB if a limit was passed.
    pub stdout: Vec<u8>,
    /// Its first and last 32 KiB.
    pub stderr: Vec<u8>,
    /// User and system time.
    pub cpu: Duration,
    /// Peak resident memory.
    pub memory_kib: u64,
    /// The most serious thing that the sanitizers said, if the build has them.
    pub sanitizer_report: Option<SanitizerReport>,
    /// Where it went, if the build is traced and the run ended normally.
    pub trace: Option<Trace>,
    /// The source lines on which a traced build compared its fill. They may read an unset value.
    pub compared_fill_at: Vec<u32>,
    pub(crate) ending: Ending,
}
