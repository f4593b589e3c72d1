//! The output of `cairn judge`.

use judge::{Error, Verdict};
use serde::Serialize;
use serde_json::json;

use super::{BAD, BOLD, GOOD, counted, print_json, print_text, section};
use crate::exit::Exit;
use crate::problem::Trial;

/// One judged test.
#[derive(Debug, Serialize)]
pub struct Row {
    name: String,
    pub verdict: Verdict,
    detail: String,
    cpu_ms: u64,
    memory_kib: u64,
    /// Kept only for a failed test.
    #[serde(skip)]
    stderr: Vec<u8>,
}

impl Row {
    pub fn new(name: String, trial: Trial) -> Self {
        let (verdict, detail, stderr) = match trial.failure {
            Some(failure) => (failure.fault.verdict, failure.fault.detail, failure.stderr),
            None => (Verdict::Accepted, String::new(), Vec::new()),
        };
        Self {
            name,
            verdict,
            detail,
            cpu_ms: trial.cpu.as_millis() as u64,
            memory_kib: trial.memory_kib,
            stderr,
        }
    }

    fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}

pub fn print(rows: &[Row], error: Option<Error>, json: bool) -> Result<Exit, Error> {
    let failed = rows.iter().any(Row::failed);
    if json {
        return print_json(json!({ "tests": rows }), failed, error);
    }
    print_text(&table(rows, error.is_none()), failed, error)
}

fn table(rows: &[Row], is_complete: bool) -> String {
    let Some(width) = rows.iter().map(|row| row.name.chars().count().max("Test".len())).max()
    else {
        return String::new();
    };
    let mut text = format!("{BOLD}{:width$}  Verdict     Time      Memory{BOLD:#}\n", "Test");
    for row @ Row { name, verdict, detail, cpu_ms, memory_kib, .. } in rows {
        let (style, mib) = (if row.failed() { BAD } else { GOOD }, *memory_kib as f64 / 1024.0);
        let detail = detail.replace('\n', " ");
        let line = format!(
            "{name:width$}  {style}{verdict:7}{style:#} {cpu_ms:>5} ms {mib:>7.1} MiB  {detail}"
        );
        text += line.trim_end();
        text += "\n";
    }
    if let Some(row) = rows.iter().find(|row| !row.stderr.is_empty()) {
        text += "\n";
        text += &section(&format!("Stderr on test {}", row.name), &row.stderr, 20);
    }
    let tests = counted(rows.len() as u64, "test");
    match rows.iter().filter(|row| row.failed()).count() {
        _ if !is_complete => text + &format!("\nStopped after {tests}.\n"),
        0 => text + &format!("\n{GOOD}Passed{GOOD:#} {tests}.\n"),
        failed => text + &format!("\n{BAD}Failed{BAD:#} {failed} of {tests}.\n"),
    }
}
