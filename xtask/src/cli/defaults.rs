//! `cairn.toml`, in a problem's folder, holds flags that the command line need not repeat.

use std::ffi::OsString;
use std::fs::File;
use std::io::{Read, read_to_string};
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use judge::Error;
use statement::Judging;
use toml::{Table, Value};

use crate::errors::bad_file;
use crate::game::BuiltIn;
use crate::settings::{file_of, home, spec_of};

pub const FILE: &str = "cairn.toml";
const MOST_BYTES: u64 = 64 << 10;

/// The file for what a statement says, if it says anything. It holds only numbers and `true`.
pub fn written(judging: &Judging) -> Option<String> {
    let lines = [
        judging.time_limit.map(|seconds| format!("time-limit = {seconds}\n")),
        judging.memory_limit.map(|mebibytes| format!("memory-limit = {mebibytes}\n")),
        judging.tolerance.map(|tolerance| format!("tolerance = {tolerance:e}\n")),
        judging.ignores_case.then(|| "ignore-case = true\n".to_owned()),
        judging.has_several_answers.then(|| "several-answers = true\n".to_owned()),
    ];
    Some(String::from_iter(lines.into_iter().flatten())).filter(|text| !text.is_empty())
}

/// The file beside the first program or test that has one, or else in the problem's [`home`]. A game
/// has none.
pub fn file(matches: &ArgMatches) -> Option<PathBuf> {
    let typed = |id| matches.try_get_raw(id).ok().flatten().into_iter().flatten();
    let words =
        Vec::from_iter(["problem", "program", "words", "tests"].into_iter().flat_map(typed));
    let first = words.first().and_then(|word| word.to_str());
    let reference = typed("reference").find_map(file_of);
    let mut files = Vec::from_iter(words.iter().copied().filter_map(file_of));
    // A suite's only program may be its reference.
    let solution = files.first().or(reference.as_ref())?.clone();
    let spec = typed("spec").map(PathBuf::from).next();
    let has_generator = typed("generator").next().is_some();
    let spec = spec.or_else(|| spec_of(&solution, reference.as_deref(), has_generator));
    let home = spec.and_then(|spec| home(&spec, &solution, reference.as_deref()));
    files.push(solution);
    files.extend(home.filter(|_| first != Some("custom")).map(|it| it.join(FILE)));
    let is_a_game = first.and_then(BuiltIn::named).is_some();
    files.iter().map(|it| it.with_file_name(FILE)).find(|file| file.exists() && !is_a_game)
}

/// The flags of `file` that `command` has, and that those in `typed` do not overrule.
pub fn flags(
    file: &Path,
    cairn: &Command,
    command: &Command,
    typed: &ArgMatches,
) -> Result<Vec<OsString>, Error> {
    let is_typed =
        |it: &&Arg| typed.value_source(it.get_id().as_str()) == Some(ValueSource::CommandLine);
    let clash = |one: &Arg, other: &Arg| command.get_arg_conflicts_with(one).contains(&other);
    let is_overruled = |flag| {
        let mut typed = command.get_arguments().filter(is_typed);
        typed.any(|it| it == flag || clash(it, flag) || clash(flag, it))
    };
    let mut flags = Vec::new();
    for (key, value) in read(file)? {
        let refuse = |why: &str| bad_file(file, format!("`{}` {why}", key.escape_debug()));
        let is_named = |it: &&Arg| it.get_long() == Some(&key) && !it.is_hide_set();
        let known = cairn.get_subcommands().flat_map(Command::get_arguments).find(is_named);
        let known = known.ok_or_else(|| refuse("is no flag; write one as in `time-limit = 2`"))?;
        let mut kinds = known.get_value_names().unwrap_or_default().iter();
        if kinds.any(|it| ["PROGRAM", "FILE", "DIR"].contains(&it.as_str())) {
            return Err(refuse(
                "belongs on the command line, since this file cannot name a program or a path",
            ));
        }
        let words = words(&key, value)
            .ok_or_else(|| refuse("needs a number, a string, `true` or `false`"))?;
        if command.get_arguments().find(is_named).is_some_and(|flag| !is_overruled(flag)) {
            flags.extend(words);
        }
    }
    Ok(flags)
}

fn read(file: &Path) -> Result<Table, Error> {
    let text = File::open(file)
        .and_then(|it| read_to_string(judge::text::decoded(it).take(MOST_BYTES + 1)));
    match text {
        Ok(text) if text.len() as u64 > MOST_BYTES => Err(bad_file(file, "it is over 64 KiB long")),
        Ok(text) => text.parse().map_err(|cause| bad_file(file, cause)),
        Err(cause) => Err(bad_file(file, cause)),
    }
}

fn words(key: &str, value: Value) -> Option<Vec<OsString>> {
    let text = match value {
        Value::Boolean(is_set) => {
            return Some(Vec::from_iter(is_set.then(|| format!("--{key}").into())));
        }
        Value::Array(values) => {
            return Some(
                Option::<Vec<_>>::from_iter(values.into_iter().map(|it| words(key, it)))?.concat(),
            );
        }
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::String(text) => text,
        Value::Datetime(_) | Value::Table(_) => return None,
    };
    Some(vec![format!("--{key}={text}").into()])
}
