//! The executor of `cairn stress`: a contestant, and the checks that go further than a judge does.

mod builds;
mod unanswered;
mod undefined;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use bstr::ByteSlice;
use engine::{
    Case, Corpus, Executor, Failure, Feature, Lens, Mode, Outcome, Party, Readiness, Symptom,
    Timing,
};
use judge::{Error, Instrument, Run};

use super::contestant::conclude;
use super::{Contestant, Evidence, Observation, Problem};
use crate::threads;
use builds::Build;

/// How often the runs behind an inferred failure must give the same outputs again.
const REPEATS: usize = 5;
const VARIES: &str = "its output can change for an innocent reason, such as chance, so cairn stopped \
    comparing its runs with each other. A read of an unset value may have gone unseen";

/// What undefined behaviour counts as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scrutiny {
    /// Nothing.
    Off,
    /// The verdict UB.
    Usual,
    /// The verdict RE. The plain build has the sanitizers already.
    Strict,
}

pub struct Examiner<'a> {
    pub plain: Contestant<'a>,
    scrutiny: Scrutiny,
    /// With none, no output is judged without an answer.
    problem: Option<&'a Problem>,
    traced: Build<'a>,
    zeroed: Build<'a>,
    sanitized: Build<'a>,
    /// Whether its runs have differed for an innocent reason, such as chance.
    is_comparing_useless: AtomicBool,
    /// Whether every traced run that passed gave its trace.
    has_all_traces: AtomicBool,
    has_sanitized_run: AtomicBool,
    /// The first harmless report of the sanitizers, with its input.
    harmless: OnceLock<String>,
    suspected_line: OnceLock<Option<u32>>,
    /// Whether right outputs pass the check that needs no answer.
    is_check_sound: OnceLock<bool>,
}

impl<'a> Examiner<'a> {
    pub fn new(plain: Contestant<'a>, scrutiny: Scrutiny, problem: Option<&'a Problem>) -> Self {
        Self {
            traced: Build::new(&plain, Instrument::Trace, true),
            zeroed: Build::new(&plain, Instrument::ZeroedTrace, scrutiny != Scrutiny::Off),
            sanitized: Build::new(&plain, Instrument::Sanitizers, scrutiny == Scrutiny::Usual),
            is_comparing_useless: false.into(),
            has_all_traces: true.into(),
            has_sanitized_run: false.into(),
            harmless: OnceLock::new(),
            suspected_line: OnceLock::new(),
            is_check_sound: OnceLock::new(),
            plain,
            scrutiny,
            problem,
        }
    }

    /// Does the `search`, and meanwhile makes the builds that it may come to need.
    pub fn building_during<T>(&self, search: impl FnOnce() -> T) -> T {
        let (builds, (searching, over)) = ([&self.traced, &self.sanitized], mpsc::channel());
        let search = || {
            let result = search();
            drop(searching);
            builds.iter().for_each(|build| build.give_up());
            result
        };
        threads::both(|| builds::make_ahead(builds, &self.plain, over), search).1
    }

    pub fn build_traced(&self) {
        self.traced.get(&self.plain);
    }

    /// The lines of its source that no traced run came to, if that is known.
    pub fn unreached_lines(&self, corpus: &Corpus) -> Option<Vec<u32>> {
        let site =
            |(feature, _)| if let Feature::Site(site, _) = feature { Some(site) } else { None };
        let reached: std::collections::HashSet<_> = corpus.features().filter_map(site).collect();
        let is_known = !reached.is_empty() && self.has_all_traces.load(Relaxed);
        let sites = self.traced.if_ready()?.program.sites().filter(|_| is_known)?;
        Some(sites.unreached_lines(|site| reached.contains(&site)))
    }

    /// The checks that could not be made, and what the sanitizers said that is no failure.
    pub fn warnings(&self) -> Vec<String> {
        let builds = [(&self.sanitized, "check with the sanitizers"), (&self.traced, "trace it")];
        let cannot =
            |(build, what): (&Build, _)| Some(format!("cannot {what}: {}", build.trouble()?));
        let shortfall = self.plain.program.shortfall().map(str::to_owned);
        let varies = self.is_comparing_useless.load(Relaxed).then(|| VARIES.to_owned());
        let remarks = shortfall.into_iter().chain(varies).chain(self.harmless.get().cloned());
        builds.into_iter().filter_map(cannot).chain(remarks).collect()
    }

    fn build(&self, lens: Lens) -> Option<&Build<'a>> {
        match lens {
            Lens::Plain => None,
            Lens::Traced => Some(&self.traced),
            Lens::Sanitized => Some(&self.sanitized),
        }
    }

    fn observe(&self, case: &Case, mode: Mode) -> Result<Observation, Error> {
        let Some(other) = self.build(case.lens).and_then(|build| build.get(&self.plain)) else {
            return Ok(self.observe_plainly(case, mode)?.0);
        };
        let (mut seen, Some(run)) = other.observe(case, mode)? else {
            return self.plain.observe(case, mode).map(|it| it.0);
        };
        self.take_note_of(case, &run);
        let timing = if seen.timed_out() { Timing::GaveUp } else { Timing::Took };
        seen.cost.other_build = Some(timing(run.cpu));
        let is_comparable =
            self.plain.program.allows(Instrument::Sanitizers) && self.scrutiny != Scrutiny::Off;
        let is_settled = match seen.outcome {
            Outcome::Passed => !undefined::is_suspicious(&run),
            Outcome::Unchecked => !is_comparable,
            _ => false,
        };
        if is_settled {
            // Its time and memory are not those of the plain build.
            (seen.cost.cpu, seen.cost.memory_kib, seen.cost.is_near_limit) =
                (Duration::ZERO, 0, false);
            return Ok(seen);
        }

        let (mut plain, plain_run) = self.observe_plainly(case, mode)?;
        let is_wrong =
            plain.failure().is_some_and(|it| it.usefulness() == engine::Usefulness::Wrong);
        if let (Some(plain_run), true) = (plain_run, is_comparable && !is_wrong) {
            let found = self.undefined(case, mode, (&seen, &run), &plain_run)?;
            plain.outcome = found.unwrap_or(plain.outcome);
        }
        plain.features.extend(seen.features.iter().filter(|it| matches!(it, Feature::Site(..))));
        (plain.cost.steps, plain.cost.other_build) = (seen.cost.steps, seen.cost.other_build);
        Ok(plain)
    }

    fn observe_plainly(
        &self,
        case: &Case,
        mode: Mode,
    ) -> Result<(Observation, Option<Run>), Error> {
        let (mut seen, run) = self.plain.observe(case, mode)?;
        if let (Outcome::Unchecked, Some(run), false) =
            (&seen.outcome, &run, seen.cost.is_near_limit)
        {
            seen.outcome = self.judge_unanswered(case, mode, run)?.unwrap_or(Outcome::Unchecked);
        }
        Ok((seen, run))
    }

    /// Whether its source has one of these `words`. That is a guess, good only for holding back.
    fn mentions(&self, words: &[&str]) -> bool {
        let mut sources = self.plain.program.sources().iter();
        sources.any(|source| words.iter().any(|word| source.contains_str(word)))
    }

    /// Whether `case` fails in the same way, with the same outputs, every time.
    fn is_repeatable(
        &self,
        case: &Case,
        failure: &Failure<Evidence>,
    ) -> Result<bool, engine::Error> {
        let outputs = |it: &Failure<Evidence>| {
            let Evidence { actual, may_actual_vary, other_outputs, .. } = &it.evidence;
            ((!may_actual_vary).then(|| actual.clone()), other_outputs.clone())
        };
        for _ in 0..REPEATS {
            let seen = self.run(case, Mode::Cold)?;
            // With its answer at hand, the failure may turn out to be a plain one.
            let is_same =
                |again: &Failure<_>| !again.is_inferred || outputs(again) == outputs(failure);
            if !seen.failure().is_some_and(is_same) {
                self.is_comparing_useless.store(true, Relaxed);
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Executor<Evidence> for Examiner<'_> {
    fn run(&self, case: &Case, mode: Mode) -> Result<Observation, engine::Error> {
        conclude(case, self.observe(case, mode))
    }

    fn review(
        &self,
        case: &Case,
        failure: Failure<Evidence>,
    ) -> Result<Option<Failure<Evidence>>, engine::Error> {
        let is_unanswered = failure.is_inferred && matches!(failure.symptom, Symptom::WrongAnswer);
        if is_unanswered && matches!(self.run(case, Mode::Cold)?.outcome, Outcome::Passed) {
            self.is_comparing_useless.store(true, Relaxed);
            return Err(engine::Error::Refuted(unanswered::UNSOUND.to_owned()));
        }
        if failure.is_inferred && !self.is_repeatable(case, &failure)? {
            return Ok(None);
        }
        if is_unanswered {
            return Ok(self.run(case, Mode::Cold)?.failure().cloned());
        }
        self.plain.review(case, failure)
    }

    fn readiness(&self, lens: Lens) -> Readiness {
        self.build(lens).map_or(Readiness::Now, Build::readiness)
    }

    fn stay_cold(&self, party: Party) {
        self.plain.stay_cold(party);
    }

    fn is_interrupted(&self) -> bool {
        self.plain.is_interrupted()
    }
}
