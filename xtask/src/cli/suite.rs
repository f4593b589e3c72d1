//! The options of `cairn suite`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::SearchArgs;

#[derive(Debug, Args)]
#[command(override_usage = "cairn suite [PROBLEM] [PROGRAM]... --out DIR [OPTIONS]")]
#[command(after_help = "\
Examples:
  cairn suite wrong/* --spec input.spec --ref sol.cpp --out tests
  cairn suite --ref sol.cpp --mutants --out tests
  cairn suite slow.py --ref sol.cpp --group 'small:30:n <= 100' --group full:70 --out tests
  cairn suite pebble wrong/* --out pebble --package")]
pub struct SuiteArgs {
    /// The programs that the tests should fail, after a PROBLEM as for `stress`
    #[arg(required_unless_present = "reference", value_name = "PROGRAM")]
    pub words: Vec<OsString>,
    /// The folder of tests. Those that are there already are kept
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Write a Kattis package, with the tests, limits, validators and submissions
    #[arg(long)]
    pub package: bool,
    /// Also fail the wrong programs that `cairn mutate` makes of the --ref
    #[arg(long)]
    pub mutants: bool,
    /// A subtask, with tests of its own that meet one more line of the spec; may repeat
    #[arg(long = "group", value_name = "NAME:POINTS:CONSTRAINT", value_parser = group)]
    pub groups: Vec<GroupArg>,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Debug, Clone)]
pub struct GroupArg {
    pub name: String,
    pub points: u16,
    /// With none, the group has the whole problem's bounds.
    pub constraint: Option<String>,
}

fn group(text: &str) -> Result<GroupArg, String> {
    let mut parts = text.splitn(3, ':').map(str::trim);
    let (Some(name), Some(Ok(points))) = (parts.next(), parts.next().map(str::parse)) else {
        return Err(
            "expected a name and whole points, as in `small:30:n <= 100` or `full:70`".into()
        );
    };
    let is_allowed = |(at, c): (_, char)| c.is_ascii_alphanumeric() || at > 0 && "_-".contains(c);
    if !name.char_indices().all(is_allowed) || ["", "sample"].contains(&name) {
        return Err("a name has letters, digits, `_` and `-`, and is not `sample`".into());
    }
    let constraint = parts.next().filter(|it| !it.is_empty()).map(str::to_owned);
    Ok(GroupArg { name: name.to_owned(), points, constraint })
}
