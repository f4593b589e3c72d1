//! `cairn stress`: finds a failure, saves it, and shrinks it.

mod doubts;
mod keeper;
mod sanitizers;

use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use judge::{Error, Runner};

use super::{bad_file, read_input, saved_inputs};
use crate::cli::{Flags, StressArgs};
use crate::exit::Exit;
use crate::game::Method;
use crate::problem::{Contestant, Origin, Part, Problem, Stage, Subject};
use crate::report::counterexample::{Counterexample, Saved};
use crate::report::stress::{Report, Searched};
use crate::report::{self, counted};
use crate::search::{Budget, Found, Search, Stop};
use crate::seed::Seed;
use crate::settings::{Choice, Settings};
use crate::setup::Setup;
use keeper::Keeper;
use sanitizers::SanitizedBuild;

pub fn run(args: &StressArgs, flags: Flags, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.search.seed);
    let mut report = Report::new(seed, args.replay.is_none() && args.shrink.is_none());
    let words: Vec<OsString> = args.problem.iter().chain(&args.program).cloned().collect();
    let searched = Settings::resolve(&words, &args.search, seed, flags).and_then(|settings| {
        Stress { args, settings: &settings, runner, report: &mut report }.search_all()
    });
    report.print(searched.err(), args.search.json)
}

/// One run of the command.
struct Stress<'a> {
    args: &'a StressArgs,
    settings: &'a Settings,
    runner: &'a Runner,
    report: &'a mut Report,
}

impl Stress<'_> {
    fn search_all(&mut self) -> Result<(), Error> {
        let settings = self.settings;
        if let [first, _, ..] = &settings.programs[..] {
            return Err(Error::Usage(format!(
                "`{}` is not a problem; give one PROGRAM, and name a brute force with --ref",
                first.display()
            )));
        }
        self.args.search.jobs.start_threads(settings.is_warm)?;
        if self.args.replay.is_some() && settings.has_shrink_flags() {
            report::warn("--replay does not shrink; use --shrink FILE for that");
        }
        for (index, choice) in (0..).zip(&settings.problems) {
            self.search_problem(
                choice,
                settings.stop.share(index, settings.problems.len() as u32),
            )?;
            if self.report.counterexample.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn search_problem(&mut self, choice: &Choice, stop: Stop) -> Result<(), Error> {
        let settings = self.settings;
        let setup = Setup::for_search(self.runner, settings, choice);
        let (mut programs, problem) =
            setup.with_solutions(&settings.programs, || setup.problem(choice, settings.seed))?;

        match (programs.pop(), choice) {
            (Some(program), _) => {
                let contestant = problem.contestant(program?);
                self.search_program(choice, &problem, &contestant, &setup, stop)
            }
            (None, Choice::Game(built_in, scope)) => {
                let solvers = built_in.solvers(scope.exhaustive.is_some() || self.file().is_some());
                let found = self.find(&problem, &*solvers, stop);
                if let Some(last) = self.report.searched.last_mut() {
                    last.answered = solvers.answered();
                }
                found?.map_or(Ok(()), |found| self.shrink(choice, &problem, &*solvers, found))
            }
            (None, Choice::Own(_)) => Ok(()),
        }
    }

    fn search_program(
        &mut self,
        choice: &Choice,
        problem: &Problem,
        contestant: &Contestant,
        setup: &Setup,
        stop: Stop,
    ) -> Result<(), Error> {
        let (argument, runner) = (&self.settings.programs[0], self.runner);
        let wants_sanitizers = !setup.options.sanitize && self.file().is_none();
        std::thread::scope(|scope| {
            let start = || SanitizedBuild::start(scope, argument, setup.options.clone());
            let sanitized = wants_sanitizers.then(start).transpose()?;
            if let Some(found) = self.find(problem, contestant, stop)? {
                drop(sanitized);
                return self.shrink(choice, problem, contestant, found);
            }
            let Some(Searched { coverage, .. }) = self.report.searched.last() else {
                return Ok(());
            };
            problem.warnings().into_iter().chain(contestant.warnings()).for_each(report::warn);
            doubts::about_emptiness(contestant, coverage)?;
            sanitized.map_or(Ok(()), |build| build.check(problem, runner, coverage.inputs))
        })
    }

    /// The one input to run, if the user named one.
    fn file(&self) -> Option<&std::path::Path> {
        self.args.replay.as_deref().or(self.args.shrink.as_deref())
    }

    fn plan<'a>(&self, problem: &'a Problem) -> Result<Vec<Part<'a>>, Error> {
        let Some(file) = self.file() else {
            let is_exhaustive = self.args.search.exhaustive.is_some();
            let folder = self.args.out.join(&problem.name);
            let saved = if is_exhaustive { Vec::new() } else { saved_inputs(problem, &folder)? };
            return Ok(problem.plan(saved));
        };
        let mut input = read_input(problem, file, Origin::File)?;
        input.need = input.need.without_hurry();
        if let Some(objection) = problem.format.objection(&input) {
            report::warn(bad_file(file, objection));
        }
        Ok(vec![Part::new(Stage::Replayed, std::iter::once(problem.format.recipe(input)))])
    }

    fn find(
        &mut self,
        problem: &Problem,
        subject: &dyn Subject,
        stop: Stop,
    ) -> Result<Option<Found>, Error> {
        let (plan, cases, started) = (self.plan(problem)?, &AtomicU64::new(0), Instant::now());
        let stop = if self.file().is_some() { Stop::At { cases: None, time: None } } else { stop };
        let search = Search { problem, subject, runner: self.runner, cases };
        let status = || format!("{}: {}", problem.name, counted(cases.load(Relaxed), "case"));
        let finding = report::with_progress(status, || search.find(plan, stop));

        let is_pass = matches!(finding.found, Ok(None));
        doubts::about_coverage(&finding.coverage, stop, is_pass);
        self.report.searched.push(Searched {
            problem: problem.name.clone(),
            coverage: finding.coverage,
            time: started.elapsed(),
            answered: Vec::new(),
        });
        finding.found
    }

    /// Puts the best failure in the report, even if shrinking is cut short.
    fn shrink(
        &mut self,
        choice: &Choice,
        problem: &Problem,
        subject: &dyn Subject,
        mut found: Found,
    ) -> Result<(), Error> {
        let settings = self.settings;
        let search = Search { problem, subject, runner: self.runner, cases: &AtomicU64::new(0) };
        let budget = match self.args.replay {
            Some(_) => Budget { runs: 0, ..settings.budget },
            None => settings.budget,
        };
        let keeper = Keeper::new(self.args.out.join(&problem.name));
        keeper.keep(&found);
        if budget.runs > 0 {
            keeper.announce(&found);
        }
        let shrink = || search.shrink(&mut found, budget, &|found| keeper.keep(found));
        let shrunk = report::with_reported_progress(|| keeper.status(), shrink);
        found.setback.iter().chain(&problem.warnings()).for_each(report::warn);

        let explanation = match choice {
            // Explanations come from `fast`, so they are worthless when it is the one at fault.
            Choice::Game(built_in, scope)
                if scope.is_for_program || found.failure.solver != Method::Fast.to_string() =>
            {
                built_in.explain(&found.test.input.text)
            }
            _ => Vec::new(),
        };
        let mut hints = subject.hints(&found.failure);
        hints.extend(doubts::about_reference(problem, &found.failure));
        if self.args.search.json {
            hints.iter().for_each(report::warn);
        }
        let saved = keeper.into_path().map(|path| Saved {
            replay: settings.arguments_for(choice, "replay", &path),
            shrink: settings.arguments_for(choice, "shrink", &path),
            path,
        });
        self.report.counterexample = Some(Counterexample {
            problem: problem.name.clone(),
            found,
            explanation,
            hints,
            saved,
        });
        shrunk
    }
}
