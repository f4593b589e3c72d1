//! Which time limits let the right programs through, and stop those that are too slow.

use std::fmt::{self, Display};
use std::time::Duration;

use judge::Subtask;
use serde_json::{Value, json};

use super::Scorecard;

/// The CPU time of a program's slowest test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Need {
    pub(super) time: Duration,
    /// Whether it was stopped there.
    pub(super) is_more: bool,
}

impl Display for Need {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{} ms", if self.is_more { "over " } else { "" }, self.time.as_millis())
    }
}

/// What a program must do with the time limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Fit,
    Overrun,
}

/// The slowest program that must fit, and the fastest that must not.
pub(super) struct Separation {
    right: (Need, String),
    slow: (Need, String),
}

impl Separation {
    /// A program that is too slow must still fit in the `subtasks` that it solves.
    pub(super) fn of(scorecards: &[&Scorecard], subtasks: &[Subtask]) -> Option<Self> {
        let with_pace = |pace| scorecards.iter().filter(move |it| it.pace() == Some(pace));
        let needs = |pace| with_pace(pace).filter_map(|it| Some((it.need()?, it.name.clone())));
        let partly_right = with_pace(Pace::Overrun).flat_map(|it| {
            subtasks.iter().filter_map(|part| {
                Some((it.need_in(part)?, format!("{} in group {}", it.name, part.name)))
            })
        });
        let right = partly_right.fold(needs(Pace::Fit).max()?, Ord::max);
        Some(Self { right, slow: needs(Pace::Overrun).min()? })
    }

    /// `None` if both were stopped.
    fn exists(&self) -> Option<bool> {
        let (right, slow) = (self.right.0, self.slow.0);
        (!slow.is_more || right < slow && !right.is_more).then_some(right < slow && !right.is_more)
    }

    pub(super) fn json(&self) -> Value {
        let side = |(need, name): &(Need, String)| json!({ "name": name, "cpu_ms": need.time.as_millis() as u64, "stopped": need.is_more });
        json!({ "slowest_right": side(&self.right), "fastest_too_slow": side(&self.slow), "separable": self.exists() })
    }
}

impl Display for Separation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { right: (right, right_name), slow: (slow, slow_name) } = self;
        writeln!(out, "The slowest right solution, {right_name}, needs {right}.")?;
        writeln!(out, "The fastest too-slow one, {slow_name}, needs {slow}.")?;
        let [from, to] = [right, slow].map(|need| need.time.as_millis());
        match self.exists() {
            Some(true) => {
                writeln!(out, "A time limit between {from} ms and {to} ms separates them.")
            }
            Some(false) => writeln!(out, "No time limit separates them."),
            None => writeln!(out, "To compare them, give a larger --time-limit."),
        }
    }
}
