//! Runs a checker, and finds out whether it checks anything.

use std::ffi::OsString;
use std::fs;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use bstr::ByteSlice;

use super::shortage;
use super::style::{CheckerStyle, score};
use crate::runner::cannot_use_temporary_folder;
use crate::text::excerpt;
use crate::{Error, Program, Run};

/// No problem has this for an answer.
const GARBAGE: &[u8] = b"#cairn-tries-garbage?\n";

/// No right output has this for each of its numbers.
const NONSENSE: &[u8] = b"-987654321";

/// A program that decides whether an output is right. Clones share what is known about it.
#[derive(Debug, Clone)]
pub struct Checker {
    program: Program,
    style: CheckerStyle,
    /// A package's words for it, which follow the paths.
    flags: Vec<OsString>,
    record: Arc<Record>,
}

/// What a checker has done so far.
#[derive(Debug, Default)]
struct Record {
    /// It has rejected an output that looks like one.
    has_rejected: AtomicBool,
    acceptances: AtomicU64,
    has_accepted_garbage: AtomicBool,
    has_objected_to_garbage: AtomicBool,
    has_accepted_nonsense: AtomicBool,
    /// It printed a score below 1 or a word such as `WA`, whatever its exit code said.
    has_printed_a_rejection: AtomicBool,
}

impl Checker {
    /// A checker that follows the convention `style`.
    pub fn new(program: Program, style: CheckerStyle) -> Self {
        Self { program, style, flags: Vec::new(), record: Arc::default() }
    }

    /// The same checker with these words after all its other arguments.
    #[must_use]
    pub fn with_flags(&self, flags: &[String]) -> Self {
        Self { flags: flags.iter().map(Into::into).collect(), ..self.clone() }
    }

    pub(super) fn program(&self) -> &Program {
        &self.program
    }

    pub(super) fn cold(&self) -> Self {
        Self { program: self.program.cold(), ..self.clone() }
    }

    /// The checker's message if it rejects `output`.
    pub(super) fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Option<String>, Error> {
        let given = answer.unwrap_or_default();
        let objection = match self.objection(input, output, given) {
            Err(Error::Helper(mut failure)) => {
                let with = |other: &[u8]| self.objection(input, other, given);
                if shortage::explains(&failure, output, given, with)? {
                    let said = failure
                        .remarks
                        .lines()
                        .rfind(|it| it.contains("Error") || it.contains("Exception"));
                    let said =
                        said.filter(|_| answer.is_none()).map(|it| format!(" ({})", it.trim()));
                    let short = "the output is too short: the checker tried to read more";
                    return Ok(Some(format!("{short}{}", said.unwrap_or_default())));
                }
                let shown = excerpt(output, 10, 200).replace('\n', "\n  ");
                failure.remarks += &format!("\nThe output that it was given:\n  {shown}");
                return Err(Error::Helper(failure));
            }
            other => other?,
        };
        // The answer itself raises no doubt where it is empty, since a good checker may then read
        // nothing. Nor does it under Kattis, where no program accepts by accident.
        let is_plainly_right = (self.style == CheckerStyle::Kattis
            || output.trim_ascii().is_empty())
            && answer.is_some_and(|answer| answer.fields().eq(output.fields()));
        self.record.has_rejected.fetch_or(objection.is_some(), Relaxed);
        if objection.is_none() && !is_plainly_right {
            self.probe(input, output, given)?;
        }
        Ok(objection)
    }

    /// After the 1st, 2nd, 4th, 8th and so on of its acceptances, tries garbage, and the accepted
    /// `output` with nonsense for its numbers.
    fn probe(&self, input: &[u8], output: &[u8], answer: &[u8]) -> Result<(), Error> {
        let record = &self.record;
        if record.has_rejected.load(Relaxed)
            || !(record.acceptances.fetch_add(1, Relaxed) + 1).is_power_of_two()
        {
            return Ok(());
        }
        let try_it = |output: &[u8], accepted: &AtomicBool, objected: &AtomicBool| {
            match self.objection(input, output, answer) {
                Ok(None) => accepted.store(true, Relaxed),
                Ok(Some(_)) | Err(Error::Helper(_)) => objected.store(true, Relaxed),
                Err(other) => return Err(other),
            }
            Ok(())
        };
        if !record.has_objected_to_garbage.load(Relaxed) {
            try_it(GARBAGE, &record.has_accepted_garbage, &record.has_objected_to_garbage)?;
        }
        let spoil = |piece: &[u8]| match piece.trim_ascii_end() {
            word if word.last().is_some_and(u8::is_ascii_digit)
                && word.to_str_lossy().parse::<f64>().is_ok() =>
            {
                [NONSENSE, &piece[word.len()..]].concat()
            }
            _ => piece.to_vec(),
        };
        let spoilt =
            Vec::from_iter(output.split_inclusive(u8::is_ascii_whitespace).flat_map(spoil));
        if spoilt == output {
            return Ok(());
        }
        try_it(&spoilt, &record.has_accepted_nonsense, &record.has_rejected)
    }

    pub(super) fn require_discerning(&self) -> Result<(), Error> {
        let (record, name) = (&self.record, self.program.name());
        let accepts_garbage = record.has_accepted_garbage.load(Relaxed)
            && !record.has_objected_to_garbage.load(Relaxed);
        if record.has_rejected.load(Relaxed) {
            Ok(())
        } else if record.has_printed_a_rejection.load(Relaxed) {
            Err(Error::Setup(format!(
                "the checker `{name}` prints a low score or a rejection, but ends as if it accepted\n\
                 It is called as {}. If it is a CMS checker, add `--checker-style cms`.",
                self.style.convention()
            )))
        } else if accepts_garbage || record.has_accepted_nonsense.load(Relaxed) {
            let what = if accepts_garbage {
                "plain garbage"
            } else {
                "an output with every number changed"
            };
            Err(Error::Setup(format!(
                "the checker `{name}` accepts {what}, so a pass would mean nothing\n\
                 It is called as {}.",
                self.style.convention()
            )))
        } else {
            Ok(())
        }
    }

    /// One run of the checker.
    fn objection(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>, Error> {
        let (folder, given) = (self.program.runner().temporary_folder()?, answer);
        let file = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, content)
                .map(|()| path.into_os_string())
                .map_err(cannot_use_temporary_folder)
        };
        let (input, answer) = (file("input", input)?, file("answer", answer)?);
        let (program, feedback) = (&self.program, folder.path().join(""));
        let (before, after, stdin) = match self.style {
            CheckerStyle::Testlib => {
                (vec![], vec![input, file("output", output)?, answer], &[][..])
            }
            CheckerStyle::Cms => (vec![], vec![input, answer, file("output", output)?], &[][..]),
            CheckerStyle::Kattis => (vec![input, answer, feedback.clone().into()], vec![], output),
        };
        let after = [after, self.flags.clone()].concat();
        let [before, after] = [&before, &after].map(|it| Vec::from_iter(it.iter().map(|it| &**it)));
        let run = program.run_between(&before, &after, stdin)?;
        let prints_a_rejection = prints_a_rejection(&run);
        let objection = self.style.objection(program, "checker", run, &feedback)?;
        let is_ignored = prints_a_rejection && objection.is_none() && output != given;
        self.record.has_printed_a_rejection.fetch_or(is_ignored, Relaxed);
        Ok(objection)
    }
}

fn prints_a_rejection(run: &Run) -> bool {
    let words = ["wa", "wrong", "incorrect", "false", "fail", "failed", "bad", "invalid"];
    let starts_with_one = |text: &Vec<u8>| {
        let first = text.trim_ascii_start().split(|byte| !byte.is_ascii_alphabetic()).next();
        let is_first = |word: &str| first.unwrap_or_default().eq_ignore_ascii_case(word.as_bytes());
        words.into_iter().any(is_first)
    };
    score(run).is_some_and(|score| score < 1.0)
        || [&run.stdout, &run.stderr].into_iter().any(starts_with_one)
}
