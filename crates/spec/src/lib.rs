//! The input language of `docs/spec.md`. It opens no file and starts no process.
//!
//! ```
//! let spec = spec::Spec::parse("input.spec", "n\na[n]\n1 <= n <= 100\n|a| <= 9", &[])?;
//! let input = spec.generate(&spec::Request::default())?;
//! assert_eq!(spec.read(&spec.write(&input))?, input);
//! assert!(spec.read(b"2\n1 10\n").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `syntax` parses a spec and `lower` turns it into a `model`. `generate`, `list`, `mutate` and
//! `shrink` propose values to `solve`, which keeps them within the rules. Every input passes `check`.
//! They all know a property such as `sorted` only by its row in `property`.

mod check;
mod collapse;
pub mod cuts;
mod emit;
mod generate;
mod input;
mod list;
mod lower;
mod mistake;
mod model;
mod multiset;
mod mutate;
mod property;
mod shrink;
mod solve;
mod syntax;
mod text;
mod variable;

pub use generate::Request;
pub use input::Input;
pub use mistake::{Invalid, Mistake};
pub use mutate::{Dictionary, Mutation};
pub use shrink::Edit;
pub use variable::Variable;

use mistake::{Diagnostic, SpecText};
use model::{Model, Rule};

/// A statement's Input section, which some input is known to meet.
#[derive(Debug)]
pub struct Spec {
    spec: SpecText,
    model: Model,
    warnings: Vec<String>,
    smallest: Input,
    variables: Vec<Variable>,
}

impl Spec {
    /// Parses the `text` of the file `name`, followed by `more` lines from `--where`.
    /// Also refuses a spec for which it finds no input, or hardly any.
    pub fn parse(name: &str, text: &str, more: &[String]) -> Result<Self, Mistake> {
        let spec = SpecText::new(name, text, more);
        let draw = |doubt: Diagnostic| spec.mistake(doubt);
        let (mut model, smallest, mut warnings) = open(&spec).map_err(draw)?;
        // Added lines cut the bounds on purpose, so only the file is searched for a slip.
        let slips = match more {
            [] => collapse::check(&model, &smallest),
            _ => open(&SpecText::new(name, text, &[]))
                .map_or(Ok(Vec::new()), |(model, smallest, _)| collapse::check(&model, &smallest)),
        };
        warnings.extend(slips.map_err(draw)?);
        let warnings = warnings.iter().map(|warning| spec.draw(warning)).collect();
        let is_in_range = |rule: &Rule| rule.expr.range(&model.ranges).contains(rule.within.low);
        model.bounds.retain(|bound| bound.rules.iter().any(is_in_range));
        let variables = variable::variables(&model);
        Ok(Self { spec, model, warnings, smallest, variables })
    }

    /// A spec for editing `input`, with that input as it reads it. It is quick, because the input
    /// already shows that the constraints can be met.
    pub fn around(text: &str, input: &[u8]) -> Option<(Self, Input)> {
        let spec = SpecText::new("", text, &[]);
        let (model, _) = lower::lower(&spec, &syntax::parse(&spec).ok()?).ok()?;
        let input = text::read(&model, &spec, input).ok()?;
        let (smallest, warnings, variables) = (input.clone(), Vec::new(), Vec::new());
        Some((Self { spec, model, warnings, smallest, variables }, input))
    }

    /// Its text.
    pub fn lines(&self) -> &[String] {
        &self.spec.lines
    }

    /// What is allowed but probably not meant. Each is drawn like a [`Mistake`].
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The promises of its `?` lines, which nothing here checks.
    pub fn unchecked(&self) -> &[String] {
        &self.model.promises
    }

    /// Validates a text.
    pub fn read(&self, text: &[u8]) -> Result<Input, Invalid> {
        text::read(&self.model, &self.spec, text)
    }

    /// A C++ program that accepts just the texts which [`write`](Self::write) can give. With the
    /// arguments `--group NAME`, it holds its input to the spec of that one of the `groups`.
    pub fn validator(&self, groups: &[(&str, &Self)]) -> String {
        emit::validator(self, groups)
    }

    /// The text that a solution reads.
    pub fn write(&self, input: &Input) -> Vec<u8> {
        text::write(&self.model, &input.table)
    }

    /// About the size of the largest input, and never less. It is at most ten million.
    pub fn largest_size(&self) -> u64 {
        generate::largest_size(&self.model)
    }

    /// What an input can be large in.
    pub fn variables(&self) -> &[Variable] {
        &self.variables
    }

    /// The level of each of the [`variables`](Self::variables) in `input`.
    pub fn levels(&self, input: &Input) -> Vec<u128> {
        self.variables.iter().map(|variable| variable.level(&input.table)).collect()
    }

    /// The same request always gives the same input. Only an unknown shape is a mistake: where the
    /// constraints defeat a request, the input is a smaller one.
    pub fn generate(&self, request: &Request) -> Result<Input, Mistake> {
        generate::generate(&self.model, &self.smallest, request)
    }

    /// Requests for the inputs at the bounds, with the most telling first. They are as large as the
    /// size and the magnitude of `within` allow, and their seeds come from its seed.
    pub fn extremes(&self, within: &Request) -> Vec<Request> {
        generate::extremes(&self.model, within)
    }

    /// Up to about two thousand inputs with few small values, in rising size.
    pub fn tiny(&self) -> impl Iterator<Item = Input> + Send {
        list::tiny(&self.model, &self.smallest)
    }

    /// Every valid input with fewer values, simplest first. `None` if there are more than `most`,
    /// or if listing them would take long.
    pub fn shorter(&self, than: &Input, most: usize) -> Option<Vec<Input>> {
        list::shorter(&self.model, than, most)
    }

    /// Like [`shorter`](Self::shorter), for the inputs that have as many values and are simpler.
    pub fn lighter(&self, than: &Input, most: usize) -> Option<Vec<Input>> {
        list::lighter(&self.model, than, most)
    }

    /// The edits of one pass of shrinking, or `None` past the last pass. Many passes are empty.
    /// Those that remove values come first, from coarse to fine.
    pub fn edits<'a>(
        &'a self,
        input: &'a Input,
        pass: u32,
    ) -> Option<impl Iterator<Item = Edit> + Send + 'a> {
        shrink::edits(&self.model, input, pass)
    }

    /// The `input` after one of its own edits, if that is valid and simpler. No chain of simpler
    /// inputs is endless.
    pub fn apply(&self, input: &Input, edit: &Edit) -> Option<Input> {
        shrink::apply(&self.model, input, edit)
    }

    /// Another valid input that is much like `input`, if a few tries find one.
    pub fn mutate(&self, input: &Input, mutation: Mutation) -> Option<Input> {
        mutate::mutate(&self.model, input, mutation)
    }

    /// The pattern of `input`, repeated until it has up to `size` values, if that is valid.
    pub fn enlarge(&self, input: &Input, size: u64, seed: u64) -> Option<Input> {
        mutate::enlarge(&self.model, input, size, seed)
    }

    /// The input without its last case, and that case alone, if both are valid inputs.
    pub fn apart(&self, input: &Input) -> Option<[Input; 2]> {
        mutate::apart(&self.model, input)
    }

    /// Each bound that a test could reach, such as `n = 200000` or `k = n`.
    pub fn bounds(&self) -> Vec<String> {
        self.model.bounds.iter().map(|bound| bound.text.clone()).collect()
    }

    /// The positions in [`bounds`](Self::bounds) of those that this input reaches.
    pub fn reached(&self, input: &Input) -> Vec<usize> {
        let holds = |rule| check::holds_somewhere(&self.model, &input.table, rule);
        let bounds = &self.model.bounds;
        (0..bounds.len()).filter(|&bound| bounds[bound].rules.iter().any(holds)).collect()
    }
}

/// The model of a spec, its smallest input, and warnings.
fn open(spec: &SpecText) -> Result<(Model, Input, Vec<Diagnostic>), Diagnostic> {
    let (model, warnings) = lower::lower(spec, &syntax::parse(spec)?)?;
    let smallest = generate::smallest(&model).or_else(|doubt| list::first(&model).ok_or(doubt))?;
    Ok((model, smallest, warnings))
}
