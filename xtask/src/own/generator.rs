//! The user's generator as a source of inputs.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use engine::seed::Seed;
use engine::{Answer, Case, Mode, Origin, confirm};
use judge::{Comparison, Error, Program};

use crate::errors::to_engine;
use crate::problem::in_mode;

/// The variety of a generator is judged on this many of its first inputs.
const SAMPLE: usize = 1000;

pub struct Generator {
    program: Program,
    seed: Seed,
    /// Its output is read as a test file is.
    reading: Comparison,
    hasher: RandomState,
    /// The hash of each of the first inputs, by its index.
    sample: Mutex<BTreeMap<u64, u64>>,
}

impl Generator {
    pub fn new(program: Program, seed: Seed, reading: Comparison) -> Self {
        Self { program, seed, reading, hasher: RandomState::new(), sample: Mutex::default() }
    }

    /// The case for the seed at `index`. `read` checks what the generator printed.
    pub fn case(
        &self,
        index: u64,
        read: impl Fn(Vec<u8>) -> Result<Case, Error>,
    ) -> Result<Case, engine::Error> {
        let seed = self.seed.for_generator(index);
        let case = confirm::helper(|mode| {
            let case = self.print(seed, mode).and_then(&read);
            case.map_err(|error| to_engine(error.after(format_args!("with seed {seed}, "))))
        })?;
        let mut sample = self.sample();
        if sample.len() < SAMPLE {
            sample.entry(index).or_insert_with(|| self.hasher.hash_one(&case.text[..]));
        }
        Ok(Case { origin: Origin::Generator(seed), answer: Answer::Required, ..case })
    }

    fn print(&self, seed: u64, mode: Mode) -> Result<Vec<u8>, Error> {
        let program = in_mode(&self.program, mode, Duration::MAX);
        let printed = program.ask("generator", &[0], &[seed.to_string().as_ref()], b"")?.stdout;
        Ok(self.reading.read(&printed[..]).unwrap_or(printed))
    }

    fn sample(&self) -> MutexGuard<'_, BTreeMap<u64, u64>> {
        self.sample.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What the user should know about the inputs so far.
    pub fn warning(&self) -> Option<String> {
        let (name, sample) = (self.program.name(), self.sample().clone());
        let (&index, &hash) = sample.first_key_value()?;
        let again = self.print(self.seed.for_generator(index), Mode::Warm);
        let is_unseeded = again.is_ok_and(|again| self.hasher.hash_one(&again[..]) != hash);
        let (inputs, distinct) = (sample.len(), sample.values().collect::<HashSet<_>>().len());

        let advice =
            "It should take its last argument as the seed, as in srand(atoi(argv[argc - 1]))";
        let warning = if distinct == 1 && inputs >= 3 {
            format!(
                "printed the same input for all {inputs} seeds: it seems to ignore the seed. {advice}"
            )
        } else if distinct * 10 <= inputs {
            let cause = if is_unseeded {
                format!("It seems to take its seed from the clock. {advice}")
            } else {
                "It has few inputs to choose from, or takes its seed from the clock".to_owned()
            };
            format!("printed only {distinct} distinct inputs for {inputs} seeds. {cause}")
        } else if is_unseeded {
            format!(
                "printed two different inputs for one seed, so --seed cannot repeat this search. {advice}"
            )
        } else {
            return None;
        };
        Some(format!("the generator `{name}` {warning}"))
    }
}
