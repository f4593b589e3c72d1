//! Decides whether what another build did shows undefined behaviour. There are three kinds of proof:
//!
//! 1. The sanitizers say so.
//! 2. Two builds differ only in what unset memory holds, and they do not run alike.
//! 3. A build gives another answer than the plain one, where nothing innocent could explain that.

use std::sync::atomic::Ordering::Relaxed;

use engine::{Case, Executor, Failure, Lens, Mode, Outcome, Symptom};
use judge::{Error, Fault, Run, SanitizerReport, Verdict};

use super::{Examiner, Scrutiny};
use crate::problem::{Evidence, Observation, quoted};

/// A program with one of these may rightly give another answer when it is built otherwise, since it
/// runs at another speed or rounds in another way.
const SENSITIVE: &[&str] =
    &["clock", "chrono", "time(", "gettimeofday", "rdtsc", "double", "float"];
/// A program with one of these may seed its random numbers otherwise in each build.
const BUILD_TIME: &[&str] = &["__TIME__", "__TIMESTAMP__"];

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
        let (run, report) = (other.1, harmful_report(other.1));
        let found = match report {
            Some(report) => {
                Some(Evidence { stderr: run.stderr.clone(), ..self.evidence(report.to_string()) })
            }
            None => self.inferred(case, mode, other, plain)?,
        };
        let Some(found) = found else { return Ok(None) };
        let identity = report.map_or_else(|| found.fault.detail.clone(), SanitizerReport::identity);
        let evidence = Evidence { actual: plain.stdout.clone(), ..found };
        let (symptom, is_inferred) = (Symptom::Undefined, report.is_none());
        Ok(Some(Outcome::Failed(Box::new(Failure { symptom, identity, is_inferred, evidence }))))
    }

    fn evidence(&self, detail: String) -> Evidence {
        let is_strict = self.scrutiny == Scrutiny::Strict;
        let verdict = if is_strict { Verdict::RuntimeError } else { Verdict::Undefined };
        Evidence::new(self.plain.program.name(), Fault::new(verdict, detail))
    }

    /// What comparing the builds shows.
    fn inferred(
        &self,
        case: &Case,
        mode: Mode,
        other: (&Observation, &Run),
        plain: &Run,
    ) -> Result<Option<Evidence>, Error> {
        let run = other.1;
        let differs = plain.fault.is_none() && self.differs(case, mode, other, plain)?;
        if self.is_comparing_useless.load(Relaxed) || !differs && run.compared_fill_at.is_empty() {
            return Ok(None);
        }
        if case.lens == Lens::Traced
            && let Some(unset) = self.unset(case, mode, other)?
        {
            return Ok(Some(unset));
        }

        // With no reference and no checker, there may be several right outputs.
        let has_judge =
            self.plain.helpers.can_judge(self.plain.judging(mode)) || case.answer.given().is_some();
        let build = if case.lens == Lens::Traced { "a build with -O0" } else { "a build with -O1" };
        let is_proof = differs && has_judge && run.fault.is_none() && !self.mentions(SENSITIVE);
        let detail =
            format!("{build} gives another answer, so it relies on what the language leaves open");
        Ok(is_proof.then(|| Evidence {
            other_outputs: vec![(build.to_owned(), run.stdout.clone())],
            ..self.evidence(detail)
        }))
    }

    /// Compares a run with a fill in unset memory to one with zeros there. The plain build has no
    /// say, since its unset memory can hold something else each time.
    fn unset(
        &self,
        case: &Case,
        mode: Mode,
        filled: (&Observation, &Run),
    ) -> Result<Option<Evidence>, Error> {
        let zeroed = self.zeroed.get(&self.plain).map(|it| it.observe(case, mode)).transpose()?;
        let Some((seen, Some(zeroed))) = zeroed.filter(|(seen, _)| !seen.timed_out()) else {
            return Ok(None);
        };
        let is_own_value = |line: &u32| zeroed.compared_fill_at.contains(line);
        let (line, what) = match filled.1.compared_fill_at.iter().find(|it| !is_own_value(it)) {
            Some(&line) => (Some(line), "it compares"),
            None if seen.failure().is_none()
                && !self.mentions(BUILD_TIME)
                && self.differs(case, mode, filled, &zeroed)? =>
            {
                let suspect = || self.plain.program.suspected_unset_read();
                (*self.suspected_line.get_or_init(suspect), "what it does depends on")
            }
            None => return Ok(None),
        };
        let file = self.plain.program.name().rsplit(std::path::is_separator).next();
        let place = file.zip(line).map_or(String::new(), |(file, line)| format!("{file}:{line}: "));
        let outputs = [("fills", &filled.1.stdout), ("zeroes", &zeroed.stdout)];
        let named = |(how, output): (_, &Vec<u8>)| {
            (format!("a build that {how} unset memory"), output.clone())
        };
        let differ = filled.1.stdout != zeroed.stdout;
        Ok(Some(Evidence {
            other_outputs: outputs.into_iter().filter(|_| differ).map(named).collect(),
            may_actual_vary: true,
            ..self.evidence(format!("{place}{what} a value that was never set"))
        }))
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
