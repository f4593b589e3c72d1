//! Builds the mutants of a right program, and finds out which of them pass some tests.

mod switch;

use std::io::read_to_string;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use engine::{Case, Mode, confirm};
use judge::{Error, Fault, Instrument, Program, Verdict};
use mutant::{Language, Source};
use rayon::prelude::*;

use crate::errors::from_engine;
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
            match first_fault(&program, &trials, Proof::Steady) {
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
        if fates.len() < count {
            report::note(format!(
                "{} of {count} mutants cannot be built or judged",
                count - fates.len()
            ));
        }
        Ok(fates)
    }

    /// Makes sure that the original passes, and so does a build that is made as the mutants are. A
    /// switch is of use only if it passes, and it gets more time by as much as it is slower.
    fn calibrated_switch(&self, trials: &[Trial]) -> Result<Option<Switch>, Error> {
        let patiently = |it: &Program| {
            first_fault(&it.with_cpu_limit(8 * it.cpu_limit()), trials, Proof::OneRun)
        };
        let (original, switched) = rayon::join(
            || first_fault(&self.original, trials, Proof::OneRun),
            || self.switch.as_ref().map(|it| patiently(&it.program)).transpose(),
        );
        let name = self.original.name();
        let own_time = original?.map_err(|(test, Fault { verdict, detail, .. })| {
            Error::Setup(format!(
                "mutants need a right solution, but `{name}` gets {verdict} on {test}: {detail}"
            ))
        })?;
        if let Some((switch, Ok(time))) = self.switch.as_ref().zip(switched?) {
            return Ok(Some(
                switch.slowed_by(time.div_duration_f64(own_time.max(MEASURABLE)).max(1.0)),
            ));
        }
        let copy = self.original.with_source(self.source.text());
        let copy =
            copy.map_err(|error| error.after("mutants are built in another folder, where "))?;
        patiently(&copy)?.map(|_| None).map_err(|(test, Fault { verdict, .. })| {
            Error::Setup(format!(
                "an unchanged copy of `{name}` gets {verdict} on {test}, so its mutants would prove \
                 nothing. It must be UTF-8, and must not read files that lie beside it"
            ))
        })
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

/// What it takes for a failure to count.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    OneRun,
    /// Every judge would see it. Undefined behaviour makes C and C++ differ from run to run.
    Steady,
}

/// The first of `trials` that `program` fails, or else the time of its slowest run.
fn first_fault<'a>(
    program: &Program,
    trials: &'a [Trial],
    proof: Proof,
) -> Result<Result<Duration, (&'a str, Fault)>, Error> {
    let (mut slowest, nobody) = (Duration::ZERO, Helpers::default());
    let mode = if proof == Proof::Steady { Mode::Overtime } else { Mode::Cold };
    for Trial { name, case, judging, arguments } in trials {
        let contestant = Contestant::new(program.with_flags(arguments), judging, &nobody);
        let (seen, _) = contestant.observe(case, mode)?;
        if let Some(failure) = seen.failure() {
            let is_doubtful = proof == Proof::Steady
                && (failure.is_timeout() || program.allows(Instrument::Sanitizers));
            if !is_doubtful
                || confirm::is_steady(&contestant, case, failure).map_err(from_engine)?
            {
                return Ok(Err((name, failure.evidence.fault.clone())));
            }
        }
        slowest = slowest.max(seen.cost.cpu);
    }
    Ok(Ok(slowest))
}
