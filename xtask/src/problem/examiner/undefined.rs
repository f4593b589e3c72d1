//! Decides whether what another build did shows undefined behaviour. There are three kinds of proof:
//!
//! 1. The sanitizers say so.
//! 2. Two builds differ only in what unset memory holds, and they do not run alike.
//! 3. A build gives another answer than the plain one, where nothing innocent could explain that.

use std::sync::atomic::Ordering::Relaxed;

use engine::{Case, Executor, Failure, Lens, Mode, Outcome, Symptom};
use judge::{Error, Fault, Run, SanitizerReport, Verdict};

use super::{Examiner, Scrutiny};
use crate::problem::{Evidence, Observation, Oracle, quoted};

/// A program with one of these may rightly give another answer when it is built otherwise, since it
/// runs at another speed or rounds in another way.
const SENSITIVE: &[&str] =
    &["clock", "chrono", "time(", "gettimeofday", "rdtsc", "double", "float"];

/// Whether a `run` that gave the right answer needs a closer look.
pub fn is_suspicious(run: &Run) -> bool {
    harmful_report(run).is_some() || !run.compared_fill_at.is_empty()
}

fn harmful_report(run: &Run) -> Option<&SanitizerReport> {
    run.sanitizer_report.as_ref().filter(|report| report.is_harmful())
}

impl Examiner<'_> {
    /// The check of `--sanitize` that the sanitizers cannot make, for a `case` that has passed.
    pub fn unset_read(&self, case: &Case) -> Result<Option<Outcome<Evidence>>, engine::Error> {
        let case = Case { lens: Lens::Traced, ..case.clone() };
        let seen = self.run(&case, Mode::Cold)?;
        let failure = seen.failure().filter(|it| matches!(it.symptom, Symptom::Undefined));
        let reviewed = failure.map(|failure| self.review(&case, failure.clone())).transpose()?;
        Ok(reviewed.flatten().map(|failure| Outcome::Failed(Box::new(failure))))
    }

    /// Keeps what a `run` through the lens of `case` says about the lens itself.
    pub(super) fn take_note_of(&self, case: &Case, run: &Run) {
        let (report, fault) = (run.sanitizer_report.as_ref(), run.fault.as_ref());
        if case.lens == Lens::Traced {
            self.has_all_traces.fetch_and(fault.is_some() || run.trace.is_some(), Relaxed);
        } else if let Some(fault) = fault.filter(|_| report.is_none()) {
            // The sanitizers cannot start under `ulimit -v`, for one.
            if fault.verdict == Verdict::RuntimeError && !self.has_sanitized_run.load(Relaxed) {
                self.sanitized.condemn(format!("{}\n{}", fault.detail, quoted(&run.stderr)));
            }
        } else {
            self.has_sanitized_run.store(true, Relaxed);
        }
        if let Some(report) = report.filter(|report| report.is_harmless()) {
            self.harmless.get_or_init(|| {
                let input = quoted(&case.text);
                format!("the sanitizers report\n  {report}\non the input\n{input}\nThat kind seldom changes an answer, so it is no failure.")
            });
        }
    }

    /// `other` went through the lens of `case`, and the `plain` run was not plainly wrong.
    pub(super) fn undefined(
        &self,
        case: &Case,
        mode: Mode,
        other: (&Observation, &Run),
        plain: &Run,
    ) -> Result<Option<Outcome<Evidence>>, Error> {
        let run = other.1;
        let report = harmful_report(run);
        let (detail, build) = match report {
            Some(report) => (report.to_string(), None),
            None => match self.inferred(case, mode, other, plain)? {
                Some((detail, build)) => (detail, Some(build)),
                None => return Ok(None),
            },
        };
        let identity = report.map_or_else(|| detail.clone(), SanitizerReport::identity);
        let is_strict = self.scrutiny == Scrutiny::Strict;
        let verdict = if is_strict { Verdict::RuntimeError } else { Verdict::Undefined };
        let other = build.filter(|_| run.stdout != plain.stdout);
        let evidence = Evidence {
            actual: plain.stdout.clone(),
            stderr: report.map_or(Vec::new(), |_| run.stderr.clone()),
            other_outputs: Vec::from_iter(other.map(|it| (it.to_owned(), run.stdout.clone()))),
            ..Evidence::new(self.plain.program.name(), Fault::new(verdict, detail))
        };
        let (symptom, is_inferred) = (Symptom::Undefined, report.is_none());
        Ok(Some(Outcome::Failed(Box::new(Failure { symptom, identity, is_inferred, evidence }))))
    }

    /// What comparing the builds shows, and a name for the `other` one.
    fn inferred(
        &self,
        case: &Case,
        mode: Mode,
        other: (&Observation, &Run),
        plain: &Run,
    ) -> Result<Option<(String, &'static str)>, Error> {
        let run = other.1;
        let differs = plain.fault.is_none() && self.differs(case, mode, other, plain)?;
        if self.is_comparing_useless.load(Relaxed) || !differs && run.compared_fill_at.is_empty() {
            return Ok(None);
        }

        if case.lens == Lens::Traced
            && let Some(zeroed) = self.zeroed.get(&self.plain)
            && let (zeroed_seen, Some(zeroed)) = zeroed.observe(case, mode)?
            && !zeroed_seen.timed_out()
        {
            let file = self
                .plain
                .program
                .name()
                .rsplit(std::path::is_separator)
                .next()
                .unwrap_or_default();
            let unset = |line: Option<u32>, what: &str| {
                let place = line.map_or(String::new(), |line| format!("{file}:{line}: "));
                let build = "a build that fills unset memory";
                Ok(Some((format!("{place}{what} a value that was never set"), build)))
            };
            let is_own_value = |line: &u32| zeroed.compared_fill_at.contains(line);
            if let Some(&line) = run.compared_fill_at.iter().find(|line| !is_own_value(line)) {
                return unset(Some(line), "it compares");
            }
            if differs && !self.differs(case, mode, (&zeroed_seen, &zeroed), plain)? {
                let suspect = || self.plain.program.suspected_unset_read();
                return unset(*self.suspected_line.get_or_init(suspect), "what it does depends on");
            }
        }

        // With no reference and no checker, there may be several right outputs.
        let has_judge = !matches!(self.plain.helpers.oracle, Oracle::Nobody)
            || self.plain.judging(mode).needs_no_answer()
            || case.answer.given().is_some();
        let build = if case.lens == Lens::Traced { "a build with -O0" } else { "a build with -O1" };
        let detail =
            format!("{build} gives another answer, so it relies on what the language leaves open");
        let is_proof = differs && has_judge && run.fault.is_none() && !self.mentions(SENSITIVE);
        Ok(is_proof.then_some((detail, build)))
    }

    /// Whether the `other` run is wrong if the `plain` one is right.
    fn differs(
        &self,
        case: &Case,
        mode: Mode,
        other: (&Observation, &Run),
        plain: &Run,
    ) -> Result<bool, Error> {
        let ((seen, run), judging) = (other, self.plain.judging(mode));
        match run.fault.as_ref().map(|fault| fault.verdict) {
            // An unoptimised build is slow, but not a hundred times.
            Some(Verdict::TimeLimit) => return Ok(plain.cpu * 100 < run.cpu),
            Some(Verdict::MemoryLimit) => return Ok(false),
            Some(_) => return Ok(true),
            None => {}
        }
        if !matches!(seen.outcome, Outcome::Unchecked) || run.stdout == plain.stdout {
            return Ok(seen.failure().is_some());
        }
        let rejects =
            |output| match judging.comparison.check_output(output, &case.text, Some(&plain.stdout))
            {
                Err(Error::Helper(_)) => Ok(None),
                other => other.map(|fault| Some(fault.is_some())),
            };
        Ok(rejects(&run.stdout)? == Some(true) && rejects(&plain.stdout)? == Some(false))
    }
}
