//! The conventions by which a checker or an interactor gives its word.

use std::fs;
use std::path::Path;

use bstr::ByteSlice;

use crate::text::excerpt;
use crate::{Error, Fault, Program, Run, Verdict};

/// How a checker gets its files and gives its word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CheckerStyle {
    /// `checker input output answer`: 0 accepts, 1 and 2 reject, 7 gives partial points, and
    /// stderr says why.
    Testlib,
    /// `checker input answer feedback/ [flags] < output`: 42 accepts, 43 rejects, and
    /// `feedback/judgemessage.txt` says why.
    Kattis,
    /// `checker input answer output`: stdout has a score from 0 to 1, and stderr says why. Only 1
    /// accepts.
    Cms,
}

impl CheckerStyle {
    /// How a checker is called and how it rejects, for a message.
    pub(super) fn convention(self) -> &'static str {
        match self {
            Self::Testlib => "`checker INPUT OUTPUT ANSWER`, and rejects with the exit code 1",
            Self::Kattis => {
                "`checker INPUT ANSWER FEEDBACK/ < OUTPUT`, and rejects with the exit code 43"
            }
            Self::Cms => "`checker INPUT ANSWER OUTPUT`, and rejects by printing the score 0",
        }
    }

    /// Reads the finished `run` of a checker or interactor, which is its `role`: its message if it
    /// rejects, and an [`Error::Helper`] if it failed by itself.
    pub(crate) fn objection(
        self,
        program: &Program,
        role: &str,
        run: Run,
        feedback: &Path,
    ) -> Result<Option<String>, Error> {
        let (name, other, exit_codes) = match self {
            Self::Testlib => ("testlib", "kattis", &[0, 1, 2][..]),
            Self::Kattis => ("Kattis", "testlib", &[42, 43][..]),
            Self::Cms => ("CMS", "testlib", &[0][..]),
        };
        let shorten = |message: &[u8]| Some(excerpt(message.trim_ascii(), 6, 400));
        if self == Self::Testlib
            && let Some(message) = rare_verdict(&run).or(Program::failed_assertion(&run))
        {
            return Ok(shorten(message));
        }
        let title = format!("{name} {role}");
        let run = program.require_exit(&title, exit_codes, run).map_err(suggest(other))?;
        if self == Self::Cms {
            let Some(score) = score(&run) else {
                let detail = "it printed no score from 0 to 1";
                let fault = Some(Fault::new(Verdict::RuntimeError, detail));
                return Err(suggest(other)(program.failure(&title, Run { fault, ..run })));
            };
            let message = [format!("score {score}: ").as_bytes(), &run.stderr].concat();
            let message = message.trim_ascii().trim_end_with(|c| c == ':');
            return Ok(shorten(message).filter(|_| score < 1.0));
        }
        if run.exit_code == Some(exit_codes[0]) {
            // A checker's accepted outputs are probed, but a dialogue cannot be.
            let said = run.stderr.trim_ascii().lines().next_back().unwrap_or_default();
            if role == "interactor" && said.to_ascii_lowercase().starts_with(b"wrong answer") {
                let detail =
                    format!("it says wrong answer, but accepts with exit code {}", exit_codes[0]);
                let fault = Some(Fault::new(Verdict::RuntimeError, detail));
                return Err(program.failure(&title, Run { fault, ..run }));
            }
            return Ok(None);
        }
        let [for_judges, for_team] = ["judgemessage.txt", "teammessage.txt"]
            .map(|name| fs::read(feedback.join(name)).unwrap_or_default());
        let silence = format!("the {role} rejects the output").into_bytes();
        let messages = [for_judges, run.stderr, for_team, run.stdout];
        let message = messages.into_iter().find(|message| !message.trim_ascii().is_empty());
        Ok(shorten(&message.unwrap_or(silence)))
    }
}

/// The first line of stdout, if that is a number from 0 to 1.
pub(super) fn score(run: &Run) -> Option<f64> {
    let line = run.stdout.trim_ascii().lines().next()?.trim_ascii();
    line.to_str().ok()?.parse().ok().filter(|score| (0.0..=1.0).contains(score))
}

/// testlib's other ways to refuse full marks. An exit code alone could be a crash, and the code
/// for `partially correct` is the score itself, even 0, so the message has to agree.
fn rare_verdict(run: &Run) -> Option<&[u8]> {
    let line = |start: &str| run.stderr.lines().find(|line| line.starts_with(start.as_bytes()));
    let by_code = match run.exit_code? {
        7 => line("points"),
        8 => line("unexpected eof"),
        _ => None,
    };
    by_code.or_else(|| line("partially correct ("))
}

/// A checker that is called in the wrong way fails with a message that hides the cause.
fn suggest(style: &str) -> impl Fn(Error) -> Error {
    let hint = format!("If it follows the other convention, choose the checker style `{style}`.");
    move |mut error| {
        if let Error::Helper(failure) = &mut error {
            failure.remarks = format!("{}\n{hint}", failure.remarks).trim_start().to_owned();
        }
        error
    }
}
