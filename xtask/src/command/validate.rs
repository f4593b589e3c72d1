//! `cairn validate`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use judge::{Error, Runner};

use super::{bad_file, open};
use crate::cli::{JudgingArgs, ValidateArgs};
use crate::exit::Exit;
use crate::problem::{Input, Invalid, Problem};
use crate::report::validate::Report;
use crate::seed::Seed;
use crate::settings::Choice;
use crate::setup::Setup;

pub fn run(args: &ValidateArgs, runner: &Runner) -> Result<Exit, Error> {
    let choice = Choice::of_game_or_spec(&args.spec, &args.more, None)?;
    let problem =
        Setup::new(runner, &JudgingArgs::default(), choice.limits()).problem(&choice, Seed(0))?;

    let has_folder = args.inputs.iter().any(|path| path.is_dir());
    let stdin = [PathBuf::from("-")];
    let (mut report, mut reached) = (Report::default(), HashSet::new());
    for file in files_in(if args.inputs.is_empty() { &stdin } else { &args.inputs })? {
        report.inputs += 1;
        match check(&problem, &file, args.exact)? {
            Ok(input) if has_folder => reached.extend(problem.format.bounds_reached(&input)),
            Ok(_) => {}
            Err(Invalid(cause)) => report.invalid.push(bad_file(&file, cause).to_string()),
        }
    }
    if has_folder {
        let bounds = problem.format.bounds().into_iter().enumerate();
        let unreached = bounds.filter(|(index, _)| !reached.contains(index));
        report.unreached = Some(unreached.map(|(_, bound)| bound).collect());
    }
    report.print()
}

fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(judge::find_inputs(path)?.into_iter().map(|test| test.input));
        } else {
            files.push(path.clone());
        }
    }
    Ok(files)
}

fn check(problem: &Problem, file: &Path, is_exact: bool) -> Result<Result<Input, Invalid>, Error> {
    let as_judged = if is_exact { judge::Comparison::Exact } else { judge::Comparison::default() };
    let text = as_judged.read(open(file)?).map_err(|cause| bad_file(file, cause))?;
    let original = is_exact.then(|| text.clone());
    Ok(problem.read(text)?.and_then(|input| {
        if let Some(objection) = problem.format.objection(&input) {
            return Err(Invalid(objection.to_owned()));
        }
        let Some(original) = original.filter(|original| *original != input.text) else {
            return Ok(input);
        };
        let same = original.iter().zip(&input.text).take_while(|(found, clean)| found == clean);
        let line = 1 + same.filter(|(byte, _)| **byte == b'\n').count();
        Err(Invalid(format!(
            "line {line}: expected plain values, single spaces, and one LF after each line"
        )))
    }))
}
