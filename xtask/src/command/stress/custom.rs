//! Sets up the search for the user's own problem.

use std::ffi::OsString;
use std::path::Path;

use judge::{Comparison, Error, Limits, Program};

use super::{Description, Setup, Stress};
use crate::command::{bad_file, open, prepare};
use crate::custom::{Custom, FURTHER_SEEDS, Input, Origin};
use crate::report::{self, stress::Checked};
use crate::search::{Found, Shrunk};

impl Stress<'_> {
    pub(super) fn search_custom(&mut self) -> Result<(), Error> {
        let args = self.args;
        let custom = &self.build_custom()?;
        let stem = custom.generator.as_ref().map_or("custom", Program::stem);
        let problem = args.custom.name.as_deref().unwrap_or(stem);

        let read = |file: &Path| {
            let text =
                custom.comparison.read(open(file)?).map_err(|cause| bad_file(file, cause))?;
            match custom.validate(&text) {
                Ok(()) => Ok(Input { text, origin: Origin::File(file.to_owned()) }),
                Err(Error::Setup(cause)) => Err(bad_file(file, cause)),
                Err(other) => Err(other),
            }
        };
        let plan = match &args.replay {
            Some(file) => vec![Custom::replays(vec![read(file)?])],
            None => vec![Custom::replays(self.load_saved(problem, read)?), Custom::generated()],
        };
        let has_judge =
            custom.reference.is_some() || matches!(custom.comparison, Comparison::Checker(..));
        let checked =
            &|| if has_judge { Checked::Program } else { Checked::ProgramButNotItsOutput };
        let setup = Setup {
            checked,
            problem,
            inputs: custom,
            subject: custom,
            plan,
            stop: args.stop(0, 1),
        };
        let searched = self.search(setup, |found| Description {
            text: found.input.text.clone(),
            explanation: Vec::new(),
            remark: remark(custom, found),
        });
        custom.ignored_seed().into_iter().for_each(report::warn);
        searched
    }

    fn build_custom(&self) -> Result<Custom, Error> {
        let args = self.args;
        let has_inputs = args.custom.generator.is_some() || args.replay.is_some();
        let Some(program) = args.program.as_ref().filter(|_| has_inputs) else {
            let example = "cairn stress custom sol.cpp --gen gen.py --ref slow.cpp";
            return Err(Error::Usage(format!(
                "a custom problem needs a PROGRAM and --gen, as in `{example}`"
            )));
        };
        let program = prepare(self.runner, program, &args.limits, Limits::default())?;
        let limits = args.limits.over(Limits::default());
        let helper = |role: &str, argument: &Option<OsString>| {
            let built = argument.as_ref().map(|argument| {
                Program::prepare(self.runner, argument, limits.for_helpers(), false)
            });
            built.transpose().map_err(|error| error.after(format_args!("for the {role}, ")))
        };
        report::with_progress(
            || "building the helpers".to_owned(),
            || {
                Ok(Custom {
                    program,
                    generator: helper("generator", &args.custom.generator)?,
                    reference: helper("reference", &args.custom.reference)?,
                    validator: helper("validator", &args.custom.validator)?,
                    comparison: args.comparison.prepare(self.runner, limits)?,
                    seed: self.seed,
                    variety: Default::default(),
                    last_batch: Default::default(),
                })
            },
        )
    }
}

/// With no validator, the input is one that the generator printed.
fn remark(custom: &Custom, found: &Found<Input>) -> Option<String> {
    (custom.validator.is_none() && matches!(found.shrunk, Shrunk::Locally | Shrunk::OutOfRuns))
        .then(|| {
            format!(
                "This is {}: the shortest failure in up to {FURTHER_SEEDS} further seeds.\n\
             With a --validator, cairn would shrink the input itself.",
                custom.source(&found.input.origin)
            )
        })
}
