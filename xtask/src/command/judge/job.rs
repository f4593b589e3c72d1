//! Runs one program on one test file. Only the row is kept, since a test may be large.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use judge::{Error, TestFiles};

use crate::problem::{Answer, Contestant, Input, Judging, Mode, Subject, Test, Trial};
use crate::report::judge::Row;

pub struct Job<'a> {
    /// The program's place among the scorecards.
    pub place: usize,
    pub contestant: &'a Contestant<'a>,
    pub judging: &'a Judging,
    pub files: &'a TestFiles,
}

/// What came of a run while other jobs were running too.
pub enum Attempt {
    Judged(Row),
    TimedOut(Trial),
}

impl Job<'_> {
    pub fn attempt(&self) -> Result<Attempt, Error> {
        let test = self.test()?;
        let trial = self.contestant.run(&test, Mode::Cold)?;
        Ok(if trial.timed_out() {
            Attempt::TimedOut(trial)
        } else {
            Attempt::Judged(self.row(trial))
        })
    }

    /// The row that counts. Call this while nothing else is running.
    pub fn settle(&self, attempt: Attempt) -> Result<Row, Error> {
        match attempt {
            Attempt::Judged(row) => Ok(row),
            Attempt::TimedOut(trial) => {
                let test = self.test()?;
                Ok(self.row(self.contestant.confirm(&test, trial, Mode::Cold)?))
            }
        }
    }

    fn row(&self, trial: Trial) -> Row {
        let hints = trial.failure.iter().flat_map(|it| self.contestant.hints(it)).collect();
        Row::new(self.files.name.clone(), trial, hints)
    }

    fn test(&self) -> Result<Test, Error> {
        let answer = self.files.answer.as_deref().map(|file| self.read(file)).transpose()?;
        Ok(Test {
            input: Input::of_text(self.read(&self.files.input)?),
            answer: answer.map_or(Answer::Absent, |text| Answer::Known(text.into())),
            helper_time: Duration::ZERO,
        })
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>, Error> {
        let content = File::open(file).and_then(|opened| self.judging.comparison.read(opened));
        content.map_err(|cause| Error::Setup(format!("cannot read {}: {cause}", file.display())))
    }
}
