//! The flags of a search, resolved once: defaults filled in, and nonsense refused.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use judge::{Error, Limits};

use crate::cli::{Flags, JudgingArgs, OwnArgs, SearchArgs, flags};
use crate::game::{BUILT_IN, BuiltIn, Scope};
use crate::search::{Budget, Stop};
use crate::seed::Seed;

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(20);
const SHRINK_RUNS_FOR_PROGRAMS: u64 = 5_000;
const SHRINK_RUNS_FOR_SOLVERS: u64 = 2_000_000;

const PROGRAM_FLAGS: &[&str] =
    &["time-limit", "memory-limit", "output-limit", "stack-limit", "sanitize", "io", "ignore-case"];
const OWN_PROBLEM_FLAGS: &[&str] = &[
    "gen",
    "ref",
    "validator",
    "name",
    "checker",
    "interactor",
    "checker-style",
    "tolerance",
    "exact",
];
const GAME_FLAGS: &[&str] = &["max-size", "exhaustive"];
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
    flags: Flags,
}

/// Which problem to set up.
pub enum Choice {
    Game(&'static BuiltIn, Scope),
    Own(Box<OwnArgs>),
}

impl Choice {
    /// The limits that hold where no flag sets one.
    pub fn limits(&self) -> Limits {
        match self {
            Self::Game(built_in, _) => built_in.limits(),
            Self::Own(_) => Limits::default(),
        }
    }
}

impl Settings {
    /// `words` are the PROBLEM, if any, and then the programs.
    pub fn resolve(
        words: &[OsString],
        args: &SearchArgs,
        seed: Seed,
        flags: Flags,
    ) -> Result<Self, Error> {
        let programs = words.get(1..).unwrap_or_default().to_vec();
        let scope = Scope {
            is_for_program: !programs.is_empty(),
            max_size: args.max_size,
            exhaustive: args.exhaustive,
        };
        let game = |built_in: &'static BuiltIn| Choice::Game(built_in, scope);
        let problems = match words.first().map(|word| word.to_string_lossy()).as_deref() {
            None => BuiltIn::one_of_each_game().map(game).collect(),
            Some("custom") => vec![Choice::Own(Box::new(args.own.clone()))],
            Some(name) => vec![game(BuiltIn::named(name).ok_or_else(|| unknown_problem(name))?)],
        };
        let is_counted = args.cases.is_some() && args.time.is_none();
        let runs =
            if programs.is_empty() { SHRINK_RUNS_FOR_SOLVERS } else { SHRINK_RUNS_FOR_PROGRAMS };
        let settings = Self {
            problems,
            programs,
            seed,
            judging: args.judging.clone(),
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
            Choice::Own(own) => {
                flags.refuse(GAME_FLAGS, "is only for the built-in problems")?;
                if own.reference.is_none() {
                    let comparing = ["tolerance", "exact", "ignore-case"];
                    flags.refuse(&comparing, "needs --ref, for an answer to compare with")?;
                }
                let has_inputs = own.generator.is_some() || flags.has_any(&["replay", "shrink"]);
                if self.programs.is_empty() || !has_inputs {
                    return Err(Error::Usage(
                        "a custom problem needs a PROGRAM and --gen, as in \
                         `cairn stress custom sol.cpp --gen gen.py --ref slow.cpp`"
                            .to_owned(),
                    ));
                }
                Ok(())
            }
        })
    }

    /// Whether the flags set a budget for shrinking.
    pub fn has_shrink_flags(&self) -> bool {
        self.flags.has_any(SHRINK_FLAGS)
    }

    /// The arguments that give `file` to `--replay` or `--shrink`, with the same programs and limits.
    pub fn arguments_for(&self, choice: &Choice, flag: &str, file: &Path) -> Vec<OsString> {
        let problem = match choice {
            Choice::Game(built_in, _) => built_in.name,
            Choice::Own(_) => "custom",
        };
        let mut arguments = vec!["stress".into(), problem.into()];
        arguments.extend(self.programs.iter().map(|program| not_a_flag(program)));
        arguments.extend(self.flags.words_except(&[SEARCH_FLAGS, SHRINK_FLAGS].concat()));
        arguments.extend(flags::words(flag, Some(file.as_os_str())));
        arguments
    }
}

fn unknown_problem(name: &str) -> Error {
    let known: Vec<_> = BUILT_IN.iter().map(|built_in| built_in.name).collect();
    Error::Usage(format!("there is no problem `{name}`; there are {} and custom", known.join(", ")))
}

fn not_a_flag(program: &OsStr) -> OsString {
    let prefix = if program.as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
    [prefix.as_ref(), program].into_iter().collect()
}
