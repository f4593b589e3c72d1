//! Lets a package fill in the flags that the user did not give, and says what it took.

use std::path::Path;
use std::time::Duration;

use judge::{CheckerStyle, Error, Limits, Package, Runner, TimeLimit, Workplace};

use super::{Entrant, TestSet};
use crate::cli::{JudgingArgs, Style};
use crate::report::{self, judge::Scorecard};

/// The time limit of the submissions while the real one is being worked out.
const MEASURING_LIMIT: Duration = Duration::from_secs(20);

/// The package's tests, and the submissions that passed them while the time limit was worked out.
pub fn test_set(
    package: &Package,
    folder: &Path,
    flags: &JudgingArgs,
    runner: &Runner,
) -> Result<(TestSet, Vec<Scorecard>), Error> {
    let Package { groups, subtasks, options, .. } = package.clone();
    let mut tests = TestSet::new(groups, subtasks, flags, options);
    let mut taken = take_judging(package, folder, &mut tests)?;
    taken.extend(limits_taken(package, flags));
    if !taken.is_empty() {
        report::note(format!("From the {} package: {}.", package.format, taken.join("; ")));
    }
    package.notes.iter().for_each(report::warn);

    let measured = match (package.time_limit, flags.running.time_limit) {
        (TimeLimit::Derived { multiplier, .. }, None) => {
            derive_time_limit(package, multiplier, &mut tests, runner)?
        }
        _ => Vec::new(),
    };
    Ok((tests, measured))
}

/// Takes the interactor, the checker, the comparison and the files, and describes each.
fn take_judging(
    package: &Package,
    folder: &Path,
    tests: &mut TestSet,
) -> Result<Vec<String>, Error> {
    let args = &mut tests.args.comparison;
    let compares = args.exact || args.ignore_case || args.tolerance.is_some();
    if package.interactor.is_some() && (compares || tests.args.running.io.is_some()) {
        let flags = "--exact, --ignore-case, --tolerance and --io";
        return Err(Error::Usage(format!("the package is interactive, so {flags} do not apply")));
    }
    let mut taken = Vec::new();
    let checker = package.checker.as_ref().filter(|_| !compares);
    for (role, flag, program) in [
        ("interactor", &mut args.interactor, package.interactor.as_ref()),
        ("checker", &mut args.checker, checker),
    ] {
        if let (None, Some(program)) = (&flag, program) {
            *flag = Some(program.into());
            let name = program.strip_prefix(folder).unwrap_or(program);
            taken.push(format!("the {role} {}", name.display()));
        }
    }
    if taken.is_empty() {
        // The package's flags are meant for its own checker, not for the user's.
        tests.groups.iter_mut().for_each(|group| group.checker_flags.clear());
    } else {
        let is_kattis = package.style == CheckerStyle::Kattis;
        args.checker_style.get_or_insert(if is_kattis { Style::Kattis } else { Style::Testlib });
    }

    let has_judge = args.checker.is_some() || args.interactor.is_some();
    if !has_judge && !args.exact && package.checker.is_none() {
        taken.push(match &package.groups[..] {
            [first, rest @ ..] if rest.iter().all(|group| group.rules == first.rules) => {
                first.rules.to_string()
            }
            _ => "each test's own comparison".to_owned(),
        });
    }
    if let (None, Workplace::Files { input, output }) =
        (&tests.args.running.io, &package.options.workplace)
    {
        taken.push(format!("the files {input} and {output}"));
        tests.args.running.io = Some(package.options.workplace.clone());
    }
    Ok(taken)
}

/// Describes the package's limits that no flag changes.
fn limits_taken(package: &Package, flags: &JudgingArgs) -> Vec<String> {
    let own = package.options.limits;
    let Limits { cpu, memory_mib, output_mib, .. } = flags.running.over(own);
    let limits = [
        (
            package.time_limit == TimeLimit::Stated(cpu),
            format!("{} s of CPU time", cpu.as_secs_f32()),
        ),
        (own.memory_mib == memory_mib, format!("{memory_mib} MiB of memory")),
        (
            package.limits_output && own.output_mib == output_mib,
            format!("{output_mib} MiB of output"),
        ),
    ];
    limits.into_iter().filter_map(|(is_taken, limit)| is_taken.then_some(limit)).collect()
}

/// Sets the limit from the submissions that must fit in it. It gives those that need no second run.
fn derive_time_limit(
    package: &Package,
    multiplier: f64,
    tests: &mut TestSet,
    runner: &Runner,
) -> Result<Vec<Scorecard>, Error> {
    let timed =
        package.submissions.iter().filter(|it| it.sets_time_limit && it.has_known_language());
    let entrants: Vec<_> = timed.map(Entrant::submitted).collect();
    let mut measuring = tests.clone();
    (measuring.options.limits.cpu, measuring.args.running.sanitize) = (MEASURING_LIMIT, false);
    let mut scorecards = Vec::new();
    measuring.judge(runner, &entrants, &mut scorecards)?;

    let Some(slowest) = scorecards.iter().filter_map(Scorecard::slowest_run).max() else {
        report::warn(format!(
            "the package states no time limit, and has no accepted submission to work it out from. \
             The limit is {} s; --time-limit sets another",
            tests.options.limits.cpu.as_secs_f32()
        ));
        return Ok(Vec::new());
    };
    tests.options.limits.cpu = package.time_limit.given(slowest);
    report::note(format!(
        "The time limit is {} s: the slowest run that must fit took {} ms, times {multiplier}, rounded up.",
        tests.options.limits.cpu.as_secs_f32(),
        slowest.as_millis(),
    ));
    let still_holds = slowest <= tests.options.limits.cpu && !tests.args.running.sanitize;
    scorecards.retain(|scorecard| still_holds && scorecard.passed());
    Ok(scorecards)
}
