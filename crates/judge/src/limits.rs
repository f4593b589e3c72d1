//! What a run may use, and the allowances on top.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::invocation::Usage;
use crate::run::Ending;

/// The limits of one run, on the program and all its child processes together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time. Wall time may be three times this, plus a second, not counting waits for a core.
    pub cpu: Duration,
    /// Resident memory.
    pub memory_mib: u64,
    /// For stdout.
    pub output_mib: u64,
    /// Whether stderr has a limit of the same size.
    pub limits_stderr: bool,
    /// `None` lets the stack use all the memory.
    pub stack_mib: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            memory_mib: 512,
            output_mib: 64,
            limits_stderr: true,
            stack_mib: None,
        }
    }
}

impl Limits {
    pub(crate) const COMPILER: Self = Self {
        cpu: Duration::from_secs(60),
        memory_mib: 4096,
        output_mib: 64,
        limits_stderr: true,
        stack_mib: Some(64),
    };

    /// The limits for the generator, reference, validator and checker of a program with these.
    pub fn for_helpers(self) -> Self {
        Self {
            cpu: (5 * self.cpu).max(Duration::from_secs(10)),
            memory_mib: (2 * self.memory_mib).max(2048),
            output_mib: self.output_mib.max(64),
            stack_mib: Some(self.stack_size_mib().max(512)),
            ..self
        }
    }

    /// For a virtual machine, which spends time and memory before the program starts.
    pub(crate) fn with_start_up_allowance(self) -> Self {
        Self { cpu: self.cpu + Duration::from_secs(1), memory_mib: self.memory_mib + 128, ..self }
    }

    /// For a sanitized build: its checks, shadow memory and quarantine of freed blocks.
    pub(crate) fn with_sanitizer_allowance(self) -> Self {
        Self {
            cpu: 4 * self.cpu + Duration::from_secs(1),
            memory_mib: 3 * self.memory_mib + 384,
            stack_mib: self.stack_mib.map(|stack| 3 * stack),
            ..self
        }
    }

    /// The limit on memory or CPU time that `usage` is over, if any.
    pub(crate) fn passed_by(self, usage: Usage) -> Option<Ending> {
        if usage.memory_kib > self.memory_mib << 10 {
            Some(Ending::OverMemory)
        } else {
            (usage.cpu > self.cpu).then_some(Ending::OverCpu)
        }
    }

    pub(crate) fn output_bytes(self) -> u64 {
        self.output_mib << 20
    }

    pub(crate) fn wall(self) -> Duration {
        3 * self.cpu + Duration::from_secs(1)
    }

    /// By default a little over the memory limit, so that endless recursion is always MLE rather
    /// than MLE or RE by a few pages. But every thread reserves a stack of this size, so it has a cap.
    pub(crate) fn stack_size_mib(self) -> u64 {
        self.stack_mib.unwrap_or((self.memory_mib + 16).min(4096))
    }
}
