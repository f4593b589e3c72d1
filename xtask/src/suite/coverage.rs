//! Adds the tests that no known program asks for: those at the bounds, large ones that differ, and
//! one against each constant output.

use engine::{Case, Cost, Feature, Interest, Lessons, Mode, Outcome, Proposal, Stage, confirm};
use judge::{Error, Fault, Verdict};
use rayon::prelude::*;

use super::{Part, Suite};
use crate::errors::{from_engine, to_engine};
use crate::problem::{Evidence, Observation, Problem};
use crate::report;

/// The lower bounds are looked for among this many of the tiny inputs.
const TINY_CANDIDATES: usize = 200;
/// A problem whose inputs are all smaller than this has no large tests.
const LEAST_LARGE: u64 = 10;

impl Part<'_> {
    /// The suite ends up with at least `least` tests.
    pub(super) fn cover(&self, suite: &mut Suite, least: usize) -> Result<(), Error> {
        let problem = self.problem;
        let glance = |case: &Case| {
            let case = case.clone().without_hurry();
            Ok(problem.helpers.answer(&case, Mode::Cold).map_err(to_engine)?.0.text().cloned())
        };
        let reach_bounds = || {
            let in_order = candidates(problem)?;
            let mut by_size = in_order.clone();
            by_size.sort_by_key(|case| case.size);
            suite.reach_bounds(&by_size, least)?;
            // An input is large from half the size of the largest test.
            let largest = suite.tests.iter().map(|test| test.case.size).max();
            let large = largest.filter(|&size| size >= LEAST_LARGE).map(|size| size / 2);
            // A folder that has large tests gains only those that something asks for.
            let large = large.filter(|&size| suite.tests_from(size).all(|test| test.is_new()));
            large.map_or(Ok(()), |size| suite.vary(&in_order, size, glance)).map(|()| large)
        };
        let status = || format!("reaching the bounds{}", self.in_group());
        let large = report::with_progress(status, reach_bounds).map_err(from_engine)?;

        if problem.judging.interactor.is_none() {
            let is_varied = large.map_or(Ok(false), |size| self.fail_constants(suite, size))?;
            if !is_varied && !self.fail_constants(suite, 0)? {
                let place = self.in_group();
                report::warn(format!(
                    "one output passes every test{place}, and every input that cairn tried"
                ));
            }
        }
        Ok(())
    }

    /// Adds tests until no answer is right for all those of at least this `size`, if it can.
    fn fail_constants(&self, suite: &mut Suite, size: u64) -> Result<bool, Error> {
        let answer = |case: &Case| case.answer.given().map(<[u8]>::to_vec);
        let answers = Vec::from_iter(suite.tests_from(size).filter_map(|it| answer(&it.case)));
        for output in answers.iter().filter(|it| !it.trim_ascii().is_empty()) {
            let passes = |suite: &Suite| {
                let mut cases = suite.tests_from(size).map(|test| &test.case);
                cases.all(|it| self.fault_of(output, it, it.answer.given(), Mode::Cold).is_none())
            };
            if !passes(suite) {
                continue;
            }
            let constant =
                |case: &Case, mode| self.observe(output, size, case, mode).map_err(to_engine);
            let (hunt, plan) = (self.hunt("another answer", &constant), self.problem.plan(None));
            let searched = hunt
                .find(self.own_first_cases(), plan, self.settings.stop, |_| Ok(Interest::Final));
            let found = searched.found.map_err(from_engine)?;
            found.map_or(Ok(()), |found| suite.add(found.case)).map_err(from_engine)?;
            if passes(suite) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What a program that always prints `output` would show. Only an input of at least this `size`
    /// fails it, but the search learns from the others too.
    fn observe(
        &self,
        output: &[u8],
        size: u64,
        case: &Case,
        mode: Mode,
    ) -> Result<Observation, Error> {
        let helpers = &self.problem.helpers;
        if let Some(why) = helpers.validate(case, mode)?.rejection {
            return Ok(Outcome::Invalid(why).into());
        }
        let (expected, reference) = match helpers.answer(case, mode) {
            Err(Error::Helper(_)) => return Ok(Outcome::Unchecked.into()),
            answered => answered?,
        };
        let cost = Cost { reference, ..Cost::default() };
        let Some(answer) = expected.text() else {
            return Ok(Observation { cost, ..Outcome::Unchecked.into() });
        };
        let fault = (case.size >= size).then(|| self.fault_of(output, case, Some(answer), mode));
        let outcome = fault
            .flatten()
            .map_or(Outcome::Passed, |fault| Evidence::new("a constant", fault).into_outcome(None));
        Ok(Observation {
            cost,
            features: Feature::of_output(answer).into_iter().collect(),
            ..outcome.into()
        })
    }

    /// An output that makes the checker crash does not pass either.
    fn fault_of(
        &self,
        output: &[u8],
        case: &Case,
        answer: Option<&[u8]>,
        mode: Mode,
    ) -> Option<Fault> {
        let comparison = &self.problem.judging.comparison;
        let comparison = if mode.has_warm_helpers() { comparison } else { &comparison.cold() };
        let crash = |error: Error| Some(Fault::new(Verdict::WrongAnswer, error.to_string()));
        comparison.check_output(output, &case.text, answer).unwrap_or_else(crash)
    }
}

/// Valid inputs: some typical and some tiny ones, those at the bounds, and two random ones.
fn candidates(problem: &Problem) -> Result<Vec<Case>, engine::Error> {
    let mut proposals =
        Vec::from_iter(problem.inputs.typical()?.into_iter().map(|it| Proposal::new(|| Ok(it))));
    for mut strategy in problem.inputs.strategies() {
        let count = match strategy.stage() {
            Stage::Bounds | Stage::Largest => usize::MAX,
            Stage::Random => 2,
            _ => TINY_CANDIDATES,
        };
        proposals.extend(strategy.propose(&Lessons::default())?.into_iter().flatten().take(count));
    }
    let valid = |proposal: Proposal| {
        let case = proposal.make()?;
        let validate = |mode: Mode| problem.helpers.validate(&case, mode).map_err(to_engine);
        Ok(confirm::helper(validate)?.rejection.is_none().then_some(case))
    };
    proposals.into_par_iter().with_max_len(1).map(valid).filter_map(Result::transpose).collect()
}
