//! A failing input, with all that is known about it.

use std::ffi::OsString;
use std::path::PathBuf;

use engine::{Origin, Overrun, Proof, Recurrence, Shrunk, Symptom};
use judge::text::printable;
use judge::{Fault, Verdict};
use serde_json::{Value, json};

use super::{BAD, BOLD, dialogue, indented, safe, section};
use crate::problem::{Evidence, Finding};

/// In JSON, `actual` is cut after this many bytes.
const ACTUAL_BYTES: usize = 64 << 10;
/// How many lines are shown of a long input or output.
const LINES: usize = 24;

pub struct Counterexample {
    pub problem: String,
    pub found: Finding,
    /// It counts only if these hold for its input.
    pub unchecked: Vec<String>,
    pub explanation: Vec<String>,
    pub hints: Vec<String>,
    /// The less useful failures that the search saw first.
    pub others: Vec<OtherFailure>,
    /// `None` if it could not be saved.
    pub saved: Option<Saved>,
}

pub struct OtherFailure {
    pub fault: Fault,
    /// Where its input is saved, as it was found.
    pub path: Option<PathBuf>,
}

pub struct Saved {
    pub path: PathBuf,
    /// The arguments that run it again.
    pub replay: Vec<OsString>,
    /// The arguments that shrink it further.
    pub shrink: Vec<OsString>,
}

impl OtherFailure {
    fn json(&self) -> Value {
        let path = self.path.as_ref().map(|path| path.to_string_lossy());
        json!({ "verdict": self.fault.verdict, "detail": self.fault.detail, "path": path })
    }

    fn text(&self) -> String {
        let Fault { verdict, detail, .. } = &self.fault;
        let saved = self.path.as_ref().map(|path| format!(", saved as {}", path.display()));
        format!("Another input gives {verdict} ({detail}){}.", saved.unwrap_or_default())
    }
}

impl Counterexample {
    pub(super) fn json(&self) -> Value {
        let (Finding { case, proof, recurrence, .. }, failure) =
            (&self.found, &self.found.failure.evidence);
        let actual = &failure.actual[..failure.actual.len().min(ACTUAL_BYTES)];
        let actual = String::from_utf8_lossy(actual);
        let mut object = json!({
            "problem": self.problem,
            "solver": failure.solver,
            "verdict": failure.fault.verdict,
            "detail": failure.fault.detail,
            "input": String::from_utf8_lossy(&case.text),
            "expected": failure.expected.as_deref().map(String::from_utf8_lossy),
            "actual": actual[..actual.floor_char_boundary(ACTUAL_BYTES)],
            "minimal": *proof == Proof::Minimal,
            "shortest": *proof >= Proof::Shortest,
            "flaky": *recurrence == Recurrence::Flaky,
            "unchecked": self.unchecked,
            "others": Vec::from_iter(self.others.iter().map(OtherFailure::json)),
            "path": self.saved.as_ref().map(|saved| saved.path.to_string_lossy()),
        });
        if let Some(transcript) = &failure.transcript {
            object["transcript"] = json!(transcript);
        }
        object
    }

    pub(super) fn text(&self, tally: &str) -> String {
        let mut text = self.evidence() + &format!("\nFound after {tally}.\n");
        text.extend(self.remarks().into_iter().map(|remark| safe(remark) + "\n"));
        let Some(Saved { path, replay, shrink }) = &self.saved else {
            return text
                + "It could not be saved. To replay it, put the input in a file and add --replay FILE.\n";
        };
        if matches!(self.found.shrunk, Shrunk::Unfinished | Shrunk::OutOfRuns | Shrunk::OutOfTime) {
            text += &format!("To shrink it further:\n  {}\n", command_line(shrink));
        }
        let path = safe(path.display());
        text + &format!("Saved as {path}. To replay it:\n  {}\n", command_line(replay))
    }

    /// The verdict, the input, and everything that was printed for it.
    fn evidence(&self) -> String {
        let (input, failure) = (&self.found.case.text, &self.found.failure.evidence);
        let Evidence { solver, fault: Fault { verdict, detail, .. }, .. } = failure;
        // The place of undefined behaviour starts with the name already.
        let place =
            detail.strip_prefix(&format!("{solver}:")).filter(|_| *verdict == Verdict::Undefined);
        let rest = place.map_or_else(|| format!(" {detail}"), str::to_owned);
        let mut text = format!("{BAD}{verdict}{BAD:#} {BOLD}{solver}{BOLD:#}:{rest}\n\n");
        text += &match self.saved {
            Some(_) => section("Input", input, LINES),
            // This is the only copy, so none of it is left out.
            None => indented("Input", printable(input).lines()),
        };
        if !self.unchecked.is_empty() {
            let heading = "This failure counts only if the input keeps these promises, which cairn did not check";
            text += &indented(heading, self.unchecked.iter().map(safe));
        }
        text.extend(failure.expected.iter().map(|expected| section("Expected", expected, LINES)));
        text += &match &failure.transcript {
            Some(transcript) => dialogue("Dialogue", transcript),
            None => section(&format!("Output of {solver}"), &failure.actual, LINES),
        };
        if !failure.stderr.is_empty() {
            text += &section("Its stderr", &failure.stderr, LINES);
        }
        for (other, output) in &failure.other_outputs {
            text += &section(&format!("Output of {other}"), output, LINES);
        }
        if !self.explanation.is_empty() {
            text += &indented("Why", self.explanation.iter());
        }
        text
    }

    fn remarks(&self) -> Vec<String> {
        let Finding { failure, case, .. } = &self.found;
        let rejected = failure.evidence.is_answer_rejected.then(|| {
            "The checker rejects the reference's own answer too, so the checker or the reference \
             may be what is wrong."
                .to_owned()
        });
        let replayed = match &case.origin {
            Origin::Saved(_) => Some("It is an input that an earlier search saved.".to_owned()),
            Origin::Sample(_) => Some(format!("It is {}.", case.origin)),
            _ => None,
        };
        let undefined = (failure.evidence.fault.verdict == Verdict::Undefined).then(|| {
            "Even a right answer here would be luck. --no-sanitize turns this check off.".to_owned()
        });
        let overrun =
            if let Symptom::Slow(overrun) = failure.symptom { Some(overrun) } else { None };
        let overrun = overrun.filter(|_| self.found.recurrence != Recurrence::Flaky);
        let remarks = [
            overrun.map(how_far_over),
            rejected,
            undefined,
            replayed,
            self.how_small(),
            self.proof(),
        ];
        let others = self.others.iter().map(OtherFailure::text);
        remarks.into_iter().flatten().chain(self.hints.iter().cloned()).chain(others).collect()
    }

    /// How small the input is known to be.
    fn how_small(&self) -> Option<String> {
        let sentence = match self.found.shrunk {
            _ if self.found.recurrence == Recurrence::Unknown => {
                "It failed once, and cairn was stopped before it could run it again."
            }
            _ if self.found.recurrence == Recurrence::Flaky => {
                "It is flaky: the same input does not always fail this way. Look for uninitialised \
                 memory, a read out of bounds (try --sanitize), or a clock."
            }
            Shrunk::No => return None,
            Shrunk::Unfinished => "It is only partly shrunk, because shrinking was stopped.",
            Shrunk::OutOfRuns => {
                "Shrinking ran out of runs; a larger --shrink-runs may get further."
            }
            Shrunk::OutOfTime => {
                "Shrinking ran out of time; a larger --shrink-time may get further."
            }
            Shrunk::Undone => {
                "It is not shrunk, because the failure on the smaller input could not be confirmed."
            }
            Shrunk::Unanswerable => {
                "It is not shrunk, since that needs a reference that can answer it."
            }
            Shrunk::NearTheLimit => "A timeout is shrunk only while it takes twice the limit.",
            Shrunk::AmongOthers(0) if matches!(self.found.case.origin, Origin::Sample(_)) => {
                "It is not shrunk, since that needs a spec or a validator that accepts it."
            }
            Shrunk::AmongOthers(0) => {
                "It is not shrunk, since that needs a --spec or a --validator."
            }
            Shrunk::AmongOthers(seeds) => {
                return Some(format!(
                    "This is {}: the shortest failure in {seeds} further seeds.\n\
                     With a --spec or a --validator, cairn would shrink the input itself.",
                    self.found.case.origin
                ));
            }
            Shrunk::Finished if self.found.proof > Proof::Nothing => return None,
            Shrunk::Finished => {
                "It is as small as cairn could make it; a smaller failing input may exist."
            }
        };
        Some(sentence.to_owned())
    }

    fn proof(&self) -> Option<String> {
        let sentence = match self.found.proof {
            Proof::Nothing => return None,
            Proof::Shortest => "No shorter input fails this way, but one with smaller values may.",
            Proof::Minimal => {
                "It is minimal: every smaller input was tried, and none fails this way."
            }
        };
        Some(sentence.to_owned())
    }
}

fn how_far_over(overrun: Overrun) -> String {
    let (used, limit) = (overrun.used.as_secs_f32(), overrun.limit.as_secs_f32());
    if overrun.is_clear() {
        format!("It was still running after {used:.2} s, which is twice the limit.")
    } else {
        let times = used / limit;
        format!("It takes {used:.2} s, only {times:.2} times the limit, so a replay may pass.")
    }
}

/// `arguments` after the way that cairn was started, quoted for a shell.
fn command_line(arguments: &[OsString]) -> String {
    // Cargo names the package that it runs. Another project's `xtask` is in another folder.
    let package = std::env::var_os("CARGO_MANIFEST_DIR");
    let start = if package.is_some_and(|folder| folder == env!("CARGO_MANIFEST_DIR")) {
        vec!["cargo".into(), "xtask".into()]
    } else {
        Vec::from_iter(std::env::args_os().next())
    };
    let words = start.iter().chain(arguments).map(|word| word.display().to_string());
    safe(judge::command_line(&Vec::from_iter(words)))
}
