//! Runs a solution against an interactor: each one's stdout is the other's stdin.

mod channel;
mod referee;
mod transcript;

use std::fs;

use crate::platform::as_text;
use crate::runner::cannot_use_temporary_folder;
use crate::warm::or_cold;
use crate::{CheckerStyle, Error, Program, Run};
pub use transcript::{Message, Side};

/// The jury's program in an interactive problem.
#[derive(Debug, Clone)]
pub struct Interactor {
    program: Program,
    style: CheckerStyle,
}

/// A finished dialogue. None of its processes is left alive.
#[derive(Debug, Clone)]
pub struct Dialogue {
    /// The solution's run. Its `fault` is the final verdict, which may be WA with the interactor's
    /// message. Its `stdout` is a testlib interactor's RESULT file, which a checker may judge.
    pub run: Run,
    /// The first and last 100 lines. Between them, one message says how many are left out.
    pub transcript: Vec<Message>,
}

impl Interactor {
    /// A testlib interactor is called with `INPUT RESULT [ANSWER]`, and a Kattis one with
    /// `INPUT ANSWER FEEDBACK/`. Either gives its word as a checker of that `style` does. Beside a
    /// CMS checker, the interactor is a testlib one.
    pub fn new(program: Program, style: CheckerStyle) -> Self {
        let style = if style == CheckerStyle::Cms { CheckerStyle::Testlib } else { style };
        Self { program, style }
    }

    /// The program that it runs.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The same interactor with a [cold](Program::cold) program.
    #[must_use]
    pub fn cold(&self) -> Self {
        Self::new(self.program.cold(), self.style)
    }

    /// The same interactor with a package's words for it. Only Kattis gives an interactor any.
    #[must_use]
    pub fn with_flags(&self, flags: &[String]) -> Self {
        let flags = if self.style == CheckerStyle::Kattis { flags } else { &[] };
        Self::new(self.program.with_flags(flags), self.style)
    }

    /// Runs `solution` on one test. Only the interactor sees `input` and `answer`. An interactor
    /// that fails by itself is an [`Error::Helper`].
    pub fn converse(
        &self,
        solution: &Program,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Dialogue, Error> {
        or_cold(&[solution, &self.program], || self.converse_once(solution, input, answer))
    }

    fn converse_once(
        &self,
        solution: &Program,
        input: &[u8],
        answer: Option<&[u8]>,
    ) -> Result<Dialogue, Error> {
        let interactor = &self.program;
        let folder = interactor.runner().temporary_folder()?;
        let file = |name: &str, content: &[u8]| {
            let path = folder.path().join(name);
            fs::write(&path, content).map(|()| path).map_err(cannot_use_temporary_folder)
        };
        let (input, result) = (file("input", input)?, folder.path().join("result"));
        let feedback = folder.path().join("");
        let mut jury_seat = match self.style {
            CheckerStyle::Testlib | CheckerStyle::Cms => {
                let answer = answer.map(|answer| file("answer", answer)).transpose()?;
                let files = [&input, &result].into_iter().chain(&answer);
                interactor.seat(&[], &files.map(|file| file.as_os_str()).collect::<Vec<_>>())?
            }
            CheckerStyle::Kattis => {
                let answer = file("answer", answer.unwrap_or_default())?;
                interactor.seat(&[input.as_ref(), answer.as_ref(), feedback.as_ref()], &[])?
            }
        };
        let mut solution_seat = solution.seat(&[], &[])?;

        let read_word = |run| self.style.objection(interactor, "interactor", run, &feedback);
        let mut dialogue = referee::converse(&mut solution_seat, &mut jury_seat, &read_word)?;
        solution_seat.leave()?;
        jury_seat.leave()?;
        dialogue.run.stdout = as_text(fs::read(result).unwrap_or_default());
        Ok(dialogue)
    }
}
