//! `cairn mutate`.

use judge::{Error, Runner};

use crate::cli::MutateArgs;
use crate::exit::Exit;
use crate::report;
use crate::scoring::Chosen;

pub fn run(args: &MutateArgs, runner: &Runner) -> Result<Exit, Error> {
    let score = || {
        args.jobs.start_threads(false)?;
        Chosen::by(&args.tests, &args.judging, runner)?.tests.score(runner, &args.program)
    };
    report::mutants::print(score(), args.json)
}
