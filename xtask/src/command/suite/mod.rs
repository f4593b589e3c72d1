//! `cairn suite`: builds a small set of tests that fails every given program.

mod folder;
mod package;
mod pool;
mod steady;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use judge::{Error, Program, Runner};

use crate::cli::{Flags, SAVED_INPUTS, SuiteArgs};
use crate::exit::Exit;
use crate::problem::{Input, Need, Oracle, Problem, Stage};
use crate::report::judge::{Row, Scorecard};
use crate::report::suite::{Line, Report};
use crate::report::{self, counted};
use crate::search::{Found, Search};
use crate::seed::Seed;
use crate::settings::Settings;
use crate::setup::Setup;
use crate::store;
use folder::Folder;
use package::Package;
use pool::Pool;
use steady::Steady;

/// The lower bounds are looked for among this many of the tiny inputs.
const TINY_CANDIDATES: usize = 200;

pub fn run(args: &SuiteArgs, flags: Flags, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.search.seed);
    let mut report = Report::new(seed, &args.out);
    let built = Settings::resolve(&args.words, &args.search, seed, flags)
        .and_then(|settings| build(args, &settings, runner, &mut report));
    report.print(built.err(), args.search.json)
}

fn build(
    args: &SuiteArgs,
    settings: &Settings,
    runner: &Runner,
    report: &mut Report,
) -> Result<(), Error> {
    let ([choice], [_, ..]) = (&settings.problems[..], &settings.programs[..]) else {
        return Err(Error::Usage("a suite needs at least one PROGRAM to fail".to_owned()));
    };
    args.search.jobs.start_threads(settings.is_warm)?;
    let setup = Setup::for_search(runner, settings, choice);
    let package =
        args.package.then(|| Package::new(&args.out, settings, choice, &setup)).transpose()?;
    let (programs, problem) =
        setup.with_solutions(&settings.programs, || setup.problem(choice, settings.seed))?;
    if matches!(problem.oracle, Oracle::Nobody) && !problem.judging.needs_no_answer() {
        return Err(Error::Usage("tests need answers: give a right solution as --ref".to_owned()));
    }
    let subjects = subjects(&problem, settings, programs, report)?;

    let folder = Folder::new(&args.out, args.package);
    let mut pool = Pool::new(&problem, &subjects);
    report::with_progress(
        || "running the tests in the folder".to_owned(),
        || {
            folder
                .tests(&problem)?
                .try_for_each(|test| test.and_then(|(name, test)| pool.add(test, Some(name))))
        },
    )?;
    // What has been found is written even if Ctrl-C or an error ends the search.
    let gathered = gather(&mut pool, &problem, settings, runner, args.package);
    if gathered.is_ok() && !problem.judging.needs_no_answer() && pool.has_only_empty_answers() {
        let advice = "If it reads and writes files, name them with --io INPUT,OUTPUT";
        return Err(Error::Setup(format!("the reference printed nothing for any test. {advice}")));
    }
    folder.write(&mut pool.entries)?;
    gathered?;

    describe(&pool, &problem, report);
    package.map_or(Ok(()), |package| package.write(&problem, &pool))
}

/// The programs that compile. The others go into the report.
fn subjects<'a>(
    problem: &'a Problem,
    settings: &Settings,
    programs: Vec<Result<Program, Error>>,
    report: &mut Report,
) -> Result<Vec<Steady<'a>>, Error> {
    let mut subjects = Vec::new();
    for (argument, program) in settings.programs.iter().zip(programs) {
        match program {
            Ok(program) => {
                subjects.push(Steady::new(argument.clone(), problem.contestant(program)))
            }
            Err(Error::Compile(message)) => {
                report::warn(&message);
                let mut scorecard = Scorecard::new(argument.display().to_string(), 0);
                scorecard.compile_error = Some(message);
                report.programs.push(scorecard);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(subjects)
}

fn gather(
    pool: &mut Pool,
    problem: &Problem,
    settings: &Settings,
    runner: &Runner,
    is_package: bool,
) -> Result<(), Error> {
    for (index, subject) in pool.subjects.iter().enumerate() {
        if pool.fails(index) {
            continue;
        }
        let (name, cases) = (subject.name(), &AtomicU64::new(0));
        let search = Search { problem, subject, runner, cases };
        let status = || format!("{name}: {}", counted(cases.load(Relaxed), "case"));
        let finding =
            report::with_progress(status, || search.find(problem.plan(Vec::new()), settings.stop));
        let Some(mut found) = finding.found? else { continue };

        let size = report::size(found.test.input.size);
        report::note(format!(
            "{name}: found a failure ({}, {size}); shrinking it",
            found.failure.fault.verdict
        ));
        // Shrinking repeats each failure by itself.
        let search = Search { subject: &subject.contestant, ..search };
        let shrunk = report::with_progress(
            || format!("{name}: shrinking"),
            || search.shrink(&mut found, settings.budget, &|_| {}),
        );
        let added = shrunk.and_then(|()| pool.add_answered(found.test.input.clone()));
        added.inspect_err(|_| rescue(problem, &found))?;
    }
    pool.drop_needless();
    report::with_progress(
        || "reaching the bounds".to_owned(),
        || {
            let candidates = candidates(problem)?;
            pool.reach_bounds(&candidates)?;
            // A package needs one test as its sample, and another that is secret.
            pool.fill_up(if is_package { 2 } else { 1 }, &candidates)
        },
    )?;
    problem.warnings().into_iter().for_each(report::warn);
    Ok(())
}

/// Saves a failure where `stress` would, when it can no longer become a test of the suite.
fn rescue(problem: &Problem, found: &Found) {
    let folder = Path::new(SAVED_INPUTS).join(&problem.name);
    match store::save(&folder, &found.test.input.text, found.failure.expected.as_deref()) {
        Ok(stored) => report::note(format!("saved the failure as {}", stored.input.display())),
        Err(cause) => report::warn(format!("cannot save to {}: {cause}", folder.display())),
    }
}

/// Valid inputs that the reference can answer: some tiny ones, those at the bounds, and two random ones.
fn candidates(problem: &Problem) -> Result<Vec<Input>, Error> {
    let mut inputs = Vec::new();
    for part in problem.source.stages(problem) {
        let count = match part.stage {
            Stage::Bounds => usize::MAX,
            Stage::Random => 2,
            Stage::Replayed | Stage::Tiny | Stage::Exhaustive => TINY_CANDIDATES,
        };
        for recipe in part.recipes.take(count) {
            inputs.push(recipe.make()?);
        }
    }
    // The reference gets far more time for a test than in a search, so the largest are worth a try.
    inputs.sort_by_key(|input| (input.need == Need::Skipped, input.size));
    Ok(inputs)
}

fn describe(pool: &Pool, problem: &Problem, report: &mut Report) {
    let bounds = problem.format.bounds();
    for entry in &pool.entries {
        let victims = pool.subjects.iter().zip(&entry.trials).filter_map(|(subject, trial)| {
            Some((subject.name().to_owned(), trial.failure.as_ref()?.fault.verdict))
        });
        report.tests.push(Line {
            name: entry.name.clone().unwrap_or_default(),
            size: entry.test.input.size,
            is_new: entry.is_new,
            victims: victims.collect(),
        });
    }
    report.unreached = pool.unreached().into_iter().map(|index| bounds[index].clone()).collect();
    for (index, subject) in pool.subjects.iter().enumerate() {
        let mut scorecard = Scorecard::new(subject.name().to_owned(), pool.entries.len());
        for (entry, line) in pool.entries.iter().zip(&report.tests) {
            scorecard.add(Row::new(line.name.clone(), entry.trials[index].clone(), Vec::new()));
        }
        if scorecard.passed() && subject.is_unsteady() {
            report::warn(format!(
                "`{}` failed on some inputs, but not every time, or not by twice the time limit",
                subject.name()
            ));
        }
        report.programs.push(scorecard);
    }
}
