//! The flags of a search, resolved once: defaults filled in, and nonsense refused.

mod choice;
mod neighbours;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use engine::seed::Seed;
use engine::{Budget, Stop};
use judge::Error;

use crate::cli::{Flags, JudgingArgs, SearchArgs, flags};
use crate::game::{BuiltIn, Scope};
use crate::report;
pub use choice::{Choice, Own};
pub use neighbours::{file_of, home, spec_of};

const DEFAULT_TIME: Duration = Duration::from_secs(13);
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(20);
const SHRINK_RUNS_FOR_PROGRAMS: u64 = 5_000;
const SHRINK_RUNS_FOR_SOLVERS: u64 = 2_000_000;

const UNJUDGED: &str = "several answers can be right and there is no checker, so no output is judged. \
    If there is only one, take `several-answers` out of cairn.toml or the flags";

const PROGRAM_FLAGS: &[&str] = &[
    "time-limit",
    "memory-limit",
    "output-limit",
    "stack-limit",
    "sanitize",
    "no-sanitize",
    "cold",
    "io",
    "ignore-case",
];
const OWN_PROBLEM_FLAGS: &[&str] = &[
    "spec",
    "where",
    "gen",
    "ref",
    "validator",
    "name",
    "samples",
    "several-answers",
    "checker",
    "interactor",
    "checker-style",
    "tolerance",
    "exact",
];
const COMPARING_FLAGS: &[&str] = &["tolerance", "exact", "ignore-case"];
const SHRINK_FLAGS: &[&str] = &["shrink-runs", "shrink-time"];
/// These choose inputs or the form of the report, so the command that runs one input drops them.
const SEARCH_FLAGS: &[&str] =
    &["seed", "cases", "time", "max-size", "exhaustive", "jobs", "json", "replay", "shrink"];

pub struct Settings {
    /// There are several only when the built-in solvers are checked on every game.
    pub problems: Vec<Choice>,
    /// With none, the built-in solvers are the subject.
    pub programs: Vec<OsString>,
    pub seed: Seed,
    pub judging: JudgingArgs,
    pub stop: Stop,
    pub budget: Budget,
    pub is_warm: bool,
    /// The PROBLEM as it was typed. The short form has none.
    problem_word: Option<OsString>,
    flags: Flags,
}

impl Settings {
    /// `words` are the PROBLEM, if any, and then the programs.
    pub fn resolve(
        words: &[OsString],
        args: &SearchArgs,
        seed: Seed,
        flags: Flags,
    ) -> Result<Self, Error> {
        let problem_word = words.first().filter(|word| is_problem(word)).cloned();
        let programs = words[problem_word.iter().len()..].to_vec();
        if let (None, Some(first)) = (&problem_word, words.first()) {
            check_is_program(first)?;
        }
        let scope = Scope {
            is_for_program: !programs.is_empty(),
            max_size: args.max_size,
            exhaustive: args.exhaustive,
        };
        let is_counted = args.cases.is_some() && args.time.is_none();
        let mut judging = args.judging.clone();
        let problems = match problem_word.as_ref().and_then(|word| BuiltIn::named(word.to_str()?)) {
            Some(built_in) => vec![Choice::Game(built_in, scope)],
            None if words.is_empty() => {
                BuiltIn::one_of_each_game().map(|built_in| Choice::Game(built_in, scope)).collect()
            }
            None => {
                let mut own = args.own.clone();
                let named_spec = problem_word.as_ref().map(Path::new);
                let is_short_form = named_spec.is_none_or(|word| word != Path::new("custom"));
                let fill_in =
                    || neighbours::fill_in(named_spec, &programs, &flags, &mut own, &mut judging);
                let folder = is_short_form.then(fill_in).transpose()?;
                own.several_answers &=
                    judging.comparison.checker.is_none() && judging.comparison.interactor.is_none();
                if own.several_answers {
                    own.reference = None;
                    report::warn(UNJUDGED);
                }
                let choice = Choice::own(own, args.max_size, folder)?;
                choice.require_finished().map(|()| vec![choice])?
            }
        };
        let runs =
            if programs.is_empty() { SHRINK_RUNS_FOR_SOLVERS } else { SHRINK_RUNS_FOR_PROGRAMS };
        let settings = Self {
            problems,
            programs,
            seed,
            judging,
            // A replay is one run, so a launcher would gain nothing.
            is_warm: scope.is_for_program && !args.cold && !flags.has_any(&["replay"]),
            problem_word,
            stop: match (args.cases, args.time, args.exhaustive) {
                (None, None, None) => Stop::AfterAbout(DEFAULT_TIME),
                (cases, time, _) => Stop::At { cases, time },
            },
            budget: Budget {
                runs: args.shrink_runs.unwrap_or(runs),
                // A clock would make the result of a counted search depend on the machine.
                time: args.shrink_time.or((!is_counted).then_some(DEFAULT_SHRINK_TIME)),
            },
            flags,
        };
        settings.check().map(|()| settings)
    }

    /// Like `resolve`, but the reference may be the only program. Helpers are then found beside it.
    pub fn for_suite(
        words: &[OsString],
        args: &SearchArgs,
        seed: Seed,
        flags: Flags,
    ) -> Result<Self, Error> {
        let alone = args.own.reference.clone().filter(|_| words.iter().all(|it| is_problem(it)));
        let mut settings = Self::resolve(&[words, alone.as_slice()].concat(), args, seed, flags)?;
        settings.programs.retain(|_| alone.is_none());
        Ok(settings)
    }

    /// Refuses flags that would silently do nothing.
    fn check(&self) -> Result<(), Error> {
        let flags = &self.flags;
        if self.programs.is_empty() {
            flags.refuse(PROGRAM_FLAGS, "needs a PROGRAM to apply to")?;
        }
        self.problems.iter().try_for_each(|choice| match choice {
            Choice::Game(built_in, scope) => {
                flags.refuse(OWN_PROBLEM_FLAGS, "is only for `stress custom`")?;
                built_in.check(*scope)
            }
            Choice::Own(own) => self.check_own(own),
        })
    }

    fn check_own(&self, Own { args, spec, folder, .. }: &Own) -> Result<(), Error> {
        let flags = &self.flags;
        flags.refuse(&["exhaustive"], "is only for the built-in problems")?;
        if spec.is_none() {
            flags.refuse(&["where"], "needs a spec to add to")?;
        }
        if spec.is_none() || args.generator.is_some() {
            flags.refuse(&["max-size"], "is only for the inputs that cairn makes itself")?;
        }
        let has_samples = flags.has_any(&["samples"])
            || folder.as_deref().is_some_and(|it| !judge::find_samples(it).is_empty());
        if args.reference.is_none() && !has_samples {
            flags.refuse(COMPARING_FLAGS, "needs --ref, for an answer to compare with")?;
        }
        let has_inputs =
            spec.is_some() || args.generator.is_some() || flags.has_any(&["replay", "shrink"]);
        let message = match &self.problem_word {
            _ if has_inputs && !self.programs.is_empty() => return Ok(()),
            Some(_) => {
                "a custom problem needs a PROGRAM, and --spec or --gen, as in \
                 `cairn stress custom sol.cpp --gen gen.py --ref slow.cpp`"
            }
            None => {
                "there is no input.spec and no gen.* beside the solution. Run `cairn new` on the \
                 statement, or write its Input section in input.spec, for example\n  n\n  a[n]\n  1 <= n <= 2*10^5\n  |a| <= 10^9\n\
                 and put a brute force beside it, for example brute.py"
            }
        };
        Err(Error::Usage(message.to_owned()))
    }

    /// Whether the flags set a budget for shrinking.
    pub fn has_shrink_flags(&self) -> bool {
        self.flags.has_any(SHRINK_FLAGS)
    }

    /// The arguments that give `file` to `--replay` or `--shrink`, with the same programs and limits.
    pub fn arguments_for(&self, choice: &Choice, flag: &str, file: &Path) -> Vec<OsString> {
        let problem = match choice {
            Choice::Game(built_in, _) => Some(built_in.name.into()),
            Choice::Own(_) => self.problem_word.clone(),
        };
        let mut arguments = Vec::from_iter(std::iter::once("stress".into()).chain(problem));
        arguments.extend(self.programs.iter().map(|program| not_a_flag(program)));
        arguments.extend(self.flags.words_except(&[SEARCH_FLAGS, SHRINK_FLAGS].concat()));
        arguments.extend(flags::words(flag, Some(file.as_os_str())));
        arguments
    }
}

fn is_problem(word: &OsStr) -> bool {
    word == "custom"
        || choice::is_spec(word.as_ref())
        || word.to_str().and_then(BuiltIn::named).is_some()
}

/// A single word that is not a file is more likely a mistyped problem than a command.
fn check_is_program(word: &OsStr) -> Result<(), Error> {
    let name = word.to_string_lossy();
    if file_of(word).is_some() || name.contains(' ') {
        return Ok(());
    }
    let known = BuiltIn::names();
    Err(Error::Usage(format!("there is no file `{name}`, and the problems are {known} and custom")))
}

fn not_a_flag(program: &OsStr) -> OsString {
    let prefix = if program.as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
    [prefix.as_ref(), program].into_iter().collect()
}
