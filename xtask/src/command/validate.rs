//! `cairn validate`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use engine::Case;
use engine::seed::Seed;
use judge::{Comparison, Error, Runner};

use crate::cli::{JudgingArgs, ValidateArgs};
use crate::errors::bad_file;
use crate::exit::Exit;
use crate::files::read_text;
use crate::problem::Problem;
use crate::report::validate::Report;
use crate::report::{print_plain, promises, warn};
use crate::settings::Choice;
use crate::setup::Setup;

pub fn run(args: &ValidateArgs, runner: &Runner) -> Result<Exit, Error> {
    let choice = Choice::of_game_or_spec(&args.spec, &args.more, None)?;
    if args.emit.is_some() {
        choice.require_finished()?;
        let validator = choice.validator(&[])?.unwrap_or_default();
        return print_plain(validator.as_bytes()).map(|()| Exit::of(false, None));
    }
    let problem =
        Setup::new(runner, &JudgingArgs::default(), choice.limits()).problem(&choice, Seed(0))?;

    if let lines @ [_, ..] = problem.inputs.unchecked() {
        warn(format!("these promises are not checked:{}", promises(lines)));
    }
    let has_folder = args.inputs.iter().any(|path| path.is_dir());
    let stdin = [PathBuf::from("-")];
    let (mut report, mut reached) = (Report::default(), HashSet::new());
    for file in files_in(if args.inputs.is_empty() { &stdin } else { &args.inputs })? {
        report.inputs += 1;
        match check(&problem, &file, args.exact)? {
            Ok(case) if has_folder => reached.extend(case.bounds_reached()),
            Ok(_) => {}
            Err(cause) => report.invalid.push(bad_file(&file, cause).to_string()),
        }
    }
    if has_folder {
        let bounds = problem.inputs.bounds().into_iter().enumerate();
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

fn check(problem: &Problem, file: &Path, is_exact: bool) -> Result<Result<Case, String>, Error> {
    let text = read_text(&if is_exact { Comparison::Exact } else { Comparison::default() }, file)?;
    let original = is_exact.then(|| text.clone());
    Ok(problem.read(text)?.and_then(|case| {
        if let Some(objection) = problem.inputs.objection(&case) {
            return Err(objection.to_owned());
        }
        let texts = original.and_then(|original| Some((original, case.values.as_ref()?.text())));
        let Some((original, clean)) = texts.filter(|(original, clean)| original != clean) else {
            return Ok(case);
        };
        let same = original.iter().zip(&clean).take_while(|(found, clean)| found == clean);
        let line = 1 + same.filter(|(byte, _)| **byte == b'\n').count();
        Err(format!(
            "line {line}: expected plain values, single spaces, and one LF after each line"
        ))
    }))
}
