//! What runs a program once it is built, and how to read its words on stderr.

use bstr::ByteSlice;

use crate::text::excerpt;
use crate::{Fault, Run, Verdict};

pub(super) const PYTHON_TRACEBACK: &str = "Traceback (most recent call last)";

#[derive(Debug)]
pub(crate) struct Runtime {
    /// The commands that start it, without a version number at the end.
    pub(crate) commands: &'static [&'static str],
    /// The options of those commands that take the next word as their value.
    pub(crate) options_with_values: &'static [&'static str],
    /// Whether it gets the start-up allowance.
    pub(super) starts_slowly: bool,
    /// What it prints when an exception ends a thread, after which the exit code may still be 0.
    /// A program that prints an exception which it has handled prints none of these.
    pub(super) dead_thread: &'static [&'static str],
    /// What it prints when it dies for want of memory.
    pub(super) out_of_memory: &'static [&'static str],
    /// What it prints first when it cannot get as far as the program's own code.
    pub(super) cannot_start: &'static [&'static str],
    /// What it prints when a program is malformed or throws. It then exits with 1 or 2, which
    /// could pass for a checker's rejection.
    pub(super) crash_signs: &'static [&'static str],
}

impl Runtime {
    pub(super) fn amend(&self, run: &mut Run) {
        if run.fault.is_none()
            && let Some(start) = self.dead_thread.iter().find_map(|words| run.stderr.find(words))
        {
            let detail = format!("uncaught in a thread: {}", exception(&run.stderr[start..]));
            let cause = "uncaught in a thread".to_owned();
            run.fault = Some(Fault { verdict: Verdict::RuntimeError, detail, cause });
        }
        if let Some(fault) = &mut run.fault
            && fault.verdict == Verdict::RuntimeError
            && let Some(words) = self.out_of_memory.iter().find(|w| run.stderr.contains_str(w))
        {
            *fault = Fault::new(Verdict::MemoryLimit, words.trim());
        }
    }
}

/// Python names the exception below its indented traceback, and Java after the thread's name.
fn exception(report: &[u8]) -> String {
    let mut lines = report.lines();
    let banner = lines.next().unwrap_or_default();
    let name = match lines.next() {
        Some(line) if line.starts_with(b"Traceback") => lines.find(|line| !line.starts_with(b" ")),
        _ => banner.split_once_str("\" ").map(|(_, name)| name),
    };
    excerpt(name.unwrap_or(banner), 1, 200)
}

/// The message of a failed `assert` in Java or Python, or else its source line.
pub(crate) fn assertion(stderr: &[u8]) -> Option<&[u8]> {
    if let Some((_, rest)) = stderr.split_once_str("thread \"main\" java.lang.AssertionError") {
        let message = rest.split_str("\n\tat ").next()?.strip_prefix(b": ");
        return Some(message.unwrap_or(b"an assertion failed").trim_ascii());
    }
    // The exception follows the indented frames of the last traceback.
    let (_, traceback) = stderr.rsplit_once_str(PYTHON_TRACEBACK)?;
    let (frames, rest) = traceback.split_once_str("\nAssertionError")?;
    let frames = frames.lines().skip(1);
    if !frames.clone().all(|line| line.starts_with(b" ")) {
        return None;
    }
    let source = frames.filter(|line| line.trim_ascii().starts_with(b"assert")).last();
    Some(rest.strip_prefix(b": ").or(source).unwrap_or(b"an assertion failed").trim_ascii())
}
