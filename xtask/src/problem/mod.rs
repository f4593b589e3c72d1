//! A problem: where its inputs come from, what makes one valid, who knows the answer, and how an
//! output is judged. A built-in game, a spec and a generator are three ways to fill it in.

mod contestant;
mod failure;
mod format;
mod input;
mod judging;
mod reference;
mod source;
mod subject;

use std::time::Duration;

use judge::text::excerpt;
use judge::{Error, Program, Verdict};

pub use contestant::Contestant;
pub use failure::{Failure, Overrun};
pub use format::{Edit, Format, Lazy, Opaque, Parsed, edits_from};
pub use input::{Answer, Input, Invalid, Need, Origin, Test};
pub use judging::Judging;
pub use reference::Reference;
pub use source::{NoSource, Part, Recipe, Source, Stage, Wish};
pub use subject::{Mode, Subject, Trial};

/// A validator accepts with 0 under testlib, and with 42 under Kattis.
const VALID: [i32; 2] = [0, 42];
pub const USES_FILES: &str =
    "It seems to read and write files. If it does, name them with `--io INPUT,OUTPUT`.";

pub struct Problem {
    /// Its counterexamples are saved in a folder of this name.
    pub name: String,
    pub source: Box<dyn Source>,
    pub format: Box<dyn Format>,
    pub validator: Option<Program>,
    pub oracle: Oracle,
    pub judging: Judging,
}

/// Who knows the answers.
pub enum Oracle {
    Nobody,
    BuiltIn(Box<Solver>),
    Reference(Box<Reference>),
}

pub type Solver = dyn Fn(&[u8]) -> Result<String, Error> + Sync;

impl Problem {
    pub fn reference(&self) -> Option<&Reference> {
        match &self.oracle {
            Oracle::Reference(reference) => Some(reference),
            Oracle::Nobody | Oracle::BuiltIn(_) => None,
        }
    }

    pub fn contestant(&self, program: Program) -> Contestant<'_> {
        Contestant::new(program, &self.judging).against(self.reference())
    }

    /// Every stage of a search, starting with these saved inputs.
    pub fn plan(&self, saved: Vec<Recipe<'static>>) -> Vec<Part<'_>> {
        let replays = Part::new(Stage::Replayed, saved.into_iter().chain(self.source.samples()));
        std::iter::once(replays).chain(self.source.stages(self)).collect()
    }

    /// What the user should know about the helpers, once a search is over.
    pub fn warnings(&self) -> Vec<String> {
        let crash = self.reference().and_then(Reference::warning);
        self.source.warnings().into_iter().chain(crash).collect()
    }

    /// Checks a text that cairn did not make.
    pub fn read(&self, text: Vec<u8>) -> Result<Result<Input, Invalid>, Error> {
        match self.format.read(text) {
            Ok(input) => Ok(self.validate(&input, Duration::MAX)?.map(|_| input)),
            Err(invalid) => Ok(Err(invalid)),
        }
    }

    /// Validates `input` and finds its answer. An error names the input.
    pub fn test(&self, input: Input) -> Result<Result<Test, Invalid>, Error> {
        match self.work_out(&input, Duration::MAX) {
            Ok(Ok((answer, helper_time))) => Ok(Ok(Test { input, answer, helper_time })),
            // A generator that breaks the rules is a broken set-up, not a case to pass over.
            Ok(Err(Invalid(cause))) if input.origin != Origin::Cairn => {
                Err(about(&input, "does not pass the validator", Error::Setup(cause)))
            }
            Ok(Err(invalid)) => Ok(Err(invalid)),
            Err(error) => Err(about(&input, "could not be judged", error)),
        }
    }

    /// Like `test`, for a test that is written to disk. The reference runs cold, with all its time.
    pub fn test_to_keep(&self, input: Input) -> Result<Result<Test, Invalid>, Error> {
        let mut test = self.test(Input { need: input.need.without_hurry(), ..input })?;
        if let (Ok(test), Some(reference)) = (&mut test, self.reference()) {
            test.answer = reference.confirm(test)?;
        }
        Ok(test)
    }

    /// Like `test`, for an input that is simpler than that of `original`. A helper that takes far
    /// longer than it did on the original has hung, and is stopped.
    pub fn simpler_test(
        &self,
        input: Input,
        original: &Test,
    ) -> Result<Result<Test, Invalid>, Error> {
        let patience = Duration::from_millis(500 + 4 * original.helper_time.as_millis() as u64);
        let worked_out = self.work_out(&input, patience)?;
        Ok(worked_out.map(|(answer, helper_time)| Test { input, answer, helper_time }))
    }

    fn work_out(
        &self,
        input: &Input,
        patience: Duration,
    ) -> Result<Result<(Answer, Duration), Invalid>, Error> {
        let validator_time = match self.validate(input, patience)? {
            Ok(time) => time,
            Err(invalid) => return Ok(Err(invalid)),
        };
        let (answer, time) = match &self.oracle {
            Oracle::Nobody => (Answer::Absent, Duration::ZERO),
            Oracle::BuiltIn(solve) => {
                (Answer::Known(solve(&input.text)?.into_bytes().into()), Duration::ZERO)
            }
            Oracle::Reference(reference) => reference.answer(input, patience)?,
        };
        Ok(Ok((answer, time.max(validator_time))))
    }

    /// The CPU time in which the validator, if there is one, accepts `input`.
    fn validate(
        &self,
        input: &Input,
        patience: Duration,
    ) -> Result<Result<Duration, Invalid>, Error> {
        let Some(validator) = &self.validator else { return Ok(Ok(Duration::ZERO)) };
        let validator = validator.with_cpu_limit(patience.min(validator.cpu_limit()));
        match validator.ask("validator", &VALID, &[], &input.text) {
            Ok(run) => Ok(Ok(run.cpu)),
            // Validators reject by exit code, exception or failed assertion, but never by hanging.
            Err(Error::Helper(failure)) if failure.fault.verdict == Verdict::RuntimeError => {
                Ok(Err(Invalid(failure.to_string())))
            }
            Err(error) => Err(error),
        }
    }
}

/// An input as a message shows it: indented, and shortened if it is long.
pub fn quoted(text: &[u8]) -> String {
    format!("  {}", excerpt(text, 20, 200).replace('\n', "\n  "))
}

/// Puts `input`, where it came from, and what `happened` to it in front of `error`.
pub fn about(input: &Input, happened: &str, error: Error) -> Error {
    let shown = quoted(&input.text);
    match (error.after(format_args!("{} {happened}:\n{shown}\n", input.origin)), &input.origin) {
        (Error::Setup(message), Origin::Saved(_)) => Error::Setup(format!(
            "{message}\nIf that input was saved for another problem, give each problem a --name."
        )),
        (error, _) => error,
    }
}
