//! How one program did on a set of tests.

use std::time::Duration;

use engine::Outcome;
use judge::{Message, Submission, Verdict};
use serde::Serialize;
use serde_json::{Value, json};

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
}

impl Scorecard {
    pub fn new(name: String, test_count: usize) -> Self {
        Self { name, compile_error: None, rows: Vec::new(), test_count, surprise: None }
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

    /// Compares the verdicts with what `submission` declares.
    pub fn hold_to(&mut self, submission: &Submission) {
        let verdicts: Vec<_> = self.rows.iter().map(|row| (&*row.name, row.verdict)).collect();
        let surprise = match self.compile_error {
            Some(_) => Some("it does not compile".to_owned()),
            None => submission.surprise(&verdicts),
        };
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

    pub fn json(&self) -> Value {
        let mut object =
            json!({ "name": self.name, "verdict": self.verdict(), "tests": self.rows });
        if let Some(message) = &self.compile_error {
            object["detail"] = json!(message);
        }
        object
    }
}
