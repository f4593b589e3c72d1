//! How one program did on a set of tests.

use std::time::Duration;

use engine::{Outcome, Overrun, Symptom};
use judge::{Message, Submission, Subtask, Verdict};
use serde::Serialize;
use serde_json::{Value, json};

use super::separation::{Need, Pace};
use crate::problem::Observation;

/// One judged test.
#[derive(Debug, Serialize)]
pub struct Row {
    pub(super) name: String,
    pub(super) verdict: Verdict,
    pub(super) detail: String,
    pub(super) cpu_ms: u64,
    pub(super) memory_kib: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) transcript: Option<Vec<Message>>,
    #[serde(skip)]
    pub(super) stderr: Vec<u8>,
    #[serde(skip)]
    pub(super) hints: Vec<String>,
    /// Whether it passed the limit on wall time.
    #[serde(skip)]
    is_stuck: bool,
}

impl Row {
    pub fn new(name: String, seen: Observation, hints: Vec<String>) -> Self {
        let mut row = Self {
            name,
            verdict: Verdict::Accepted,
            detail: String::new(),
            cpu_ms: seen.cost.cpu.as_millis() as u64,
            memory_kib: seen.cost.memory_kib,
            transcript: None,
            stderr: Vec::new(),
            hints,
            is_stuck: seen.failure().is_some_and(|it| matches!(it.symptom, Symptom::Stuck)),
        };
        if let Outcome::Failed(failure) = seen.outcome {
            let failure = failure.evidence;
            (row.verdict, row.detail) = (failure.fault.verdict, failure.fault.detail);
            row.transcript = failure.transcript;
            if failure.is_answer_rejected {
                let hint = "The checker rejects the answer file too, so it may be at fault.";
                row.hints.push(hint.to_owned());
            }
        }
        row
    }

    pub fn with_stderr(self, stderr: Vec<u8>) -> Self {
        Self { stderr, ..self }
    }

    pub fn timed_out(&self) -> bool {
        self.verdict == Verdict::TimeLimit
    }

    pub(super) fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

#[derive(Debug)]
pub struct Scorecard {
    pub name: String,
    pub compile_error: Option<String>,
    pub(super) rows: Vec<Row>,
    /// How many rows there are once it has run every test.
    pub(super) test_count: usize,
    /// How it differs from what its package declares.
    pub(super) surprise: Option<String>,
    /// What its package declares of its speed, if it is a submission.
    declared_pace: Option<Pace>,
    /// What it took when it ran on past the time limit.
    overtime: Option<Need>,
}

impl Scorecard {
    pub fn new(name: String, test_count: usize) -> Self {
        let (compile_error, rows, surprise, declared_pace, overtime) = Default::default();
        Self { name, compile_error, rows, test_count, surprise, declared_pace, overtime }
    }

    /// Only the first dialogue, and the first stderr of a failure or of a pass, are ever shown.
    pub fn add(&mut self, mut row: Row) {
        if self.rows.iter().any(|it| !it.stderr.is_empty() && it.failed() == row.failed()) {
            row.stderr = Vec::new();
        }
        if self.first_failure().is_some() {
            row.transcript = None;
        }
        self.rows.push(row);
    }

    pub fn passed(&self) -> bool {
        self.rows.len() == self.test_count && self.first_failure().is_none()
    }

    /// The time of its slowest run that ended within the limit.
    pub fn slowest_run(&self) -> Option<Duration> {
        let in_time = self.rows.iter().filter(|row| !row.timed_out());
        in_time.map(|row| Duration::from_millis(row.cpu_ms)).max()
    }

    /// Whether a longer run on the test of this `name` could tell more about the time that it needs.
    pub fn awaits_overtime(&self, name: &str) -> bool {
        self.overtime.is_none_or(|need| !need.is_more)
            && self.rows.iter().any(|row| row.name == name && row.timed_out())
    }

    pub fn add_overtime(&mut self, seen: &Observation) {
        let need = match seen.failure().map(|failure| failure.symptom) {
            Some(Symptom::Slow(overrun)) if overrun.is_clear() => {
                Need { time: Overrun::CLEAR_MARGIN * overrun.limit, is_more: true }
            }
            _ => Need { time: seen.cost.cpu, is_more: false },
        };
        self.overtime = self.overtime.max(Some(need));
    }

    /// `None` for a program that waits, since no limit on CPU time says anything of that.
    pub(super) fn need(&self) -> Option<Need> {
        let in_time = self.slowest_run().map(|time| Need { time, is_more: false });
        let waits = self.rows.iter().any(|row| row.is_stuck);
        in_time.max(self.overtime).filter(|_| !waits)
    }

    /// What it needs to keep the points of `subtask`, if it has them.
    pub(super) fn need_in(&self, subtask: &Subtask) -> Option<Need> {
        let rows = self.rows.iter().filter(|row| subtask.tests.contains(&row.name));
        let time = rows.map(|row| Duration::from_millis(row.cpu_ms)).max()?;
        self.solves(subtask).then_some(Need { time, is_more: false })
    }

    /// With nothing declared, it is right if it passes, and too slow if only time fails it.
    pub(super) fn pace(&self) -> Option<Pace> {
        let is_only_slow = self.rows.iter().all(|row| row.timed_out() || !row.failed());
        let shown = if self.passed() { Pace::Fit } else { Pace::Overrun };
        let is_plain = is_only_slow && self.compile_error.is_none() && self.surprise.is_none();
        self.declared_pace.or(is_plain.then_some(shown))
    }

    /// Whether it passes every test of `subtask`.
    pub fn solves(&self, subtask: &Subtask) -> bool {
        let passed = self.rows.iter().filter(|it| !it.failed() && subtask.tests.contains(&it.name));
        passed.count() == subtask.tests.len()
    }

    pub(in crate::report) fn points(&self, subtasks: &[Subtask]) -> f64 {
        subtasks.iter().filter(|it| self.solves(it)).fold(0.0, |sum, it| sum + it.points)
    }

    pub fn verdicts(&self) -> Vec<Verdict> {
        self.rows.iter().map(|row| row.verdict).collect()
    }

    /// Compares the verdicts with what `submission` declares.
    pub fn hold_to(&mut self, submission: &Submission) {
        let verdicts: Vec<_> = self.rows.iter().map(|row| (&*row.name, row.verdict)).collect();
        let surprise = match self.compile_error {
            Some(_) => Some("it does not compile".to_owned()),
            None => submission.surprise(&verdicts),
        };
        let paces = [(submission.is_right(), Pace::Fit), (submission.is_too_slow(), Pace::Overrun)];
        self.declared_pace = paces.into_iter().find_map(|(holds, pace)| holds.then_some(pace));
        self.surprise = surprise.map(|it| format!("is declared `{}`, but {it}", submission.label));
    }

    pub(super) fn is_finished(&self) -> bool {
        self.compile_error.is_some() || self.rows.len() == self.test_count
    }

    pub(super) fn first_failure(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.failed())
    }

    pub(super) fn verdict(&self) -> String {
        let verdict = self.first_failure().map_or(Verdict::Accepted, |row| row.verdict);
        if self.compile_error.is_some() { "CE".to_owned() } else { verdict.to_string() }
    }

    pub fn json(&self, subtasks: &[Subtask]) -> Value {
        let mut object =
            json!({ "name": self.name, "verdict": self.verdict(), "tests": self.rows });
        if let Some(message) = &self.compile_error {
            object["detail"] = json!(message);
        }
        self.add_points(subtasks, &mut object);
        object
    }

    pub(super) fn add_points(&self, subtasks: &[Subtask], object: &mut Value) {
        let group = |it: &Subtask| json!({ "name": it.name, "points": it.points, "passed": self.solves(it) });
        if !subtasks.is_empty() {
            object["points"] = json!(self.points(subtasks));
            object["groups"] = subtasks.iter().map(group).collect();
        }
    }
}
