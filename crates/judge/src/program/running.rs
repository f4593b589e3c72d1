//! Runs a program once, and explains a crash.

use std::ffi::OsStr;

use bstr::ByteSlice;

use super::Program;
use crate::build::{self, Runtime};
use crate::text::printable;
use crate::{Error, Fault, Run, Verdict};

impl Program {
    /// Runs it once, with `args` after its own and `input` on stdin.
    pub fn run(&self, args: &[&OsStr], input: &[u8]) -> Result<Run, Error> {
        self.run_with(&[], args, input)
    }

    /// Runs it with arguments on either side of its own flags.
    pub(crate) fn run_with(
        &self,
        before: &[&OsStr],
        after: &[&OsStr],
        input: &[u8],
    ) -> Result<Run, Error> {
        let mut job = self.built.job.clone().args(before).args(&self.flags).args(after);
        job.limits.cpu = self.cpu_limit;
        let mut run = self.runner.run(job, input)?;
        if let Some(fault) = run.fault.as_mut().filter(|f| f.verdict == Verdict::RuntimeError) {
            self.diagnose(fault, &run.stderr);
        }
        Ok(run)
    }

    /// Improves on a bare signal or exit code with what the runtime said.
    fn diagnose(&self, fault: &mut Fault, stderr: &[u8]) {
        match &self.built.runtime {
            Runtime::VirtualMachine if stderr.contains_str("java.lang.OutOfMemoryError") => {
                let detail = "java.lang.OutOfMemoryError".to_owned();
                *fault = Fault { verdict: Verdict::MemoryLimit, detail };
            }
            Runtime::Sanitizers { source } => {
                if let Some(finding) = build::sanitizer_finding(&printable(stderr), source) {
                    fault.detail = finding;
                }
            }
            _ => {}
        }
    }
}
