//! Tests one program, or the built-in solvers, and fills in the report of `cairn stress`.

use engine::{Budget, Case, Executor, Origin, Plan, Replay, Stage, Stop};
use judge::{Error, Runner, Verdict};

use crate::cli::StressArgs;
use crate::errors::{bad_file, from_engine};
use crate::files::read_case;
use crate::game::Method;
use crate::hunt::{Hunt, SavedInputs, cautions, sanitizers};
use crate::problem::{Contestant, Evidence, Finding, Oracle, Problem, about};
use crate::report;
use crate::report::counterexample::{Counterexample, Saved};
use crate::report::stress::{Report, Searched};
use crate::settings::{Choice, Settings};
use crate::setup::Setup;

pub struct Stress<'a> {
    pub args: &'a StressArgs,
    pub settings: &'a Settings,
    pub runner: &'a Runner,
    pub report: &'a mut Report,
}

impl Stress<'_> {
    pub fn search_all(&mut self) -> Result<(), Error> {
        let Settings { problems, stop, .. } = self.settings;
        for (index, choice) in (0..).zip(problems) {
            if self.report.counterexample.is_none() {
                self.search_problem(choice, stop.share(index, problems.len() as u32))?;
            }
        }
        Ok(())
    }

    fn search_problem(&mut self, choice: &Choice, stop: Stop) -> Result<(), Error> {
        let settings = self.settings;
        let setup = Setup::for_search(self.runner, settings, choice);
        let (mut programs, problem) =
            setup.with_solutions(&settings.programs, || setup.problem(choice, settings.seed))?;
        let saved = &SavedInputs::under(&self.args.out, &problem);
        let hunt = |executor| Hunt { problem: &problem, executor, saved, label: String::new() };
        match (programs.pop(), choice) {
            (Some(program), _) => {
                let contestant = problem.contestant(program?);
                let hunt = hunt(&contestant);
                match self.find(&hunt, stop)? {
                    Some(found) => self.shrink(choice, &hunt, Some(&contestant), found),
                    None => self.question_pass(&problem, &contestant),
                }
            }
            (None, Choice::Game(built_in, scope)) => {
                let is_thorough = scope.exhaustive.is_some() || self.args.file().is_some();
                let solvers = built_in.solvers(is_thorough, self.runner.clone());
                let hunt = hunt(&*solvers as &dyn Executor<Evidence>);
                let found = self.find(&hunt, stop);
                if let Some(searched) = self.report.searched.last_mut() {
                    searched.answered = solvers.answered();
                }
                found?.map_or(Ok(()), |found| self.shrink(choice, &hunt, None, found))
            }
            (None, Choice::Own(_)) => Ok(()),
        }
    }

    fn question_pass(&self, problem: &Problem, contestant: &Contestant) -> Result<(), Error> {
        let Some(Searched { tally, .. }) = self.report.searched.last() else { return Ok(()) };
        cautions::about_pass(problem, contestant, tally)?;
        if self.args.file().is_some() {
            return Ok(());
        }
        sanitizers::check(problem, &contestant.program, tally.inputs).map_err(from_engine)
    }

    /// The cases to start from, and the strategies.
    fn plan<'a>(&self, hunt: &Hunt<'a>) -> Result<(Vec<Case>, Plan<'a, Evidence>), Error> {
        let problem: &Problem = hunt.problem;
        let Some(file) = self.args.file() else {
            let is_exhaustive = self.args.search.exhaustive.is_some();
            let cases = if is_exhaustive { Vec::new() } else { hunt.saved.first_cases()? };
            return Ok((cases, problem.plan()));
        };
        let case = read_case(problem, file, Origin::File)?;
        problem.inputs.objection(&case).inspect(|it| report::warn(bad_file(file, it)));
        let case = Case { answer: case.answer.without_hurry(), ..case };
        Ok((vec![case], vec![Box::new(Replay::default())]))
    }

    fn find(&mut self, hunt: &Hunt, stop: Stop) -> Result<Option<Finding>, Error> {
        let (cases, plan) = self.plan(hunt)?;
        let stop = self.args.file().map_or(stop, |_| Stop::At { cases: None, time: None });
        let (mut searched, found) = hunt.find(cases, plan, stop, |_| Ok(true));
        // Only a spec's own search sets out to reach the bounds, and may fail to.
        let is_spec = !matches!(hunt.problem.helpers.oracle, Oracle::BuiltIn(_))
            && searched.tally.cases_in(Stage::Bounds) > 0;
        searched.unreached.retain(|_| is_spec);
        cautions::about_search(&searched.tally, stop, matches!(found, Ok(None)));
        self.report.searched.push(searched);
        found
    }

    /// Puts the best failure in the report, even if shrinking is cut short.
    fn shrink(
        &mut self,
        choice: &Choice,
        hunt: &Hunt,
        contestant: Option<&Contestant>,
        mut found: Finding,
    ) -> Result<(), Error> {
        let (settings, problem) = (self.settings, hunt.problem);
        let runs = if self.args.replay.is_some() { 0 } else { settings.budget.runs };
        let (path, shrunk) = hunt.shrink(&mut found, Budget { runs, ..settings.budget });
        problem.warnings().into_iter().for_each(report::warn);
        if let Err(engine::Error::Refuted(cause)) = shrunk {
            let saved = path.map(|path| format!("\nThe input is saved as {}.", path.display()));
            let error = Error::Setup(cause + &saved.unwrap_or_default());
            return Err(about(&found.case, "could not be judged", error));
        }
        let evidence = &found.failure.evidence;
        let explanation = match choice {
            // Explanations come from `fast`, so they are worthless when it is the one at fault.
            Choice::Game(built_in, _)
                if contestant.is_some() || evidence.solver != Method::Fast.to_string() =>
            {
                built_in.explain(&found.case)
            }
            _ => Vec::new(),
        };
        let mut hints = contestant.map_or(Vec::new(), |it| it.hints(&found.failure));
        if self.args.search.json {
            hints.iter().for_each(report::warn);
        }
        let is_compared =
            problem.helpers.reference().is_some() && !problem.judging.needs_no_answer();
        if is_compared && hints.is_empty() && evidence.fault.verdict == Verdict::WrongAnswer {
            hints.push("If an input can have several right answers, add a --checker.".to_owned());
        }
        let folder = path.as_deref().and_then(|path| path.parent()?.file_name());
        let problem = folder.map_or(problem.name.clone(), |name| name.display().to_string());
        let saved = path.map(|path| Saved {
            replay: settings.arguments_for(choice, "replay", &path),
            shrink: settings.arguments_for(choice, "shrink", &path),
            path,
        });
        self.report.counterexample =
            Some(Counterexample { problem, found, explanation, hints, saved });
        shrunk.map_err(from_engine)
    }
}
