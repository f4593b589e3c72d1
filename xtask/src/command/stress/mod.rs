//! `cairn stress`: sets up a search for each problem, and saves what it finds.

mod custom;
mod game;

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use judge::{Error, Runner};

use crate::cli::{StressArgs, Target};
use crate::exit::Exit;
use crate::game::{Problem, with_game};
use crate::report::stress::{Checked, Counterexample, Report, Saved, Searched};
use crate::report::{self, counted};
use crate::search::{Found, Inputs, Part, Progress, Search, Stage, Stop, Subject};
use crate::seed::Seed;
use crate::store;

pub fn run(args: &StressArgs, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.seed);
    let mut stress =
        Stress { args, runner, seed, report: Report::new(seed, args.replay.is_none()) };
    let error = stress.search_all().err();
    stress.report.print(error, args.json)
}

/// One run of the command.
struct Stress<'a> {
    args: &'a StressArgs,
    runner: &'a Runner,
    seed: Seed,
    report: Report,
}

/// One search, ready to run.
struct Setup<'a, I: Inputs, S> {
    problem: &'a str,
    inputs: &'a I,
    subject: &'a S,
    plan: Vec<Part<'a, I::Recipe>>,
    stop: Stop,
    /// Asked once the search is over.
    checked: &'a dyn Fn() -> Checked,
}

/// What only the problem can say about a failing input.
struct Description {
    text: Vec<u8>,
    explanation: Vec<String>,
    /// Where the input came from, or what would make it smaller.
    remark: Option<String>,
}

impl Stress<'_> {
    fn search_all(&mut self) -> Result<(), Error> {
        self.args.check()?;
        self.args.jobs.start_threads()?;
        let problems = match self.args.problem {
            Some(Target::Custom) => return self.search_custom(),
            Some(Target::Game(problem)) => vec![problem],
            None => vec![Problem::Pebble, Problem::Stones],
        };
        for &problem in &problems {
            with_game!(problem, |game| self.check_sizes(game))?;
        }
        for (index, &problem) in (0..).zip(&problems) {
            let stop = self.args.stop(index, problems.len() as u32);
            with_game!(problem, |game| self.search_game(game, stop))?;
            if self.report.counterexample.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn search<I: Inputs, S: Subject<I::Input>>(
        &mut self,
        Setup { problem, inputs, subject, plan, stop, checked }: Setup<I, S>,
        describe: impl FnOnce(&Found<I::Input>) -> Description,
    ) -> Result<(), Error> {
        let (progress, started) = (&Progress::default(), Instant::now());
        let search = Search {
            inputs,
            subject,
            runner: self.runner,
            progress,
            shrink_runs: self.args.shrink_runs(),
        };
        let status = || match progress.shrink_runs.load(Relaxed) {
            0 => format!("{problem}: {}", counted(progress.cases.load(Relaxed), "case")),
            runs => format!("{problem}: found a failure; shrinking it, {}", counted(runs, "run")),
        };
        let outcome = report::with_progress(status, || search.run(plan, stop));

        if let timeouts @ 1.. = progress.false_timeouts.load(Relaxed) {
            let timeouts = counted(timeouts, "timeout");
            report::warn(format!(
                "{timeouts} did not repeat when run alone: the machine is busy, or the program is near its limit"
            ));
        }
        if outcome.coverage.was_cut_short(Stage::Replayed) {
            report::warn(
                "the search stopped before it had replayed all its samples and saved inputs",
            );
        }
        self.report.searched.push(Searched {
            problem: problem.to_owned(),
            coverage: outcome.coverage,
            time: started.elapsed(),
            checked: checked(),
        });
        if let Some(found) = outcome.found {
            let Description { text, explanation, remark } = describe(&found);
            let Found { failure, shrunk, flaky, .. } = found;
            let saved = self.save(problem, &text, failure.expected.as_deref());
            self.report.counterexample = Some(Counterexample {
                problem: problem.to_owned(),
                saved,
                input: text,
                failure,
                shrunk,
                flaky,
                explanation,
                remark,
            });
        }
        outcome.error.map_or(Ok(()), Err)
    }

    fn save(&self, problem: &str, input: &[u8], answer: Option<&[u8]>) -> Option<Saved> {
        let folder = self.args.out.join(problem);
        let warn = |cause| {
            report::warn(format!("cannot save to {}: {cause}; try another --out", folder.display()))
        };
        let path = store::save(&folder, input, answer).map_err(warn).ok()?;
        Some(Saved { replay: self.args.replay_arguments(problem, &path), path })
    }

    /// The saved counterexamples that `load` can use. It warns of the others.
    fn load_saved<T>(
        &self,
        problem: &str,
        load: impl Fn(&Path) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let folder = self.args.out.join(problem);
        let files = store::saved_inputs(&folder).unwrap_or_else(|cause| {
            report::warn(format!("not replaying {}: {cause}", folder.display()));
            Vec::new()
        });
        let mut loaded = Vec::new();
        for file in files {
            match load(&file) {
                Ok(input) => loaded.push(input),
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(cause) => report::warn(format!("not replaying {cause}")),
            }
        }
        Ok(loaded)
    }
}
