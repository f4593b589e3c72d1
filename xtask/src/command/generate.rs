//! `cairn gen`.

use std::path::Path;

use engine::Case;
use engine::seed::Seed;
use judge::{Error, Runner};

use crate::cli::{GenArgs, JudgingArgs};
use crate::errors::cannot_write;
use crate::exit::Exit;
use crate::problem::Problem;
use crate::settings::Choice;
use crate::setup::Setup;
use crate::{report, store};

pub fn run(args: &GenArgs, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.seed);
    let choice = Choice::of_game_or_spec(&args.problem, &args.more, args.reference.clone())?;
    let problem =
        Setup::new(runner, &JudgingArgs::default(), choice.limits()).problem(&choice, seed)?;
    let generate = |index| problem.inputs.generate(index, args.size, args.shape.as_deref());
    let first = generate(0)?;
    if problem.inputs.objection(&first).is_some() {
        report::warn("an input of this size is past the judge's bounds");
    }
    if let lines @ [_, ..] = problem.inputs.unchecked() {
        report::warn(format!("an input may break these promises:{}", report::promises(lines)));
    }
    match &args.out {
        Some(folder) => {
            write_test(&problem, 0, &first, folder)?;
            (1..args.cases)
                .try_for_each(|index| write_test(&problem, index, &generate(index)?, folder))?;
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

fn write_test(problem: &Problem, index: u64, case: &Case, folder: &Path) -> Result<(), Error> {
    let (name, answer) = (format!("{:03}", index + 1), problem.answer_to_keep(case)?);
    let written = store::write_test(folder, &name, &case.text, answer.text().map(|it| &it[..]));
    written.map(drop).map_err(cannot_write(folder))
}
