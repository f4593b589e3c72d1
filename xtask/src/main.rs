//! cairn finds the smallest input on which a contest solution is wrong.
//!
//! `docs/code.md` is the map of these modules.

mod cli;
mod command;
mod exit;
mod game;
mod generator;
mod guess;
mod interrupt;
mod problem;
mod report;
mod search;
mod seed;
mod settings;
mod setup;
mod specified;
mod store;
#[cfg(feature = "tasks")]
mod task;
mod threads;

use std::process::ExitCode;
use std::time::Duration;

use judge::Error;

use cli::{Cli, Command};
use exit::Exit;
use interrupt::{TIME_TO_REPORT, guard};

fn main() -> ExitCode {
    judge::supervise_if_asked();

    let exit = run().unwrap_or_else(|error| {
        report::error(&error);
        Exit::of(false, Some(&error))
    });
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit, Error> {
    #[cfg(feature = "tasks")]
    if let Some(task) = task::Task::from_args() {
        return guard(TIME_TO_REPORT, |runner| task.run(runner));
    }
    let (command, flags) = Cli::from_command_line();
    let has_report = matches!(command, Command::Stress(_) | Command::Suite(_) | Command::Judge(_));
    guard(if has_report { TIME_TO_REPORT } else { Duration::ZERO }, |runner| match &command {
        Command::Stress(args) => command::stress::run(args, flags, runner),
        Command::Suite(args) => command::suite::run(args, flags, runner),
        Command::Judge(args) => command::judge::run(args, runner),
        Command::Solve(args) => command::solve::run(args),
        Command::Validate(args) => command::validate::run(args, runner),
        Command::Gen(args) => command::generate::run(args, runner),
    })
}
