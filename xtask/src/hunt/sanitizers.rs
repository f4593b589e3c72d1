//! Runs a C or C++ source that has passed on its small inputs again, under the sanitizers.
//!
//! A read out of bounds is often right by luck, until the judge's compiler lays memory out otherwise.

use std::time::Duration;

use engine::{Budget, Corpus, Error, Listed, Search, Shrinking, Stage, Stop};
use judge::{Program, Verdict};

use crate::errors::to_engine;
use crate::problem::{Finding, Problem, quoted};
use crate::report;

/// A sanitized run is slow, so there is one for this many ordinary runs, within `INPUTS_PER_STAGE`.
const ORDINARY_RUNS_PER_INPUT: u64 = 500;
const INPUTS_PER_STAGE: (u64, u64) = (30, 200);
const SEARCH_TIME: Duration = Duration::from_secs(3);
const SHRINKING: Budget = Budget { runs: 200, time: Some(Duration::from_secs(2)) };

/// Warns of the first finding in `program`, which has passed on this many `inputs`.
pub fn check(problem: &Problem, program: &Program, inputs: u64) -> Result<(), Error> {
    let status = || "checking with the sanitizers".to_owned();
    match report::with_progress(status, || first_finding(problem, program, inputs)) {
        Ok(finding) => finding.into_iter().for_each(report::warn),
        // The search itself has passed, and an extra check must not undo that.
        Err(Error::Setup(cause) | Error::Usage(cause) | Error::Refuted(cause)) => {
            report::warn(format!("cannot check with the sanitizers: {cause}"));
        }
        Err(Error::Interrupted) => return Err(Error::Interrupted),
    }
    Ok(())
}

fn first_finding(
    problem: &Problem,
    program: &Program,
    inputs: u64,
) -> Result<Option<String>, Error> {
    let Some(program) = program.with_sanitizers().map_err(to_engine)? else { return Ok(None) };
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
