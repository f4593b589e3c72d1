//! `cairn stress`.

use std::ffi::OsString;

use engine::seed::Seed;
use judge::{Error, Runner};

use crate::cli::{Flags, StressArgs};
use crate::exit::Exit;
use crate::report::{self, stress::Report};
use crate::settings::Settings;
use crate::stress::Stress;

pub fn run(args: &StressArgs, flags: Flags, runner: &Runner) -> Result<Exit, Error> {
    let seed = Seed::given_or_fresh(args.search.seed);
    let mut report = Report::new(seed, args.file().is_none());
    let words: Vec<OsString> = args.problem.iter().chain(&args.program).cloned().collect();
    let searched = Settings::resolve(&words, &args.search, seed, flags).and_then(|settings| {
        if let [first, _, ..] = &settings.programs[..] {
            return Err(Error::Usage(format!(
                "`{}` is not a problem; give one PROGRAM, and name a brute force with --ref",
                first.display()
            )));
        }
        args.search.jobs.start_threads(settings.is_warm)?;
        if args.replay.is_some() && settings.has_shrink_flags() {
            report::warn("--replay does not shrink; use --shrink FILE for that");
        }
        Stress { args, settings: &settings, runner, report: &mut report }.search_all()
    });
    report.print(searched.err(), args.search.json)
}
