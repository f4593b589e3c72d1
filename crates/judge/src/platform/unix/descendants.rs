//! Finds the processes below a supervisor, and what they are doing.

use std::collections::HashSet;
use std::os::fd::BorrowedFd;

use rustix::process::{Pid, Signal, kill_process};

use super::os;
use crate::invocation::Usage;

/// A process id can be reused, so the list of strangers is made anew after this many samples.
const SAMPLES_PER_LIST: u32 = 32;

/// A line of the process table.
pub(super) struct Process {
    pub(super) pid: i32,
    pub(super) parent: i32,
    pub(super) usage: Usage,
}

#[derive(Debug)]
pub(super) struct Descendants {
    ancestor: Pid,
    /// Processes that are known not to descend from it. Most of a sample's cost is saved on them.
    strangers: HashSet<i32>,
    samples: u32,
}

impl Descendants {
    pub(super) fn of(ancestor: Pid) -> Self {
        Self { ancestor, strangers: HashSet::new(), samples: 0 }
    }

    pub(super) fn sample(&mut self) -> Sample {
        self.samples = (self.samples + 1) % SAMPLES_PER_LIST;
        if self.samples == 0 {
            self.strangers.clear();
        }
        let mut ids = os::process_ids();
        ids.retain(|id| !self.strangers.contains(id));
        let mut others = os::processes(&ids);
        let mut found = Vec::new();
        let mut parents = vec![self.ancestor.as_raw_pid()];
        while let Some(parent) = parents.pop() {
            for child in others.extract_if(.., |process| process.parent == parent) {
                parents.push(child.pid);
                found.push(child);
            }
        }
        self.strangers.extend(others.iter().map(|process| process.pid));
        Sample { ancestor: self.ancestor, processes: found }
    }
}

/// The descendants at one moment.
pub(crate) struct Sample {
    ancestor: Pid,
    processes: Vec<Process>,
}

impl Sample {
    pub(crate) fn usage(&self) -> Usage {
        let usages = || self.processes.iter().map(|process| process.usage);
        let cpu = usages().map(|usage| usage.cpu).sum();
        Usage { cpu, memory_kib: usages().map(|usage| usage.memory_kib).sum() }
    }

    /// Whether any of them has a core, or waits for one. Before the first is started and after the
    /// last is reaped, the work is the ancestor's.
    pub(crate) fn is_runnable(&self) -> bool {
        if self.processes.is_empty() {
            return os::is_runnable(self.ancestor.as_raw_pid());
        }
        self.processes.iter().any(|process| os::is_runnable(process.pid))
    }

    /// Whether any of them is blocked in reading `pipe`.
    pub(crate) fn is_reading(&self, pipe: BorrowedFd<'_>) -> bool {
        self.processes.iter().any(|process| os::is_reading(process.pid, pipe))
    }

    pub(super) fn kill_children_of(&self, parent: Pid) {
        let children =
            self.processes.iter().filter(|process| process.parent == parent.as_raw_pid());
        for child in children.filter_map(|child| Pid::from_raw(child.pid)) {
            let _ = kill_process(child, Signal::KILL);
        }
    }
}
