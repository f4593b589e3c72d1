//! Builds a problem and its programs from the settings, side by side.

use std::ffi::{OsStr, OsString};

use engine::Specified;
use engine::seed::Seed;
use judge::{
    BuildHints, CheckerStyle, Comparison, Error, Instrument, Interactor, Limits, Options, Program,
    Rules, Runner, Workplace,
};

use crate::cli::JudgingArgs;
use crate::own::{Form, Generator, OwnInputs};
use crate::problem::{Helpers, Judging, Oracle, Problem, Reference};
use crate::report;
use crate::settings::{Choice, Own, Settings, file_of};
use crate::threads::both;

pub struct Setup<'a> {
    runner: &'a Runner,
    args: &'a JudgingArgs,
    /// How a solution is built and run.
    pub options: Options,
}

impl<'a> Setup<'a> {
    /// `limits` are the problem's own, which the flags in `args` may change.
    pub fn new(runner: &'a Runner, args: &'a JudgingArgs, limits: Limits) -> Self {
        Self::over(runner, args, Options { limits, ..Options::default() })
    }

    /// `own` are a package's options, which the flags in `args` may change.
    pub fn over(runner: &'a Runner, args: &'a JudgingArgs, own: Options) -> Self {
        let options = Options {
            limits: args.running.over(own.limits),
            instrument: args.running.sanitize.then_some(Instrument::StrictSanitizers),
            workplace: args.running.io.clone().unwrap_or(Workplace::Private),
            ..own
        };
        Self { runner, args, options }
    }

    /// A search runs many small inputs, so its programs run warm unless the user says not to.
    pub fn for_search(runner: &'a Runner, settings: &'a Settings, choice: &Choice) -> Self {
        let mut setup = Self::new(runner, &settings.judging, choice.limits());
        setup.options.warm = settings.is_warm;
        setup
    }

    /// Builds `programs` while `rest` builds what else is needed. Each has a result of its own.
    pub fn with_solutions<T>(
        &self,
        programs: &[OsString],
        rest: impl FnOnce() -> Result<T, Error>,
    ) -> Result<(Vec<Result<Program, Error>>, T), Error> {
        let programs = Vec::from_iter(programs.iter().map(|it| (&**it, &self.options.hints)));
        self.with_hinted_solutions(&programs, rest)
    }

    /// Like `with_solutions`, where a package says how each program is built.
    pub fn with_hinted_solutions<T>(
        &self,
        programs: &[(&OsStr, &BuildHints)],
        rest: impl FnOnce() -> Result<T, Error>,
    ) -> Result<(Vec<Result<Program, Error>>, T), Error> {
        use rayon::prelude::*;
        let build_one = |&(program, hints): &(_, &BuildHints)| {
            let options = Options { hints: hints.clone(), ..self.options.clone() };
            Self { options, ..*self }.solution(program)
        };
        let build_all = || programs.par_iter().map(build_one).collect();
        let (solutions, rest) =
            report::with_progress(|| "building".to_owned(), || both(build_all, rest));
        Ok((solutions, rest?))
    }

    pub fn solution(&self, argument: &OsStr) -> Result<Program, Error> {
        let program = Program::build(self.runner, argument, &self.options)?;
        if self.args.running.sanitize && !program.is_sanitized() {
            report::warn(format!(
                "--sanitize does nothing for `{}`: it needs a C or C++ source file",
                program.name()
            ));
        }
        Ok(program)
    }

    pub fn judging(&self) -> Result<Judging, Error> {
        let args = &self.args.comparison;
        let helper = |role, argument| self.helper(role, argument, Workplace::Private);
        let interactor = helper("interactor", &args.interactor)?;
        let comparison = match helper("checker", &args.checker)? {
            Some(_) if interactor.is_some() && args.style() == CheckerStyle::Kattis => {
                let message =
                    "a Kattis interactor judges the solution itself, so it takes no --checker";
                return Err(Error::Usage(message.to_owned()));
            }
            Some(checker) => judge::Checker::new(checker, args.style()).into(),
            None if args.checker_style.is_some() && interactor.is_none() => {
                let message = "--checker-style needs a --checker or an --interactor";
                return Err(Error::Usage(message.to_owned()));
            }
            None if args.exact => Comparison::Exact,
            None => {
                let (ignore_case, tolerance) = (args.ignore_case, args.tolerance);
                Comparison::Rules(Rules { ignore_case, tolerance, ..Rules::default() })
            }
        };
        let interactor = interactor.map(|program| Interactor::new(program, args.style()));
        Ok(Judging { comparison, interactor })
    }

    pub fn problem(&self, choice: &Choice, seed: Seed) -> Result<Problem, Error> {
        match choice {
            Choice::Game(built_in, scope) => Ok(built_in.problem(seed, *scope, self.judging()?)),
            Choice::Own(own) => self.own_problem(own, seed),
        }
    }

    fn own_problem(&self, own: &Own, seed: Seed) -> Result<Problem, Error> {
        let Own { args: own, spec, max_size, .. } = own;
        // A generator may keep a log or a counter, so it alone works in the current folder.
        let generator = || self.helper("generator", &own.generator, Workplace::Current);
        let reference = || self.helper("reference", &own.reference, self.options.workplace.clone());
        let validator = || self.helper("validator", &own.validator, Workplace::Private);
        let (generator, (reference, (validator, judging))) =
            both(generator, || both(reference, || both(validator, || self.judging())));
        let (judging, generator, reference, validator) =
            (judging?, generator?, reference?, validator?);

        let stem = own.spec.as_deref().and_then(|file| Some(file.file_stem()?.to_string_lossy()));
        let stem = stem.as_deref().or(generator.as_ref().map(Program::stem));
        let name = own.name.as_deref().or(stem).unwrap_or("custom").to_owned();
        let form = match spec {
            Some(spec) => {
                // An interactor may read the answer, so it cannot run without one.
                let needs_answers = judging.interactor.is_some();
                let specified = Specified::new(spec.clone(), seed, *max_size, needs_answers);
                Form::Spec(spec.clone(), Box::new(specified))
            }
            None if validator.is_some() => Form::Guessed,
            None => Form::Unknown,
        };
        let generator = generator.map(|it| Generator::new(it, seed, judging.comparison.clone()));
        let reference = reference.map(|program| Box::new(Reference::new(program)));
        let defined_in = own.spec.clone().or_else(|| file_of(own.generator.as_ref()?));
        // A name that the user chose says which problem is meant.
        let defined_in = defined_in.filter(|_| own.name.is_none());
        let has_promises = spec.as_ref().is_some_and(|spec| !spec.unchecked().is_empty());
        let oracle = reference.map_or(Oracle::Nobody, Oracle::Reference);
        let helpers = Helpers::new(validator, oracle, has_promises);
        Ok(Problem {
            name,
            defined_in,
            inputs: Box::new(OwnInputs { form, generator, seed }),
            helpers,
            judging,
        })
    }

    fn helper(
        &self,
        role: &str,
        argument: &Option<OsString>,
        workplace: Workplace,
    ) -> Result<Option<Program>, Error> {
        // What these two say is confirmed in a new process before it counts against a solution.
        let shares_process = ["reference", "validator"].contains(&role);
        let options = Options { shares_process, ..self.options.for_helper(workplace) };
        let program = argument.as_ref().map(|it| Program::build(self.runner, it, &options));
        program.transpose().map_err(|error| error.after(format_args!("for the {role}, ")))
    }
}
