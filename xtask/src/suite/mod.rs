//! Builds a small set of tests that fails every given program, and fills in the report of `cairn suite`.

mod coverage;
mod folder;
mod package;
mod part;
mod survivors;
mod wrong;

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::path::Path;

use engine::Case;
use judge::{Error, Program, Runner, Verdict};

use crate::cli::{GroupArg, SAVED_INPUTS, SuiteArgs};
use crate::hunt::{SavedInputs, samples};
use crate::mutants::Mutants;
use crate::problem::Evidence;
use crate::report;
use crate::report::judge::{Row, Scorecard};
use crate::report::suite::Report;
use crate::settings::{Choice, Settings};
use crate::setup::Setup;
use folder::Folder;
use part::Part;

type Suite<'a> = engine::Suite<'a, Evidence>;

/// A program that the tests should fail, and the PROGRAM as it was given.
type Target<'a> = (&'a OsString, Program);

/// A subtask, and the problem that it narrows to.
type Group<'a> = (&'a GroupArg, Choice);

/// What the tests of all parts so far do.
#[derive(Default)]
struct Results {
    /// For each target.
    rows: BTreeMap<usize, Vec<Row>>,
    /// The targets that had a failure which would not happen on every judge.
    unsteady: BTreeSet<usize>,
    /// The first verdict of each mutant, by its position.
    mutants: BTreeMap<usize, Verdict>,
    /// The inputs that only mutants asked for.
    for_mutants: Vec<Case>,
    /// Every test so far.
    tests: Vec<Held>,
}

/// A test of some part.
struct Held {
    group: Option<String>,
    case: Case,
    /// The targets that it fails.
    victims: Vec<usize>,
}

pub fn build(
    args: &SuiteArgs,
    settings: &Settings,
    runner: &Runner,
    report: &mut Report,
) -> Result<(), Error> {
    let choice = match &settings.problems[..] {
        [choice] if !settings.programs.is_empty() || matches!(choice, Choice::Own(_)) => choice,
        _ => return Err(Error::Usage("a suite needs at least one PROGRAM to fail".to_owned())),
    };
    let groups = groups(&args.groups, choice)?;
    let mut setup = Setup::for_search(runner, settings, choice);
    // What is too slow here must be too slow for the package's judge.
    (setup.options.hints.prefers_pypy, setup.options.exact_time) = (args.package, args.package);
    let start = || package::start(&args.out, settings, choice, &groups, setup.options.limits);
    let package = args.package.then(start).transpose()?;
    let whole = Folder::whole(&args.out, args.package);
    whole.require_own_kind()?;
    whole.require_groups(&args.groups)?;

    let (programs, problem) =
        setup.with_solutions(&settings.programs, || setup.problem(choice, settings.seed))?;
    if !problem.helpers.can_judge(&problem.judging) {
        return Err(Error::Usage("tests need answers: give a right solution as --ref".to_owned()));
    }
    if problem.helpers.leave_promises_open() {
        return Err(Error::Usage(format!(
            "tests must be valid, but cairn cannot keep these promises of the spec:{}\n\
             Write each as a constraint, check it with a --validator, or delete it if it demands nothing.",
            report::promises(problem.inputs.unchecked())
        )));
    }
    let targets = &targets(settings, programs, report)?;
    let mutants = args.mutants.then(|| mutants(&setup, choice, settings)).transpose()?;
    // This also holds the reference to the samples, before it writes any answer.
    if let Choice::Own(own) = choice {
        whole.take_samples(&samples::load(&problem, &samples::find(&problem, own, None)?)?)?;
    }

    let saved = &SavedInputs::under(Path::new(SAVED_INPUTS), &problem);
    let (first_cases, mutants) = (&saved.first_cases()?, mutants.as_ref());
    let part =
        Part { problem: &problem, group: None, settings, targets, mutants, saved, first_cases };
    let mut results = Results::default();
    if groups.is_empty() {
        part.build(whole, &mut results, report)?;
    } else {
        whole.check_samples(&problem)?;
        let problems = groups.iter().map(|(_, choice)| setup.problem(choice, settings.seed));
        let problems = problems.collect::<Result<Vec<_>, _>>()?;
        let parts = args.groups.iter().zip(&problems).map(|(group, problem)| {
            (Part { problem, group: Some(group), ..part }, whole.of_group(&group.name))
        });
        parts.clone().try_for_each(|(part, folder)| part.build(folder, &mut results, report))?;
        parts.clone().try_for_each(|(part, folder)| part.adopt(folder, &mut results, report))?;
    }

    let row = |(&position, &verdict)| Some(mutants?.row(position, verdict));
    report.mutants = results.mutants.iter().filter_map(row).collect();
    let first = report.programs.len();
    report.programs.extend(scorecards(targets, results));
    let scored = targets.iter().zip(&report.programs[first..]);
    let finish = |writer| package::finish(writer, &args.out, &problem, scored, &report.subtasks);
    package.map_or(Ok(()), finish)
}

fn groups<'a>(args: &'a [GroupArg], choice: &Choice) -> Result<Vec<Group<'a>>, Error> {
    let group = |(index, group): (usize, &'a GroupArg)| {
        if args[..index].iter().any(|other| other.name.eq_ignore_ascii_case(&group.name)) {
            return Err(Error::Usage(format!("two groups are called `{}`", group.name)));
        }
        let named = |error: Error| {
            let message =
                error.to_string().replace("--> --where", &format!("--> --group {}", group.name));
            Error::Usage(format!("in group {}, {message}", group.name))
        };
        Ok((group, choice.narrowed(group.constraint.as_ref()).map_err(named)?))
    };
    args.iter().enumerate().map(group).collect()
}

/// The programs that compile. The others go into the report.
fn targets<'a>(
    settings: &'a Settings,
    programs: Vec<Result<Program, Error>>,
    report: &mut Report,
) -> Result<Vec<Target<'a>>, Error> {
    let mut targets = Vec::new();
    for (argument, program) in settings.programs.iter().zip(programs) {
        match program {
            Ok(program) => targets.push((argument, program)),
            Err(Error::Compile(message)) => {
                report::warn(&message);
                let mut scorecard = Scorecard::new(argument.display().to_string(), 0);
                scorecard.compile_error = Some(message);
                report.programs.push(scorecard);
            }
            Err(error) => return Err(error),
        }
    }
    if targets.is_empty() && !settings.programs.is_empty() {
        return Err(Error::Setup(
            "no PROGRAM compiles. A folder counts as one program, so write `wrong/*` for the files in one".to_owned(),
        ));
    }
    Ok(targets)
}

/// Those of the reference, which is built again with the limits of a solution.
fn mutants(setup: &Setup, choice: &Choice, settings: &Settings) -> Result<Mutants, Error> {
    let refusal = |message: &str| Err(Error::Usage(format!("--mutants {message}")));
    let reference = if let Choice::Own(own) = choice { own.args.reference.as_ref() } else { None };
    match reference {
        _ if settings.judging.comparison.interactor.is_some() => refusal(
            "cannot search an interactive problem, whose --ref is no solution; `cairn mutate` scores its tests",
        ),
        Some(reference) => Mutants::of(setup.solution(reference)?),
        None => refusal("needs a problem of your own, with a right solution as --ref"),
    }
}

fn scorecards(targets: &[Target], mut results: Results) -> Vec<Scorecard> {
    let scorecard = |(index, (_, program)): (usize, &Target)| {
        let rows = results.rows.remove(&index).unwrap_or_default();
        let mut scorecard = Scorecard::new(program.name().to_owned(), rows.len());
        rows.into_iter().for_each(|row| scorecard.add(row));
        if scorecard.passed() && results.unsteady.contains(&index) {
            report::warn(format!(
                "`{}` failed on some inputs, but not every time, not by twice the time limit, or \
                 where the reference has no answer",
                scorecard.name
            ));
        }
        scorecard
    };
    targets.iter().enumerate().map(scorecard).collect()
}
