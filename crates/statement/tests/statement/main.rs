//! Tests of the reader, on statements that were written for them.

#![cfg(test)]

mod forms;
mod hostile;
mod inferring;
mod judging;
mod speech;

use statement::Draft;

#[track_caller]
fn draft(text: &str) -> Draft {
    statement::draft(text, Vec::new()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The lines of a spec, without their comments.
fn code(spec: &str) -> Vec<&str> {
    let lines = spec.lines().map(|line| line.split(" # ").next().unwrap_or(line).trim_end());
    lines.filter(|line| !line.is_empty()).collect()
}
