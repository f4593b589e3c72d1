//! `cairn judge`.

use std::ffi::OsString;
use std::path::Path;

use judge::{Error, Package, Runner, Submission};

use crate::cli::JudgeArgs;
use crate::errors::bad_file;
use crate::exit::Exit;
use crate::report::judge::{Layout, Report, Scorecard};
use crate::report::{self, counted};
use crate::scoring::{Chosen, Entrant, TestSet};

pub fn run(args: &JudgeArgs, runner: &Runner) -> Result<Exit, Error> {
    let layout = match args.programs_and_tests().0 {
        [] => Layout::Submissions,
        [_] => Layout::OneProgram,
        _ => Layout::Programs,
    };
    let mut report = Report::new(layout);
    let error = judge_all(args, runner, &mut report).err();
    report.print(error, args.json)
}

/// Leaves what was judged in `report`, even on an error.
fn judge_all(args: &JudgeArgs, runner: &Runner, report: &mut Report) -> Result<(), Error> {
    let (programs, tests) = args.programs_and_tests();
    let first = Path::new(&tests[0]);
    if !first.is_dir() && (programs.is_empty() || !first.is_file()) {
        let expected = "expected a folder of tests or an input, as in `cairn judge sol.cpp tests`";
        return Err(bad_file(first, expected));
    }
    if programs.is_empty() && Package::test_folders(first).is_empty() {
        let advice = "To run a program on its tests, put the program first, as in \
                      `cairn judge sol.cpp tests`.";
        let cause = "it has no problem.yaml or problem.xml, so it is not a package.";
        return Err(bad_file(first, format!("{cause} {advice}")));
    }
    args.jobs.start_threads(false)?;
    let Chosen { mut tests, package, measured } = Chosen::by(tests, &args.judging, runner)?;
    tests.times_overruns = report.layout != Layout::OneProgram;
    (report.is_package, report.subtasks) = (package.is_some(), tests.subtasks.clone());
    match package.filter(|_| report.layout == Layout::Submissions) {
        Some(package) => judge_submissions(&package, runner, &tests, measured, report),
        None => judge_programs(programs, runner, &tests, report),
    }
}

fn judge_programs(
    programs: &[OsString],
    runner: &Runner,
    tests: &TestSet,
    report: &mut Report,
) -> Result<(), Error> {
    let entrants: Vec<_> = programs.iter().map(|word| Entrant::named(word)).collect();
    let unusable = tests.judge(runner, &entrants, &mut report.programs)?;
    if let ([only], Layout::OneProgram) = (&report.programs[..], report.layout)
        && let Some(message) = only.compile_error.clone()
    {
        report.programs.clear();
        return Err(Error::Compile(message));
    }
    // One stray file among many programs is an error, but only after the others have had their turn.
    let causes: Vec<_> = unusable.iter().map(|(_, cause)| cause.as_str()).collect();
    if causes.is_empty() { Ok(()) } else { Err(Error::Setup(causes.join("\n"))) }
}

/// `measured` holds the submissions that were already run, to find the time limit.
fn judge_submissions(
    package: &Package,
    runner: &Runner,
    tests: &TestSet,
    measured: Vec<Scorecard>,
    report: &mut Report,
) -> Result<(), Error> {
    let (known, foreign): (Vec<_>, Vec<_>) =
        package.submissions.iter().partition(|submission| submission.has_known_language());
    if !foreign.is_empty() {
        let names: Vec<_> = foreign.iter().map(|submission| submission.name.as_str()).collect();
        let count = counted(names.len() as u64, "submission");
        report::warn(format!("not running {count} in other languages: {}", names.join(", ")));
    }
    let is_new = |it: &&&Submission| measured.iter().all(|scorecard| scorecard.name != it.name);
    let entrants: Vec<_> = known.iter().filter(is_new).map(|it| Entrant::submitted(it)).collect();
    report.programs = measured;
    let outcome = tests.judge(runner, &entrants, &mut report.programs);

    let place = |scorecard: &Scorecard| known.iter().position(|it| it.name == scorecard.name);
    report.programs.sort_by_key(place);
    for scorecard in &mut report.programs {
        place(scorecard).inspect(|&place| scorecard.hold_to(known[place]));
    }
    for (name, cause) in outcome? {
        report::warn(format!("not running {name}: {cause}"));
    }
    report.not_run = package.submissions.len() - report.programs.len();
    if report.programs.is_empty() {
        let advice = "To judge a program of your own, put it before the package.";
        return Err(Error::Setup(format!("the package has no submission to run. {advice}")));
    }
    Ok(())
}
