//! Searches with a planted bug as their subject, for the tests of each kind of problem.

use std::sync::atomic::AtomicU64;

use judge::{Error, Fault, Runner, Verdict};

use super::{Budget, Coverage, Found, Search, Stop};
use crate::problem::{
    Failure, Format, Input, Judging, Mode, Oracle, Part, Problem, Recipe, Source, Stage, Subject,
    Test, Trial,
};

/// A subject that fails, with the verdict given, wherever this function of the input says.
pub struct Planted<F>(pub F);

impl<F: Fn(&[u8]) -> Option<Verdict> + Sync> Subject for Planted<F> {
    fn run(&self, test: &Test, _mode: Mode) -> Result<Trial, Error> {
        let fault = self.0(&test.input.text).map(|verdict| Fault::new(verdict, ""));
        let failure = fault.map(|fault| Box::new(Failure::new("planted", fault)));
        Ok(Trial { failure, is_checked: true, ..Trial::default() })
    }
}

pub fn wrong_if(is_wrong: bool) -> Option<Verdict> {
    is_wrong.then_some(Verdict::WrongAnswer)
}

/// A problem that needs no process.
pub fn problem(source: impl Source + 'static, format: impl Format + 'static) -> Problem {
    Problem {
        name: "planted".to_owned(),
        source: Box::new(source),
        format: Box::new(format),
        validator: None,
        oracle: Oracle::Nobody,
        judging: Judging::default(),
    }
}

/// A plan of one input.
pub fn only(input: Input) -> Vec<Part<'static>> {
    vec![Part::new(Stage::Random, std::iter::once(Recipe::ready(input)))]
}

pub struct Searched {
    pub coverage: Coverage,
    pub found: Option<Found>,
    pub error: Option<Error>,
}

/// Runs up to 30,000 cases of `plan`, and shrinks with a program's default number of runs.
pub fn search(problem: &Problem, subject: &dyn Subject, plan: Vec<Part>) -> Searched {
    let search = Search { problem, subject, runner: &Runner::default(), cases: &AtomicU64::new(0) };
    let finding = search.find(plan, Stop::At { cases: Some(30_000), time: None });
    let mut found = finding.found.unwrap();
    let budget = Budget { runs: 5_000, time: None };
    let error = found.as_mut().and_then(|found| search.shrink(found, budget, &|_| {}).err());
    Searched { coverage: finding.coverage, found, error }
}

impl Found {
    pub fn text(&self) -> &str {
        str::from_utf8(&self.test.input.text).unwrap()
    }
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// Seeded, so that a run is the same everywhere.
pub fn proptest_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
