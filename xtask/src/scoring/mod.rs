//! Runs every program on every test.

mod chosen;
mod mutated;
mod package;
mod seal;

use std::ffi::{OsStr, OsString};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use engine::{Case, Mode, confirm};
use judge::text::printable;
use judge::{
    BuildHints, Comparison, Error, Options, Program, Rules, Runner, Submission, Subtask, TestFiles,
    TestGroup,
};

use crate::cli::JudgingArgs;
use crate::errors::from_engine;
use crate::files::read_text;
use crate::problem::{Contestant, Examiner, Helpers, Judging, Scrutiny, with_answer};
use crate::report::{
    self,
    judge::{Row, Scorecard},
};
use crate::setup::Setup;
pub use chosen::Chosen;
use seal::Seal;

/// The tests of a folder or a package, and how they are judged.
#[derive(Clone)]
pub struct TestSet {
    pub groups: Vec<TestGroup>,
    pub subtasks: Vec<Subtask>,
    /// The flags, with whatever a package adds to them.
    pub args: JudgingArgs,
    /// What holds where no flag says otherwise.
    pub options: Options,
    /// Whether a program that is too slow runs on, to find out how long it needs.
    pub times_overruns: bool,
}

/// A program to judge.
pub struct Entrant {
    name: String,
    argument: OsString,
    /// `None` unless it is one of a package's own.
    hints: Option<BuildHints>,
}

impl Entrant {
    pub fn named(argument: &OsStr) -> Self {
        Self {
            name: printable(argument.as_encoded_bytes()),
            argument: argument.to_owned(),
            hints: None,
        }
    }

    pub fn submitted(submission: &Submission) -> Self {
        let Submission { name, source, hints, .. } = submission.clone();
        Self { name, argument: source.into(), hints: Some(hints) }
    }
}

impl TestSet {
    fn new(
        groups: Vec<TestGroup>,
        subtasks: Vec<Subtask>,
        args: &JudgingArgs,
        options: Options,
    ) -> Self {
        Self { groups, subtasks, args: args.clone(), options, times_overruns: false }
    }

    /// Adds to `scorecards` as the results come. It gives back each entrant that cannot be run at
    /// all, by name and with the cause.
    pub fn judge(
        &self,
        runner: &Runner,
        entrants: &[Entrant],
        scorecards: &mut Vec<Scorecard>,
    ) -> Result<Vec<(String, String)>, Error> {
        let setup = self.setup(runner)?;
        let usual = &self.options.hints;
        let programs =
            entrants.iter().map(|it| (&*it.argument, it.hints.as_ref().unwrap_or(usual)));
        let (built, judging) =
            setup.with_hinted_solutions(&Vec::from_iter(programs), || setup.judging())?;

        let (first, count) = (scorecards.len(), self.tests().count());
        let (mut programs, mut unusable) = (Vec::new(), Vec::new());
        for (Entrant { name, .. }, built) in entrants.iter().zip(built) {
            let mut scorecard = Scorecard::new(name.clone(), count);
            match built {
                Ok(program) => programs.push((scorecards.len() - first, program)),
                Err(Error::Compile(message)) => scorecard.compile_error = Some(message),
                Err(Error::Setup(cause)) => {
                    unusable.push((name.clone(), cause));
                    continue;
                }
                Err(error) => return Err(error),
            }
            scorecards.push(scorecard);
        }
        let seal = Seal::on(self.tests());
        let outcome = self.run(&programs, &judging, &mut scorecards[first..]);
        // After either of these, no verdict can be trusted.
        let trust = seal.require_unbroken().and(judging.comparison.require_discerning());
        trust.inspect_err(|_| scorecards.truncate(first)).and(outcome).map(|()| unusable)
    }

    /// It fails if a test lacks an answer that it needs.
    fn setup<'a>(&'a self, runner: &'a Runner) -> Result<Setup<'a>, Error> {
        let comparison = &self.args.comparison;
        if comparison.checker.is_none() && comparison.interactor.is_none() {
            self.tests().try_for_each(|test| test.require_answer().map(drop))?;
        }
        Ok(Setup::over(runner, &self.args, self.options.clone()))
    }

    fn tests(&self) -> impl Iterator<Item = &TestFiles> {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    /// Each program comes with its place in `scorecards`.
    fn run(
        &self,
        programs: &[(usize, Program)],
        judging: &Judging,
        scorecards: &mut [Scorecard],
    ) -> Result<(), Error> {
        let judgings: Vec<_> = self.groups.iter().map(|group| adapt(judging, group)).collect();
        let (mut contestants, nobody) = (Vec::new(), Helpers::default());
        for (place, program) in programs {
            for (group, judging) in self.groups.iter().zip(&judgings) {
                let contestant =
                    Contestant::new(program.with_flags(&group.arguments), judging, &nobody);
                let scrutiny =
                    if program.is_sanitized() { Scrutiny::Strict } else { Scrutiny::Off };
                let contestant = Examiner::new(contestant, scrutiny, None);
                contestants.push((*place, contestant, judging, &group.tests));
            }
        }
        let runs = contestants.iter().flat_map(|(place, contestant, judging, tests)| {
            tests.iter().map(move |files| (*place, contestant, *judging, files))
        });
        let (runs, started): (Vec<_>, _) = (runs.collect(), AtomicUsize::new(0));

        let progress =
            || format!("run {} of {}", started.load(Relaxed).min(runs.len()), runs.len());
        let run = |&(_, contestant, judging, files): &_| {
            started.fetch_add(1, Relaxed);
            row(contestant, judging, files)
        };
        report::with_progress(progress, || {
            let rows = confirm::as_judged(&runs, &run, Row::timed_out);
            for ((place, .., files), row) in runs.iter().zip(rows) {
                let scorecard = &mut scorecards[*place];
                let who = if programs.len() > 1 {
                    format!("for {} ", scorecard.name)
                } else {
                    String::new()
                };
                let place = format!("{who}on test {}, ", files.name);
                scorecard.add(row.map_err(|error| error.after(place))?);
            }
            Ok(())
        })?;

        let time_overruns = || {
            for &(place, examiner, judging, files) in &runs {
                if scorecards[place].awaits_overtime(&files.name) {
                    let (seen, _) =
                        examiner.plain.observe(&case(judging, files)?, Mode::Overtime)?;
                    scorecards[place].add_overtime(&seen);
                }
            }
            Ok(())
        };
        if self.times_overruns {
            report::with_progress(|| "timing the slow programs".to_owned(), time_overruns)?;
        }

        for (place, program) in programs {
            let is_silent =
                contestants.iter().all(|(at, it, ..)| at != place || it.plain.is_silent());
            if is_silent && scorecards[*place].passed() {
                report::warn(format!("`{}` passed without printing anything", program.name()));
            }
        }
        Ok(())
    }
}

/// Runs one test. Only its row is kept, since a test may be large.
fn row(examiner: &Examiner, judging: &Judging, files: &TestFiles) -> Result<Row, Error> {
    let case = case(judging, files)?;
    let (mut seen, run) = examiner.plain.observe(&case, Mode::Cold)?;
    let hints = seen.failure().map_or(Vec::new(), |failure| examiner.plain.hints(failure));
    if seen.failure().is_none() && examiner.plain.program.is_sanitized() {
        seen.outcome = examiner.unset_read(&case).map_err(from_engine)?.unwrap_or(seen.outcome);
    }
    let stderr = run.map_or(Vec::new(), |run| run.stderr);
    Ok(Row::new(files.name.clone(), seen, hints).with_stderr(stderr))
}

fn case(judging: &Judging, files: &TestFiles) -> Result<Case, Error> {
    let read = |file| {
        read_text(&judging.comparison, file).map_err(|it| Error::Setup(format!("cannot read {it}")))
    };
    let answer = files.answer.as_deref().map(read).transpose()?;
    Ok(with_answer(Case::new(read(&files.input)?, 0, None), answer))
}

/// `judging`, with the flags or the comparison that a package sets for one group of tests.
fn adapt(judging: &Judging, group: &TestGroup) -> Judging {
    let flags = &group.checker_flags;
    let comparison = match &judging.comparison {
        Comparison::Checker(checker) => checker.with_flags(flags).into(),
        Comparison::Rules(Rules { ignore_case, tolerance, .. }) => {
            let mut rules = group.rules;
            rules.ignore_case |= ignore_case;
            rules.tolerance = *tolerance;
            Comparison::Rules(rules)
        }
        other => other.clone(),
    };
    Judging { comparison, interactor: judging.interactor.as_ref().map(|it| it.with_flags(flags)) }
}
