//! `cairn gen`.

use std::path::Path;

use judge::{Error, Runner};

use super::cannot_write;
use crate::cli::{GenArgs, JudgingArgs};
use crate::exit::Exit;
use crate::problem::{Invalid, Problem, Wish};
use crate::seed::Seed;
use crate::settings::Choice;
use crate::setup::Setup;
use crate::{report, store};

pub fn run(args: &GenArgs, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.seed);
    let choice = Choice::of_game_or_spec(&args.problem, &args.more, args.reference.clone())?;
    let problem =
        Setup::new(runner, &JudgingArgs::default(), choice.limits()).problem(&choice, seed)?;
    let wish = Wish { size: args.size, shape: args.shape.clone() };

    let first = problem.source.generate(0, &wish)?;
    if problem.format.objection(&first).is_some() {
        report::warn("an input of this size is past the judge's bounds");
    }
    match &args.out {
        Some(folder) => {
            (0..args.cases).try_for_each(|index| write_test(&problem, index, &wish, folder))?;
            let (tests, folder) = (report::counted(args.cases, "test"), folder.display());
            report::note(format!("wrote {tests} to {folder}, from seed {}", seed.0));
        }
        None => {
            if args.seed.is_none() {
                report::note(format!("seed {}", seed.0));
            }
            report::print_plain(&first.text[..])?;
        }
    }
    Ok(Exit::Passed)
}

fn write_test(problem: &Problem, index: u64, wish: &Wish, folder: &Path) -> Result<(), Error> {
    let test = problem.test(problem.source.generate(index, wish)?)?;
    let test = test.map_err(|Invalid(cause)| Error::Setup(cause))?;
    let name = format!("{:03}", index + 1);
    let stored = store::write_test(folder, &name, &test.input.text, test.answer.text());
    stored.map(drop).map_err(cannot_write(folder))
}
