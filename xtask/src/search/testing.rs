//! Searches with a planted bug as their subject, for the tests of each kind of problem.

use judge::{Error, Fault, Runner, Verdict};

use super::{Failure, Inputs, Outcome, Part, Progress, Search, Stop, Subject};

/// A subject that fails, with the verdict given, wherever this function says.
pub struct Planted<F>(pub F);

impl<Input, F: Fn(&Input) -> Option<Verdict> + Sync> Subject<Input> for Planted<F> {
    fn test(&self, input: &Input) -> Result<Option<Failure>, Error> {
        Ok(self.0(input).map(|verdict| Failure {
            solver: "planted".to_owned(),
            fault: Fault { verdict, detail: String::new() },
            expected: None,
            actual: Vec::new(),
            evidence: Vec::new(),
        }))
    }
}

pub fn wrong_if(is_wrong: bool) -> Option<Verdict> {
    is_wrong.then_some(Verdict::WrongAnswer)
}

/// Runs up to 30,000 cases of `plan`, with a program's default budget for shrinking.
pub fn search<I: Inputs>(
    inputs: &I,
    subject: &impl Subject<I::Input>,
    plan: Vec<Part<I::Recipe>>,
) -> Outcome<I::Input> {
    let (runner, progress) = (&Runner::default(), &Progress::default());
    let search = Search { inputs, subject, runner, progress, shrink_runs: 5_000 };
    search.run(plan, Stop::At { cases: Some(30_000), time: None })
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
