//! `cairn judge`.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use judge::{Comparison, Error, Limits, Program, Runner, Test, Verdict};
use rayon::prelude::*;

use super::{bad_file, prepare};
use crate::cli::JudgeArgs;
use crate::exit::Exit;
use crate::report::{self, judge::Row};

pub fn run(args: &JudgeArgs, runner: &Runner) -> Result<Exit, Error> {
    let mut rows = Vec::new();
    let error = judge_all(args, runner, &mut rows).err();
    report::judge::print(&rows, error, args.json)
}

/// Leaves the tests that were judged in `rows`, even on an error.
fn judge_all(args: &JudgeArgs, runner: &Runner, rows: &mut Vec<Row>) -> Result<(), Error> {
    if !args.dir.is_dir() {
        return Err(bad_file(
            &args.dir,
            "expected a folder of tests, as in `cairn judge sol.cpp tests`",
        ));
    }
    let tests = judge::find_tests(&args.dir)?;
    let program = prepare(runner, &args.program, &args.limits, Limits::default())?;
    let comparison = args.comparison.prepare(runner, args.limits.over(Limits::default()))?;
    args.jobs.start_threads()?;

    let (started, error) = (AtomicUsize::new(0), OnceLock::new());
    let attempt = |test: &Test| match error.get() {
        Some(_) => None,
        None => judge_one(&program, &comparison, test).map_err(|cause| error.set(cause)).ok(),
    };
    let progress = || format!("test {} of {}", started.load(Relaxed), tests.len());
    *rows = report::with_progress(progress, || {
        let counted =
            tests.par_iter().with_max_len(1).inspect(|_| _ = started.fetch_add(1, Relaxed));
        let first_tries: Vec<_> = counted.map(attempt).collect();
        // A timeout counts only if it happens again with nothing else of ours running.
        let confirmed = tests.iter().zip(first_tries).filter_map(|(test, row)| match row? {
            row if row.verdict == Verdict::TimeLimit => attempt(test),
            row => Some(row),
        });
        confirmed.collect()
    });
    error.into_inner().map_or(Ok(()), Err)
}

fn judge_one(program: &Program, comparison: &Comparison, test: &Test) -> Result<Row, Error> {
    let read = |file: &Path| {
        let content = File::open(file).and_then(|opened| comparison.read(opened));
        content.map_err(|cause| Error::Setup(format!("cannot read {}: {cause}", file.display())))
    };
    let input = read(&test.input)?;
    let run = program.run(&[], &input)?;
    let fault = comparison.judge(&run, &input, Some(&read(&test.answer)?));
    let fault = fault.map_err(|error| error.after(format_args!("on test {}, ", test.name)))?;
    Ok(Row::new(test.name.clone(), run, fault))
}
