//! Builds the mutants of a right program, and finds out which of them pass some tests.

mod switch;

use std::io::read_to_string;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use engine::{Case, Mode};
use judge::{Error, Fault, Program, Verdict};
use mutant::{Language, Source};
use rayon::prelude::*;

use crate::problem::{Contestant, Helpers, Judging};
use crate::report::{self, mutants::MutantRow};
use switch::Switch;

/// A shorter run says nothing about how fast a build is.
const MEASURABLE: Duration = Duration::from_millis(50);

pub struct Mutants {
    pub original: Program,
    source: Source,
    switch: Option<Switch>,
}

/// One test, and how it is judged.
pub struct Trial<'a> {
    pub name: String,
    pub case: Case,
    pub judging: &'a Judging,
    /// Those of the solution.
    pub arguments: &'a [String],
}

/// What the tests did to one mutant that compiles.
pub struct Fate {
    /// Among the mutants of the source.
    pub position: usize,
    /// The mutant itself if it passed them all, and else its first verdict.
    pub survivor: Result<Program, Verdict>,
}

impl Fate {
    pub fn verdict(&self) -> Verdict {
        self.survivor.as_ref().err().copied().unwrap_or(Verdict::Accepted)
    }
}

impl Mutants {
    pub fn of(original: Program) -> Result<Self, Error> {
        let refusal = |cause: &str| Error::Usage(format!("`{}` {cause}", original.name()));
        let language = original.source_file().and_then(|file| Language::of(&file));
        let (Some(language), [bytes]) = (language, original.sources()) else {
            return Err(refusal("must be one file of C, C++, Python or Java, to have mutants"));
        };
        let text = read_to_string(judge::text::decoded(&bytes[..]));
        let text = text.unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
        let source = Source::parse(text, language);
        if source.mutants().is_empty() {
            return Err(refusal("has no mutants, since cairn knows no slip for any of its lines"));
        }
        let build = || Switch::build(&original, &source);
        let switch = report::with_progress(|| "building the mutants".to_owned(), build)?;
        Ok(Self { original, source, switch })
    }

    pub fn row(&self, position: usize, verdict: Verdict) -> MutantRow {
        let (source, mutant) = (&self.source, &self.source.mutants()[position]);
        let (change, code) = (source.change(mutant), source.line(mutant).to_owned());
        MutantRow { line: mutant.line, change, verdict, slip: mutant.slip.to_string(), code }
    }

    /// Runs each mutant as a judge would, from the smallest test up to the first that it fails.
    pub fn score(&self, mut trials: Vec<Trial>) -> Result<Vec<Fate>, Error> {
        trials.sort_by_key(|trial| trial.case.text.len());
        let status = || "running the original".to_owned();
        let switch = report::with_progress(status, || self.calibrated_switch(&trials))?;

        let (count, done, trouble) =
            (self.source.mutants().len(), AtomicUsize::new(0), OnceLock::new());
        let fate = |position| {
            let Some(program) = self.build(position, switch.as_ref())? else { return Ok(None) };
            match first_fault(&program.cold(), &trials) {
                Ok(Ok(_)) => Ok(Some(Fate { position, survivor: Ok(program) })),
                Ok(Err((_, fault))) => Ok(Some(Fate { position, survivor: Err(fault.verdict) })),
                Err(Error::Helper(failure)) => {
                    let _ = trouble.set(failure);
                    Ok(None)
                }
                Err(error) => Err(error),
            }
        };
        let counted = |position| fate(position).inspect(|_| _ = done.fetch_add(1, Relaxed));
        let all = || (0..count).into_par_iter().with_max_len(1).map(counted).collect();
        let status = || format!("{} of {count} mutants done", done.load(Relaxed));
        let fates: Result<Vec<_>, Error> = report::with_reported_progress(status, all);
        if let Some(failure) = trouble.get() {
            report::warn(format!("some mutants have no verdict, and are left out: {failure}"));
        }
        let fates = Vec::from_iter(fates?.into_iter().flatten());
        if fates.is_empty() {
            return Err(Error::Setup(format!(
                "no mutant of `{}` can be run",
                self.original.name()
            )));
        }
        Ok(fates)
    }

    /// Makes sure that the original passes. The switch is of use only if it passes too, and it gets
    /// more time by as much as it is slower.
    fn calibrated_switch(&self, trials: &[Trial]) -> Result<Option<Switch>, Error> {
        let with_switch = |it: &Switch| {
            first_fault(&it.program.cold().with_cpu_limit(8 * it.program.cpu_limit()), trials)
        };
        let (original, switched) = rayon::join(
            || first_fault(&self.original.cold(), trials),
            || self.switch.as_ref().map(with_switch).transpose(),
        );
        let own_time = original?.map_err(|(test, Fault { verdict, detail, .. })| {
            let name = self.original.name();
            Error::Setup(format!(
                "mutants need a right solution, but `{name}` gets {verdict} on {test}: {detail}"
            ))
        })?;
        let calibrated = self.switch.as_ref().zip(switched?.and_then(Result::ok));
        Ok(calibrated.map(|(switch, time)| {
            switch.slowed_by(time.div_duration_f64(own_time.max(MEASURABLE)).max(1.0))
        }))
    }

    /// `None` if it does not compile.
    fn build(&self, position: usize, switch: Option<&Switch>) -> Result<Option<Program>, Error> {
        let program = match switch.filter(|it| it.holds(position)) {
            Some(switch) => switch.program.clone(),
            None => {
                match self.original.with_source(&self.source.with(&self.source.mutants()[position]))
                {
                    Err(Error::Compile(_)) => return Ok(None),
                    built => built?,
                }
            }
        };
        Ok(Some(switch::as_mutant(&program, position)))
    }
}

/// The first of `trials` that `program` fails, or else the time of its slowest run.
fn first_fault<'a>(
    program: &Program,
    trials: &'a [Trial],
) -> Result<Result<Duration, (&'a str, Fault)>, Error> {
    let (mut slowest, nobody) = (Duration::ZERO, Helpers::default());
    for Trial { name, case, judging, arguments } in trials {
        let contestant = Contestant::new(program.with_flags(arguments), judging, &nobody);
        let (seen, _) = contestant.observe(case, Mode::Cold)?;
        if let Some(failure) = seen.failure() {
            return Ok(Err((name, failure.evidence.fault.clone())));
        }
        slowest = slowest.max(seen.cost.cpu);
    }
    Ok(Ok(slowest))
}
