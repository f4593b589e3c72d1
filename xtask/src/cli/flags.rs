//! The flags on the command line, as they were typed.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use judge::Error;

#[derive(Debug, Clone, Default)]
pub struct Flags(Vec<Flag>);

#[derive(Debug, Clone)]
struct Flag {
    name: String,
    value: Option<OsString>,
}

impl Flags {
    /// The flags of `command` that are in `matches`, in the order of its help text.
    pub fn given(command: &Command, matches: &ArgMatches) -> Self {
        let mut flags = Vec::new();
        for argument in command.get_arguments() {
            let (id, Some(name)) = (argument.get_id().as_str(), argument.get_long()) else {
                continue;
            };
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let takes_value = argument.get_action().takes_values();
                flags.extend(matches.get_raw(id).into_iter().flatten().map(|value| Flag {
                    name: name.to_owned(),
                    value: takes_value.then(|| value.to_owned()),
                }));
            }
        }
        Self(flags)
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        self.refuse(names, "").is_err()
    }

    /// Fails if one of these flags was given, with `reason` after its name.
    pub fn refuse(&self, names: &[&str], reason: &str) -> Result<(), Error> {
        match self.0.iter().find(|flag| names.contains(&flag.name.as_str())) {
            Some(flag) => Err(Error::Usage(format!("--{} {reason}", flag.name))),
            None => Ok(()),
        }
    }

    /// The words that give the flags again, apart from those with these names.
    pub fn words_except(&self, names: &[&str]) -> impl Iterator<Item = OsString> {
        let kept = self.0.iter().filter(|flag| !names.contains(&flag.name.as_str()));
        kept.flat_map(|flag| words(&flag.name, flag.value.as_deref()))
    }
}

/// A flag as it is typed. A value that looks like a flag is joined to it with `=`.
pub fn words(name: &str, value: Option<&OsStr>) -> Vec<OsString> {
    let flag = OsString::from(format!("--{name}"));
    match value {
        Some(value) if value.as_encoded_bytes().starts_with(b"-") => {
            vec![[&flag, OsStr::new("="), value].into_iter().collect()]
        }
        value => std::iter::once(flag).chain(value.map(OsStr::to_owned)).collect(),
    }
}
