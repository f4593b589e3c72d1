//! The inputs of the user's own problem: those of a spec, of a generator, or of both.

mod generator;
mod guessed;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use engine::seed::Seed;
use engine::{Answer, Case, Listed, Plan, Proposal, Specified, Stage, case_of};
use judge::Error;
use rand::RngExt;
use spec::{Dictionary, Request, Spec, Variable};

use crate::errors::bad_file;
use crate::problem::{Evidence, Inputs, quoted};
use crate::report;
pub use generator::Generator;

/// Reading stops here. The spec's own limit on its length, which is lower, then refuses it.
const MOST_SPEC_BYTES: u64 = 1 << 20;
/// A stored input may be one that was too large for the reference, so the wait for it is short.
const STORED_INPUT_PATIENCE: Duration = Duration::from_secs(2);
/// How many further seeds are searched for a shorter failure, when the input cannot be edited.
const FURTHER_SEEDS: u64 = 500;
/// Their indices start here, far past those of any search.
const FIRST_FURTHER_INDEX: u64 = 1 << 30;

/// The spec in `file`, with `more` lines after it.
pub fn load_spec(file: &Path, more: &[String]) -> Result<Arc<Spec>, Error> {
    let mut text = String::new();
    let read =
        |opened| judge::text::decoded(opened).take(MOST_SPEC_BYTES).read_to_string(&mut text);
    File::open(file).and_then(read).map_err(|cause| bad_file(file, cause))?;
    Spec::parse(&file.display().to_string(), &text, more).map(Arc::new).map_err(bad_spec)
}

pub fn bad_spec(mistake: spec::Mistake) -> Error {
    Error::Usage(mistake.to_string())
}

pub struct OwnInputs {
    pub form: Form,
    /// If there is one, it makes the inputs instead of the spec.
    pub generator: Option<Generator>,
    pub seed: Seed,
}

/// What is known about the form of an input.
pub enum Form {
    Spec(Arc<Spec>, Box<Specified>),
    /// A validator can vouch for an edit, so the form is guessed.
    Guessed,
    Unknown,
}

impl OwnInputs {
    fn generated<'a>(
        &'a self,
        generator: &'a Generator,
        indices: std::ops::Range<u64>,
    ) -> impl Iterator<Item = Proposal<'a>> + Send {
        let check = |text: Vec<u8>| {
            let shown = matches!(self.form, Form::Spec(..)).then(|| quoted(&text));
            self.read(text).map_err(|cause| {
                let shown = shown.unwrap_or_default();
                Error::Setup(format!(
                    "the generator printed\n{shown}\nwhich breaks the spec: {cause}"
                ))
            })
        };
        indices.map(move |index| Proposal::new(move || generator.case(index, check)))
    }
}

impl Inputs for OwnInputs {
    fn read(&self, text: Vec<u8>) -> Result<Case, String> {
        match &self.form {
            Form::Spec(spec, _) => {
                let case = case_of(spec, spec.read(&text).map_err(|cause| cause.to_string())?);
                Ok(Case {
                    text: text.into(),
                    answer: Answer::Within(STORED_INPUT_PATIENCE),
                    ..case
                })
            }
            Form::Guessed => Ok(guessed::case(text)),
            Form::Unknown => Ok(Case::of_text(text)),
        }
    }

    fn bounds(&self) -> Vec<String> {
        if let Form::Spec(spec, _) = &self.form { spec.bounds() } else { Vec::new() }
    }

    fn unchecked(&self) -> &[String] {
        if let Form::Spec(spec, _) = &self.form { spec.unchecked() } else { &[] }
    }

    fn strategies(&self) -> Plan<'_, Evidence> {
        match (&self.generator, &self.form) {
            (Some(generator), _) => {
                vec![Listed::boxed(
                    Stage::Random,
                    self.generated(generator, 0..FIRST_FURTHER_INDEX),
                )]
            }
            (None, Form::Spec(_, specified)) => specified.plan(),
            (None, _) => Vec::new(),
        }
    }

    fn learning_strategies(&self, dictionary: Dictionary) -> Plan<'_, Evidence> {
        match (&self.generator, &self.form) {
            (None, Form::Spec(_, specified)) => specified.learning_plan(dictionary),
            _ => Vec::new(),
        }
    }

    fn typical(&self) -> Result<Vec<Case>, engine::Error> {
        match (&self.generator, &self.form) {
            (None, Form::Spec(_, specified)) => specified.on_one_scale(),
            _ => Ok(Vec::new()),
        }
    }

    fn variables(&self) -> &[Variable] {
        if let Form::Spec(spec, _) = &self.form { spec.variables() } else { &[] }
    }

    fn others(&self) -> Vec<Proposal<'_>> {
        let indices = FIRST_FURTHER_INDEX..FIRST_FURTHER_INDEX + FURTHER_SEEDS;
        self.generator.iter().flat_map(|it| self.generated(it, indices.clone())).collect()
    }

    fn generate(&self, index: u64, size: Option<u64>, shape: Option<&str>) -> Result<Case, Error> {
        let Form::Spec(spec, _) = &self.form else {
            return Err(Error::Usage("the problem has no spec".to_owned()));
        };
        let seed = self.seed.rng(index).random();
        let request = Request { seed, size, shape: shape.map(str::to_owned), ..Request::default() };
        let case = case_of(spec, spec.generate(&request).map_err(bad_spec)?);
        let wanted = size
            .or((shape == Some("max")).then_some(u64::MAX))
            .map(|it| it.min(spec.largest_size()));
        if index == 0
            && matches!(shape, None | Some("max"))
            && wanted.is_some_and(|it| it > 20 + 10 * case.size)
        {
            report::warn(format!("the constraints kept this input to {}", report::size(case.size)));
        }
        Ok(case)
    }

    fn warnings(&self) -> Vec<String> {
        self.generator.iter().filter_map(Generator::warning).collect()
    }
}
