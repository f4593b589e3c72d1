//! Tests one program, or the built-in solvers, and fills in the report of `cairn stress`.

use std::time::Instant;

use engine::{Budget, Case, Interest, Origin, Plan, Searched, Stop, Usefulness};
use judge::{Error, Program, Runner, Verdict};

use crate::cli::StressArgs;
use crate::errors::{bad_file, from_engine};
use crate::files::{case_in, read_text};
use crate::game::Method;
use crate::hunt::{Hunt, Keeper, SavedInputs, cautions, samples};
use crate::problem::{Evidence, Examiner, Finding, Problem, Scrutiny, about, with_replays};
use crate::report;
use crate::report::counterexample::{Counterexample, OtherFailure, Saved};
use crate::report::stress::Report;
use crate::report::summary::Summary;
use crate::settings::{Choice, Settings};
use crate::setup::Setup;

/// A failure, and what has saved it.
type Held<'a> = (Finding, Keeper<'a>);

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
        self.report.has_several_answers =
            matches!(choice, Choice::Own(own) if own.args.several_answers);
        let setup = Setup::for_search(self.runner, settings, choice);
        // The samples are checked while the solution is still being built.
        let prepare = || {
            let problem = setup.problem(choice, settings.seed)?;
            self.given_cases(choice, &problem).map(|given| (problem, given))
        };
        let (mut programs, (problem, given)) = setup.with_solutions(&settings.programs, prepare)?;
        let saved = &SavedInputs::under(&self.args.out, &problem);
        let (problem, label) = (&problem, String::new());
        match (programs.pop(), choice) {
            (Some(program), _) => {
                let program = program?;
                let scrutiny = self.scrutiny(&program);
                let executor = &Examiner::new(problem.contestant(program), scrutiny, Some(problem));
                let hunt = Hunt { problem, executor, saved, label };
                let (held, ended) = self.find(&hunt, Some(executor), given, stop);
                self.conclude(choice, &hunt, Some(executor), held, ended)
            }
            (None, Choice::Game(built_in, scope)) => {
                let is_thorough = scope.exhaustive.is_some() || self.args.file().is_some();
                let solvers = built_in.solvers(is_thorough, self.runner.clone());
                let hunt = Hunt { problem, executor: &*solvers, saved, label };
                let (held, ended) = self.find(&hunt, None, given, stop);
                if let Some(summary) = self.report.searched.last_mut() {
                    summary.answered = solvers.answered();
                }
                self.conclude(choice, &hunt, None, held, ended)
            }
            (None, Choice::Own(_)) => Ok(()),
        }
    }

    fn scrutiny(&self, program: &Program) -> Scrutiny {
        match (self.args.no_sanitize, program.is_sanitized()) {
            (true, _) => Scrutiny::Off,
            (_, true) => Scrutiny::Strict,
            _ => Scrutiny::Usual,
        }
    }

    /// The one file to run, or else the statement's samples.
    fn given_cases(&self, choice: &Choice, problem: &Problem) -> Result<Vec<Case>, Error> {
        let samples = match choice {
            Choice::Own(own) => samples::find(problem, own, self.args.samples.as_deref())?,
            Choice::Game(..) => Vec::new(),
        };
        let Some(file) = self.args.file() else { return samples::load(problem, &samples) };
        let text = read_text(&problem.judging.comparison, file)?;
        if let Some(sample) = samples::with_text(problem, &samples, &text)? {
            return Ok(vec![sample]);
        }
        let case = case_in(problem, file, text, Origin::File)?;
        problem.inputs.objection(&case).inspect(|it| report::warn(bad_file(file, it)));
        Ok(vec![case.without_hurry()])
    }

    /// The cases to start from, the strategies, and when to stop.
    fn plan<'a>(
        &self,
        hunt: &Hunt<'a>,
        program: Option<&Program>,
        mut given: Vec<Case>,
        stop: Stop,
    ) -> Result<(Vec<Case>, Plan<'a, Evidence>, Stop), Error> {
        if self.args.file().is_some() {
            return Ok((given, with_replays(Vec::new), Stop::At { cases: None, time: None }));
        }
        if self.args.search.exhaustive.is_none() {
            let mut saved = hunt.saved.first_cases()?;
            saved.retain(|case| given.iter().all(|sample| sample.text != case.text));
            given.extend(saved);
        }
        Ok((given, hunt.problem.plan(program), stop))
    }

    /// The failures that the search found, the most useful last, and how it ended.
    fn find<'a>(
        &mut self,
        hunt: &Hunt<'a>,
        examiner: Option<&Examiner>,
        given: Vec<Case>,
        stop: Stop,
    ) -> (Vec<Held<'a>>, Result<(), Error>) {
        let program = examiner.map(|examiner| &examiner.plain.program);
        let (cases, plan, stop) = match self.plan(hunt, program, given, stop) {
            Ok(planned) => planned,
            Err(error) => return (Vec::new(), Err(error)),
        };
        let (mut held, started) = (Vec::new(), Instant::now());
        let interest = |found: &Finding| {
            let verdict = found.failure.evidence.fault.verdict;
            let is_best =
                found.failure.usefulness() == Usefulness::Wrong || verdict == Verdict::RuntimeError;
            if is_best || self.args.file().is_some() {
                return Ok(Interest::Final);
            }
            // It is on disk from now on, whatever becomes of the search.
            let keeper = hunt.keeper();
            keeper.keep(found);
            let size = report::size(found.case.size);
            report::note(format!(
                "found a failure ({verdict}, {size}); looking for a wrong answer too"
            ));
            held.push((found.clone(), keeper));
            Ok(Interest::UnlessBetter)
        };
        let search = || hunt.find(cases, plan, stop, interest);
        let Searched { tally, corpus, found } = match examiner {
            Some(examiner) => examiner.building_during(search),
            None => search(),
        };
        let ended = found.map(|found| held.extend(found.map(|found| (found, hunt.keeper()))));

        let is_pass = held.is_empty() && ended.is_ok();
        cautions::about_search(&tally, stop, is_pass);
        if is_pass {
            cautions::about_reach(hunt.problem, &tally, &corpus);
        }
        let mut summary = Summary::new(hunt.problem, tally, &corpus, started.elapsed());
        summary.unreached_lines = examiner.and_then(|examiner| examiner.unreached_lines(&corpus));
        self.report.searched.push(summary);
        (held, ended.map_err(from_engine))
    }

    /// Reports the most useful failure, or else makes sure that the pass means something.
    fn conclude(
        &mut self,
        choice: &Choice,
        hunt: &Hunt,
        examiner: Option<&Examiner>,
        mut held: Vec<Held>,
        ended: Result<(), Error>,
    ) -> Result<(), Error> {
        let Some(best) = held.pop() else {
            ended?;
            let Some((examiner, summary)) = examiner.zip(self.report.searched.last()) else {
                return Ok(());
            };
            examiner.warnings().into_iter().for_each(report::warn);
            return cautions::about_pass(hunt.problem, &examiner.plain, &summary.tally);
        };
        let other = |(found, keeper): Held| OtherFailure {
            path: keeper.finish(&found),
            fault: found.failure.evidence.fault,
        };
        let others = held.into_iter().rev().map(other).collect();
        // A helper's later trouble takes nothing away from a failure that stands.
        if let Err(error @ (Error::Setup(_) | Error::Usage(_))) = &ended {
            report::warn(format!("the search for a wrong answer ended early: {error}"));
        }
        self.shrink(choice, hunt, examiner, best, others)
    }

    /// Puts the best failure in the report, even if shrinking is cut short.
    fn shrink(
        &mut self,
        choice: &Choice,
        hunt: &Hunt,
        examiner: Option<&Examiner>,
        (mut found, keeper): Held,
        others: Vec<OtherFailure>,
    ) -> Result<(), Error> {
        let (settings, problem) = (self.settings, hunt.problem);
        let runs = if self.args.replay.is_some() { 0 } else { settings.budget.runs };
        let (path, shrunk) = hunt.shrink(&mut found, keeper, Budget { runs, ..settings.budget });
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
                if examiner.is_some() || evidence.solver != Method::Fast.to_string() =>
            {
                built_in.explain(&found.case)
            }
            _ => Vec::new(),
        };
        let mut hints = examiner.map_or(Vec::new(), |it| it.plain.hints(&found.failure));
        if self.args.search.json {
            hints.iter().for_each(report::warn);
        }
        let has_answer =
            problem.helpers.reference().is_some() || found.case.answer.given().is_some();
        let is_compared =
            has_answer && matches!(choice, Choice::Own(_)) && !problem.judging.needs_no_answer();
        if is_compared && hints.is_empty() && evidence.fault.verdict == Verdict::WrongAnswer {
            hints.push("If an input can have several right answers, add a --checker.".to_owned());
        }
        let unchecked = problem.unchecked(&found.case);
        let folder = path.as_deref().and_then(|path| path.parent()?.file_name());
        let problem = folder.map_or(problem.name.clone(), |name| name.display().to_string());
        let saved = path.map(|path| Saved {
            replay: settings.arguments_for(choice, "replay", &path),
            shrink: settings.arguments_for(choice, "shrink", &path),
            path,
        });
        self.report.counterexample =
            Some(Counterexample { problem, found, unchecked, explanation, hints, others, saved });
        shrunk.map_err(from_engine)
    }
}
