//! Runs a checker by the convention that it was written for.

use std::fs;
use std::path::Path;

use bstr::ByteSlice;

use crate::runner::cannot_use_temporary_folder;
use crate::text::excerpt;
use crate::warm::confirmed;
use crate::{Error, Program, Run};

/// How a checker gets its files and gives its word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckerStyle {
    /// `checker input output answer`: 0 accepts, 1 and 2 reject, 7 gives partial points, and
    /// stderr says why.
    Testlib,
    /// `checker input answer feedback/ [flags] < output`: 42 accepts, 43 rejects, and
    /// `feedback/judgemessage.txt` says why.
    Kattis,
}

impl CheckerStyle {
    /// The checker's message if it rejects `output`.
    pub(super) fn check(
        self,
        checker: &Program,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
    ) -> Result<Option<String>, Error> {
        let attempt = |[checker]: [&Program; 1]| self.check_once(checker, [input, output, answer]);
        confirmed([checker], attempt, |message| message.is_some().then_some(()))
    }

    fn check_once(self, checker: &Program, files: [&[u8]; 3]) -> Result<Option<String>, Error> {
        let [input, output, answer] = files;
        let folder = checker.runner().temporary_folder()?;
        let file = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, content)
                .map(|()| path.into_os_string())
                .map_err(cannot_use_temporary_folder)
        };
        let (input, answer) = (file("input", input)?, file("answer", answer)?);

        let feedback = folder.path().join("");
        let run = match self {
            Self::Testlib => {
                checker.run_unconfirmed(&[], &[&input, &file("output", output)?, &answer], b"")?
            }
            Self::Kattis => {
                checker.run_unconfirmed(&[&input, &answer, feedback.as_ref()], &[], output)?
            }
        };
        self.objection(checker, "checker", run, &feedback)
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
        };
        let shorten = |message: &[u8]| Some(excerpt(message.trim_ascii(), 6, 400));
        if self == Self::Testlib
            && let Some(message) = rare_verdict(&run).or(Program::failed_assertion(&run))
        {
            return Ok(shorten(message));
        }
        let run = program
            .require_exit(&format!("{name} {role}"), exit_codes, run)
            .map_err(suggest(other))?;
        if run.exit_code == Some(exit_codes[0]) {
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
