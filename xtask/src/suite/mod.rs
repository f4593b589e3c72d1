//! Builds a small set of tests that fails every given program, and fills in the report of `cairn suite`.

mod folder;
mod package;

use std::ffi::OsString;
use std::path::Path;

use engine::{Case, Executor, Interest, Lessons, Mode, Outcome, Recurrence, Stage, confirm};
use judge::{Error, Program, Runner};

use crate::cli::{SAVED_INPUTS, SuiteArgs};
use crate::errors::{from_engine, to_engine};
use crate::hunt::{Hunt, SavedInputs};
use crate::problem::{Contestant, Evidence, Expected, Finding, Oracle, Problem, with_answer};
use crate::report;
use crate::report::judge::{Row, Scorecard};
use crate::report::suite::{Line, Report};
use crate::settings::Settings;
use crate::setup::Setup;
use folder::Folder;

type Suite<'a> = engine::Suite<'a, Evidence>;

/// A program that the tests should fail, and the PROGRAM as it was given.
type Target<'a> = (&'a OsString, Contestant<'a>);

/// The lower bounds are looked for among this many of the tiny inputs.
const TINY_CANDIDATES: usize = 200;

pub fn build(
    args: &SuiteArgs,
    settings: &Settings,
    runner: &Runner,
    report: &mut Report,
) -> Result<(), Error> {
    let ([choice], [_, ..]) = (&settings.problems[..], &settings.programs[..]) else {
        return Err(Error::Usage("a suite needs at least one PROGRAM to fail".to_owned()));
    };
    let setup = Setup::for_search(runner, settings, choice);
    let start = || package::start(&args.out, settings, choice, setup.options.limits);
    let package = args.package.then(start).transpose()?;
    let (programs, problem) =
        setup.with_solutions(&settings.programs, || setup.problem(choice, settings.seed))?;
    let needs_answers = !problem.judging.needs_no_answer();
    if needs_answers && matches!(problem.helpers.oracle, Oracle::Nobody) {
        return Err(Error::Usage("tests need answers: give a right solution as --ref".to_owned()));
    }
    let targets = targets(&problem, settings, programs, report)?;
    let executors = Vec::from_iter(targets.iter().map(|(_, it)| without_outputs(it)));
    let executors = Vec::from_iter(executors.iter().map(|it| it as &dyn Executor<Evidence>));
    let answered = |case| answered(&problem, case).map_err(to_engine);
    let mut suite = Suite::new(&executors, &answered);

    let mut folder = Folder::new(&args.out, args.package);
    let status = || "running the tests in the folder".to_owned();
    report::with_progress(status, || folder.read(&problem, &mut suite))?;
    // What has been found is written even if Ctrl-C or an error ends the search.
    let gathered = gather(&mut suite, &targets, &problem, settings, args.package);
    let is_empty = |case: &Case| case.answer.given().unwrap_or_default().trim_ascii().is_empty();
    if gathered.is_ok() && needs_answers && suite.tests.iter().all(|test| is_empty(&test.case)) {
        if suite.tests.is_empty() {
            return Err(Error::Setup(
                "there is no valid input that the reference answers".to_owned(),
            ));
        }
        let advice = "If it reads and writes files, name them with --io INPUT,OUTPUT";
        return Err(Error::Setup(format!("the reference printed nothing for any test. {advice}")));
    }
    let names = folder.write(&mut suite)?;
    gathered?;
    problem.judging.comparison.require_discerning()?;
    describe(&suite, names, &targets, &problem, report);
    package.map_or(Ok(()), |it| package::finish(it, &args.out, &problem, &suite, &targets))
}

/// The programs that compile. The others go into the report.
fn targets<'a>(
    problem: &'a Problem,
    settings: &'a Settings,
    programs: Vec<Result<Program, Error>>,
    report: &mut Report,
) -> Result<Vec<Target<'a>>, Error> {
    let mut targets = Vec::new();
    for (argument, program) in settings.programs.iter().zip(programs) {
        match program {
            Ok(program) => targets.push((argument, problem.contestant(program))),
            Err(Error::Compile(message)) => {
                report::warn(&message);
                let mut scorecard = Scorecard::new(argument.display().to_string(), 0);
                scorecard.compile_error = Some(message);
                report.programs.push(scorecard);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(targets)
}

/// A suite holds an observation for each program on each test, so it cannot hold their outputs.
fn without_outputs<'a>(contestant: &'a Contestant) -> impl Executor<Evidence> + 'a {
    |case: &Case, mode| {
        let mut seen = contestant.run(case, mode)?;
        if let Outcome::Failed(failure) = &mut seen.outcome {
            failure.evidence.actual = Vec::new();
        }
        Ok(seen)
    }
}

fn answered(problem: &Problem, case: Case) -> Result<Option<Case>, Error> {
    let expected = problem.answer_to_keep(&case)?;
    if matches!(expected, Expected::OutOfReach) {
        let size = report::size(case.size);
        report::warn(format!(
            "leaving out a test of {size}, which the reference cannot answer; give a faster --ref"
        ));
        return Ok(None);
    }
    let case = Case { patience: std::time::Duration::MAX, ..case };
    Ok(Some(with_answer(case, expected.text().cloned())))
}

fn gather(
    suite: &mut Suite,
    targets: &[Target],
    problem: &Problem,
    settings: &Settings,
    is_package: bool,
) -> Result<(), Error> {
    let saved = &SavedInputs::under(Path::new(SAVED_INPUTS), problem);
    let first_cases = saved.first_cases()?;
    for (index, (_, executor)) in targets.iter().enumerate() {
        if suite.fails(index) {
            continue;
        }
        let hunt =
            Hunt { problem, executor, saved, label: format!("{}: ", executor.program.name()) };
        let is_steady = |found: &Finding| {
            let is_steady = found.recurrence != Recurrence::Flaky
                && confirm::is_steady(executor, &found.case, &found.failure).unwrap_or(true);
            if !is_steady && suite.unsteady.insert(index) {
                note_saved(
                    &hunt,
                    "a failure that not every judge would see",
                    hunt.keeper().finish(found),
                );
            }
            Ok(if is_steady { Interest::Final } else { Interest::None })
        };
        let plan = problem.plan(Some(&executor.program));
        let found = hunt.find(first_cases.clone(), plan, settings.stop, is_steady).found;
        let Some(mut found) = found.map_err(from_engine)? else { continue };
        let first = found.case.clone();
        let (path, shrunk) = hunt.shrink(&mut found, hunt.keeper(), settings.budget);
        // A shrunk timeout may have lost its margin.
        let added = shrunk.and_then(|()| suite.add(found.case));
        let added = added.and_then(|()| {
            if suite.fails(index) || !found.failure.is_timeout() {
                Ok(())
            } else {
                suite.add(first)
            }
        });
        if added.is_err() || !suite.fails(index) {
            suite.unsteady.insert(index);
            note_saved(&hunt, "the failure", path);
        }
        added.map_err(from_engine)?;
    }
    suite.drop_needless();
    // A package needs one test as its sample, and another that is secret.
    let least = if is_package { 2 } else { 1 };
    let reach_bounds = || suite.reach_bounds(&candidates(problem)?, least);
    report::with_progress(|| "reaching the bounds".to_owned(), reach_bounds)
        .map_err(from_engine)?;
    problem.warnings().into_iter().for_each(report::warn);
    Ok(())
}

/// Names a failure that is no test of the suite.
fn note_saved(hunt: &Hunt, what: &str, path: Option<std::path::PathBuf>) {
    path.inspect(|path| report::warn(format!("{}saved {what} as {}", hunt.label, path.display())));
}

/// Valid inputs: some tiny ones, those at the bounds, and two random ones.
fn candidates(problem: &Problem) -> Result<Vec<Case>, engine::Error> {
    let mut cases = Vec::new();
    for mut strategy in problem.inputs.strategies() {
        let count = match strategy.stage() {
            Stage::Bounds | Stage::Largest => usize::MAX,
            Stage::Random => 2,
            _ => TINY_CANDIDATES,
        };
        for proposal in strategy.propose(&Lessons::default())?.into_iter().flatten().take(count) {
            let case = proposal.make()?;
            let validate = |mode: Mode| problem.helpers.validate(&case, mode).map_err(to_engine);
            if confirm::helper(validate)?.rejection.is_none() {
                cases.push(case);
            }
        }
    }
    cases.sort_by_key(|case| case.size);
    Ok(cases)
}

fn describe(
    suite: &Suite,
    names: Vec<String>,
    targets: &[Target],
    problem: &Problem,
    report: &mut Report,
) {
    let programs = || targets.iter().map(|(_, contestant)| contestant.program.name().to_owned());
    for (test, name) in suite.tests.iter().zip(names) {
        let victims = programs()
            .zip(&test.observations)
            .filter_map(|(program, seen)| Some((program, seen.failure()?.evidence.fault.verdict)));
        let (size, is_new) = (test.case.size, test.is_new());
        report.tests.push(Line { name, size, is_new, victims: victims.collect() });
    }
    let bounds = problem.inputs.bounds().into_iter().enumerate();
    report.unreached = bounds.filter(|(index, _)| !suite.reaches(*index)).map(|it| it.1).collect();
    for (index, program) in programs().enumerate() {
        let mut scorecard = Scorecard::new(program, suite.tests.len());
        for (test, line) in suite.tests.iter().zip(&report.tests) {
            scorecard.add(Row::new(
                line.name.clone(),
                test.observations[index].clone(),
                Vec::new(),
            ));
        }
        if scorecard.passed() && suite.unsteady.contains(&index) {
            report::warn(format!(
                "`{}` failed on some inputs, but not every time, not by twice the time limit, or \
                 where the reference has no answer",
                scorecard.name
            ));
        }
        report.programs.push(scorecard);
    }
}
