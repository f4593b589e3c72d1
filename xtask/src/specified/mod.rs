//! A problem whose inputs are described by a spec.

mod reach;
mod source;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use judge::Error;
use spec::Spec;

use crate::problem::{Edit, Format, Input, Invalid, Lazy, Need, Parsed, edits_from};
pub use source::SpecSource;

/// Reading stops here. The spec's own limit on its length, which is lower, then refuses it.
const MOST_SPEC_BYTES: u64 = 1 << 20;
/// A stored input may be one that was too large for the reference, so the wait for it is short.
const STORED_INPUT_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct SpecFormat {
    /// The stem of the spec's file.
    pub name: String,
    spec: Arc<Spec>,
}

impl SpecFormat {
    /// `more` holds further lines for the spec.
    pub fn load(file: &Path, more: &[String]) -> Result<Self, Error> {
        let (shown, mut text) = (file.display().to_string(), String::new());
        File::open(file)
            .and_then(|opened| {
                judge::text::decoded(opened).take(MOST_SPEC_BYTES).read_to_string(&mut text)
            })
            .map_err(|cause| Error::Usage(format!("{shown}: {cause}")))?;
        let spec = Spec::parse(&shown, &text, more).map_err(bad_spec)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, spec: Arc::new(spec) })
    }

    pub fn warnings(&self) -> &[String] {
        self.spec.warnings()
    }

    fn input(&self, values: &spec::Input) -> Input {
        Input::new(self.spec.write(values), values.size())
    }
}

fn bad_spec(mistake: spec::Mistake) -> Error {
    Error::Usage(mistake.to_string())
}

impl Format for SpecFormat {
    fn read(&self, text: Vec<u8>) -> Result<Input, Invalid> {
        let values = self.spec.read(&text).map_err(|cause| Invalid(cause.to_string()))?;
        Ok(Input { need: Need::Within(STORED_INPUT_PATIENCE), ..self.input(&values) })
    }

    fn bounds(&self) -> Vec<String> {
        self.spec.bounds()
    }

    fn bounds_reached(&self, input: &Input) -> Vec<usize> {
        self.spec.read(&input.text).map(|values| self.spec.reached(&values)).unwrap_or_default()
    }

    fn parse<'a>(&'a self, input: &'a Input) -> Option<Box<dyn Parsed + 'a>> {
        Some(Box::new(Values { format: self, values: self.spec.read(&input.text).ok()? }))
    }
}

struct Values<'a> {
    format: &'a SpecFormat,
    values: spec::Input,
}

impl Parsed for Values<'_> {
    fn edits(&self, pass: u32) -> Option<Lazy<'_, Edit<'_>>> {
        let Self { format, values } = self;
        let apply = move |edit: &_| Some(format.input(&format.spec.apply(values, edit)?));
        Some(edits_from(format.spec.edits(values, pass)?, apply))
    }

    fn smaller(&self, most: usize) -> Option<Lazy<'_, Input>> {
        let smaller = self.format.spec.shorter(&self.values, most)?;
        Some(Box::new(smaller.into_iter().map(|values| self.format.input(&values))))
    }
}
