//! Runs a C or C++ source that has passed on its small inputs again, under the sanitizers.
//!
//! A read out of bounds is often right by luck, until the judge's compiler lays memory out otherwise.

use std::ffi::OsStr;
use std::sync::mpsc::{self, Sender};
use std::thread::Scope;
use std::time::Duration;

use engine::{Budget, Corpus, Listed, Search, Shrinking, Stage, Stop};
use judge::{Error, Options, Program, Runner, Verdict};

use crate::errors::from_engine;
use crate::problem::{Finding, Problem, quoted};
use crate::report;
use crate::threads::{Pending, spawn};

/// Most failures show sooner than this, and then the build is not needed at all.
const HEAD_START: Duration = Duration::from_secs(1);
/// A sanitized run is slow, so there is one for this many ordinary runs, within `INPUTS_PER_STAGE`.
const ORDINARY_RUNS_PER_INPUT: u64 = 500;
const INPUTS_PER_STAGE: (u64, u64) = (30, 200);
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SHRINKING: Budget = Budget { runs: 200, time: Some(Duration::from_secs(2)) };

/// A build that goes on beside the search. Dropping it stops the compiler.
pub struct SanitizedBuild<'scope> {
    /// It has a runner of its own, so that it can be stopped alone.
    runner: Runner,
    start_now: Sender<()>,
    program: Option<Pending<'scope, Result<Option<Program>, Error>>>,
}

impl<'scope> SanitizedBuild<'scope> {
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        argument: &'scope OsStr,
        mut options: Options,
    ) -> Result<Self, Error> {
        let (runner, (start_now, told_to_start)) = (Runner::default(), mpsc::channel());
        let its_runner = runner.clone();
        options.sanitize = true;
        let saved_at = move || std::fs::metadata(argument).and_then(|file| file.modified()).ok();
        let first_saved_at = saved_at();
        let program = spawn(scope, move || {
            let _ = told_to_start.recv_timeout(HEAD_START);
            let program = Program::build(&its_runner, argument, &options);
            // A source that was edited meanwhile is no longer the program that is being tested.
            (saved_at() == first_saved_at).then_some(program).transpose()
        })?;
        Ok(Self { runner, start_now, program: Some(program) })
    }

    /// Warns of the first finding. The search that passed ran this many `inputs`.
    pub fn check(mut self, problem: &Problem, runner: &Runner, inputs: u64) -> Result<(), Error> {
        let status = || "checking with the sanitizers".to_owned();
        let finding = report::with_progress(status, || match self.wait(runner)? {
            Some(program) => first_finding(problem, program, inputs).map_err(from_engine),
            None => Ok(None),
        });
        match finding {
            Ok(finding) => finding.into_iter().for_each(report::warn),
            Err(Error::Interrupted) => return Err(Error::Interrupted),
            // The search itself has passed, and an extra check must not undo that.
            Err(cause) => report::warn(format!("cannot check with the sanitizers: {cause}")),
        }
        Ok(())
    }

    /// `None` if the source is in another language.
    fn wait(&mut self, runner: &Runner) -> Result<Option<Program>, Error> {
        let _ = self.start_now.send(());
        while self.program.as_ref().is_some_and(|build| !build.is_finished()) {
            if runner.is_interrupted() {
                return Err(Error::Interrupted);
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(self
            .program
            .take()
            .map(Pending::wait)
            .transpose()?
            .flatten()
            .filter(Program::is_sanitized))
    }
}

impl Drop for SanitizedBuild<'_> {
    fn drop(&mut self) {
        self.runner.interrupt();
    }
}

fn first_finding(
    problem: &Problem,
    program: Program,
    inputs: u64,
) -> Result<Option<String>, engine::Error> {
    let each = (inputs / ORDINARY_RUNS_PER_INPUT).clamp(INPUTS_PER_STAGE.0, INPUTS_PER_STAGE.1);
    let mut plan = Vec::new();
    for mut strategy in problem.plan().into_iter().filter(|it| it.stage() != Stage::Bounds) {
        let proposals =
            strategy.propose(&Corpus::new(problem.inputs.samples()))?.into_iter().flatten();
        plan.push(Listed::boxed(strategy.stage(), proposals.take(each.min(inputs) as usize)));
    }
    let executor = &problem.contestant(program);
    // A bare signal or exit code has no colon. It may be the sanitizer failing to start.
    let names_a_cause = |found: &Finding| {
        let fault = &found.failure.evidence.fault;
        Ok(fault.verdict == Verdict::RuntimeError && fault.detail.contains(": "))
    };
    let stop = Stop::At { cases: None, time: Some(SEARCH_TIME) };
    let (_, found) = Search::new(executor, Corpus::default()).find(plan, stop, names_a_cause);
    let Some(mut found) = found? else { return Ok(None) };
    Shrinking { executor, budget: SHRINKING, others: Vec::new(), keep: &|_| {} }
        .shrink(&mut found)?;
    let (evidence, input) = (&found.failure.evidence, quoted(&found.case.text));
    Ok(Some(format!(
        "`{}` may be right only by luck. The sanitizers report\n  {}\n\
         on the input\n{input}\nAdd --sanitize to treat this as a failure.",
        evidence.solver, evidence.fault.detail
    )))
}
