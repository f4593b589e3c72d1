//! Runs a checker by the convention that it was written for.

use std::fs;

use crate::text::excerpt;
use crate::{Error, Program};

/// How a checker gets its files and gives its word.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckerStyle {
    /// `checker input output answer`: 0 accepts, 1 and 2 reject, and stderr says why.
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
        let cannot_write = Error::cannot("write the checker's files");
        let folder = tempfile::tempdir().map_err(&cannot_write)?;
        let file = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, content).map(|()| path.into_os_string()).map_err(&cannot_write)
        };
        let (input, answer) = (file("input", input)?, file("answer", answer)?);

        let (run, accepts) = match self {
            Self::Testlib => {
                let args = [&*input, &file("output", output)?, &answer];
                let run = checker.run(&args, b"")?;
                (
                    checker
                        .require_exit("testlib checker", &[0, 1, 2], run)
                        .map_err(suggest("kattis"))?,
                    0,
                )
            }
            Self::Kattis => {
                let feedback = folder.path().join("");
                let args = [&*input, &answer, feedback.as_os_str()];
                let run = checker.run_with(&args, &[], output)?;
                (
                    checker
                        .require_exit("Kattis checker", &[42, 43], run)
                        .map_err(suggest("testlib"))?,
                    42,
                )
            }
        };
        if run.exit_code == Some(accepts) {
            return Ok(None);
        }
        let feedback = fs::read(folder.path().join("judgemessage.txt")).unwrap_or_default();
        let messages = [&feedback[..], &run.stderr, &run.stdout].map(<[u8]>::trim_ascii);
        let message = messages.into_iter().find(|message| !message.is_empty());
        Ok(Some(excerpt(message.unwrap_or(b"the checker rejects the output"), 6, 400)))
    }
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
