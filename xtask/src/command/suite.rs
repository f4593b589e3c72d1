//! `cairn suite`.

use engine::seed::Seed;
use judge::{Error, Runner};

use crate::cli::{Flags, SuiteArgs};
use crate::exit::Exit;
use crate::report::suite::Report;
use crate::settings::Settings;

pub fn run(args: &SuiteArgs, flags: Flags, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.search.seed);
    let mut report = Report::new(seed, &args.out);
    let built = Settings::for_suite(&args.words, &args.search, seed, flags).and_then(|settings| {
        args.search.jobs.start_threads(settings.is_warm)?;
        crate::suite::build(args, &settings, runner, &mut report)
    });
    report.print(built.err(), args.search.json)
}
