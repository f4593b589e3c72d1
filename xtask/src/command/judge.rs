//! `cairn judge`.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use judge::{Comparison, Error, Limits, Runner};

use super::bad_file;
use crate::cli::JudgeArgs;
use crate::exit::Exit;
use crate::problem::{Answer, Contestant, Input, Mode, Subject, Test, Trial};
use crate::report::{self, judge::Row};
use crate::search::Ordered;
use crate::setup::Setup;

pub fn run(args: &JudgeArgs, runner: &Runner) -> Result<Exit, Error> {
    let mut rows = Vec::new();
    let error = judge_all(args, runner, &mut rows).err();
    report::judge::print(&rows, error, args.json)
}

/// Leaves the tests that were judged in `rows`, even on an error.
fn judge_all(args: &JudgeArgs, runner: &Runner, rows: &mut Vec<Row>) -> Result<(), Error> {
    if !args.dir.is_dir() {
        let expected = "expected a folder of tests, as in `cairn judge sol.cpp tests`";
        return Err(bad_file(&args.dir, expected));
    }
    let files = judge::find_tests(&args.dir)?;
    args.jobs.start_threads()?;
    let setup = Setup::new(runner, &args.judging, Limits::default());
    let (mut programs, judging) =
        setup.with_solutions(std::slice::from_ref(&args.program), || setup.judging())?;
    let contestant = Contestant::new(programs.remove(0)?, &judging);

    let started = AtomicUsize::new(0);
    let run = |files: &judge::Test| {
        started.fetch_add(1, Relaxed);
        let test = read(files, &judging.comparison)?;
        let trial = contestant.run(&test, Mode::Cold)?;
        Ok((trial.timed_out().then_some(test), trial))
    };
    let is_urgent =
        |result: &Result<(Option<Test>, Trial), Error>| !matches!(result, Ok((None, _)));
    let progress = || format!("test {} of {}", started.load(Relaxed), files.len());
    report::with_progress(progress, || {
        for (files, result) in files.iter().zip(Ordered::new(files.iter(), 64, run, is_urgent)) {
            let trial = result.and_then(|(timed_out, trial)| match timed_out {
                Some(test) => contestant.confirm(&test, trial, Mode::Cold),
                None => Ok(trial),
            });
            let trial =
                trial.map_err(|error| error.after(format_args!("on test {}, ", files.name)))?;
            rows.push(Row::new(files.name.clone(), trial));
        }
        Ok(())
    })
}

fn read(files: &judge::Test, comparison: &Comparison) -> Result<Test, Error> {
    let read = |file: &Path| {
        let content = File::open(file).and_then(|opened| comparison.read(opened));
        content.map_err(|cause| Error::Setup(format!("cannot read {}: {cause}", file.display())))
    };
    Ok(Test {
        input: Input::of_text(read(&files.input)?),
        answer: Answer::Known(read(&files.answer)?.into()),
        helper_time: Duration::ZERO,
    })
}
