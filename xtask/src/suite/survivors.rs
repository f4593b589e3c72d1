//! Searches for inputs that fail the mutants which pass every test so far, and for inputs that take
//! the right solution along new paths.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use engine::{Case, Executor, Failure, Feature, Interest, Lens, Mode, Outcome, Readiness, Stop};
use judge::{Error, Program, Verdict};

use super::part::{answered, without_outputs};
use super::{Part, Results, Suite};
use crate::errors::{from_engine, to_engine};
use crate::mutants::Trial;
use crate::problem::{
    Contestant, Evidence, Examiner, Finding, Observation, Problem, Scrutiny, with_answer,
};
use crate::report;

/// So many mutants share one search. Many of them are right, and would each use up a whole one.
const SWARM_SIZE: usize = 12;

/// A mutant's position, and its program.
type Survivor = (usize, Program);

/// Runs a case on several mutants, and fails when the first of them does.
struct Swarm<'a> {
    problem: &'a Problem,
    /// The search learns from this one.
    original: &'a dyn Executor<Evidence>,
    /// Each with whether it is still hunted.
    members: Vec<(Contestant<'a>, AtomicBool)>,
}

/// What the searches have given so far.
#[derive(Default)]
struct Haul {
    /// Inputs that fail a mutant.
    found: Vec<Case>,
    /// The mutants that they fail.
    failed: Vec<Survivor>,
    /// Inputs on which the original did something new.
    kept: Vec<Case>,
}

impl Part<'_> {
    /// Adds the tests that the mutants need, and gives each mutant that has passed so far its verdict.
    pub(super) fn fail_mutants(
        &self,
        suite: &mut Suite,
        results: &mut Results,
    ) -> Result<(), Error> {
        let Some(mutants) = self.mutants else { return Ok(()) };
        let trial = |case: Case| {
            let name = format!("a test of {}", report::size(case.size));
            Trial { name, case, judging: &self.problem.judging, arguments: &[] }
        };
        let mut record = |position, verdict| {
            let first = results.mutants.entry(position).or_insert(verdict);
            *first = if *first == Verdict::Accepted { verdict } else { *first };
        };
        let mut survivors = Vec::new();
        for fate in mutants.score(suite.tests.iter().map(|it| trial(it.case.clone())).collect())? {
            record(fate.position, fate.verdict());
            survivors.extend(fate.survivor.ok().map(|program| (fate.position, program)));
        }

        let original = self.problem.contestant(mutants.original.clone());
        let original = Examiner::new(original, Scrutiny::Off, None);
        // What other groups needed is tried first.
        let found = results.for_mutants.iter().filter_map(|it| self.if_valid(it)).collect();
        let mut haul = Haul { found, ..Haul::default() };
        let searched = self.search(&original, survivors, &mut haul);
        let Haul { found, failed, kept } = haul;
        let contestants =
            Vec::from_iter(failed.iter().map(|(_, it)| self.problem.contestant(it.clone())));
        let executors = Vec::from_iter(contestants.iter().map(|it| forgiving(without_outputs(it))));
        let executors = Vec::from_iter(executors.iter().map(|it| it as &dyn Executor<Evidence>));
        let answered = |case| answered(self.problem, case).map_err(to_engine);
        let mut needed = Suite::new(&executors, &answered);
        found.into_iter().try_for_each(|case| needed.add(case)).map_err(from_engine)?;
        needed.drop_needless();
        for test in needed.tests {
            for ((position, _), seen) in failed.iter().zip(&test.observations) {
                seen.failure().inspect(|it| record(*position, it.evidence.fault.verdict));
            }
            results.for_mutants.push(test.case.clone());
            suite.add(test.case).map_err(from_engine)?;
        }
        searched?;
        let status = || format!("choosing tests for the reference's paths{}", self.in_group());
        let follow = || suite.show_features(kept, |case| paths(&original, case));
        report::with_progress(status, follow).map_err(from_engine)
    }

    /// There is a round even with no survivor, since it also finds the original's paths.
    fn search(
        &self,
        original: &Examiner,
        mut survivors: Vec<Survivor>,
        Haul { found, failed, kept }: &mut Haul,
    ) -> Result<(), Error> {
        let problem = self.problem;
        // A swarm is slow, so it cannot afford to run every extreme input before it stops.
        let stop = match self.settings.stop {
            Stop::AfterAbout(time) => Stop::At { cases: None, time: Some(time) },
            stop => stop,
        };
        // The traced build is made now, so that no round runs without it.
        original.build_traced();
        let count = survivors.len().div_ceil(SWARM_SIZE).max(1);
        for round in 0..count {
            let hunted = Vec::from_iter(survivors.drain(..survivors.len() / (count - round)));
            let member = |(_, it): &Survivor| (problem.contestant(it.clone()), true.into());
            let swarm = Swarm { problem, original, members: hunted.iter().map(member).collect() };
            let first_cases = [found.clone(), self.own_first_cases()].concat();
            let interest = |finding: &Finding| {
                found.push(finding.case.clone());
                swarm.retire(finding)
            };
            let hunt = self.hunt(&format!("mutants, round {} of {count}", round + 1), &swarm);
            let plan = problem.plan(Some(&original.plain.program));
            let searched = hunt.find(first_cases, plan, stop, interest);
            kept.extend(searched.corpus.holders().into_values().cloned());
            for ((position, program), (_, is_hunted)) in hunted.into_iter().zip(&swarm.members) {
                // This ends its launchers.
                program.stay_cold();
                failed.extend((!is_hunted.load(Relaxed)).then_some((position, program)));
            }
            searched.found.map_err(from_engine)?;
        }
        Ok(())
    }
}

impl Swarm<'_> {
    fn hunted(&self) -> impl Iterator<Item = &(Contestant<'_>, AtomicBool)> {
        self.members.iter().filter(|(_, is_hunted)| is_hunted.load(Relaxed))
    }

    /// Stops hunting each mutant that fails on the input of `finding`.
    fn retire(&self, Finding { case, failure, .. }: &Finding) -> Result<Interest, engine::Error> {
        for (member, is_hunted) in self.hunted() {
            let is_named = member.program.name() == failure.evidence.solver;
            if is_named || member.run(case, Mode::Cold)?.failure().is_some() {
                is_hunted.store(false, Relaxed);
            }
        }
        Ok(if self.hunted().next().is_none() { Interest::Final } else { Interest::None })
    }
}

impl Executor<Evidence> for Swarm<'_> {
    fn run(&self, case: &Case, mode: Mode) -> Result<Observation, engine::Error> {
        let mut seen = self.original.run(case, mode)?;
        if seen.failure().is_some() {
            seen.outcome = Outcome::Unchecked;
        }
        if !matches!(seen.outcome, Outcome::Passed) {
            return Ok(seen);
        }
        let unhurried = case.clone().without_hurry();
        let (expected, _) = self.problem.helpers.answer(&unhurried, mode).map_err(to_engine)?;
        let case = with_answer(unhurried, expected.text().cloned());
        for (member, _) in self.hunted() {
            let own = member.run(&case, mode)?;
            if own.failure().is_some() {
                return Ok(own);
            }
        }
        Ok(seen)
    }

    /// A failure that a cold run does not repeat is of no use in a test.
    fn review(
        &self,
        _: &Case,
        _: Failure<Evidence>,
    ) -> Result<Option<Failure<Evidence>>, engine::Error> {
        Ok(None)
    }

    fn readiness(&self, lens: Lens) -> Readiness {
        self.original.readiness(lens)
    }

    fn is_interrupted(&self) -> bool {
        self.original.is_interrupted()
    }
}

/// Where the `original` goes on `case`, if it passes.
fn paths(original: &Examiner, case: &Case) -> Result<Vec<Feature>, engine::Error> {
    let case = Case { lens: Lens::Traced, ..case.clone().without_hurry() };
    let mut seen = original.run(&case, Mode::Warm)?;
    let has_passed = matches!(seen.outcome, Outcome::Passed);
    seen.features.retain(|feature| has_passed && matches!(feature, Feature::Site(..)));
    Ok(seen.features)
}

/// A mutant may print what a checker cannot read. It then has no verdict, and the work goes on.
fn forgiving(executor: impl Executor<Evidence>) -> impl Executor<Evidence> {
    move |case: &Case, mode| {
        let seen = executor.run(case, mode)?;
        let has_no_verdict = matches!(seen.outcome, Outcome::HelperFailed(_));
        Ok(if has_no_verdict { Outcome::Unchecked.into() } else { seen })
    }
}
