//! cairn finds the smallest input on which a contest solution is wrong.
//!
//! `docs/code.md` is the map of these modules.

mod allocator;
mod cli;
mod command;
mod errors;
mod exit;
mod files;
mod game;
mod hunt;
mod interrupt;
mod mutants;
mod own;
mod problem;
mod report;
mod scoring;
mod settings;
mod setup;
mod store;
mod stress;
mod suite;
#[cfg(feature = "tasks")]
mod task;
#[cfg(test)]
mod testing;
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
    let (command, flags) = Cli::from_command_line()?;
    let time_to_report = if command.runs_a_solution() { TIME_TO_REPORT } else { Duration::ZERO };
    guard(time_to_report, |runner| match &command {
        Command::New(args) => command::new::run(args),
        Command::Stress(args) => command::stress::run(args, flags, runner),
        Command::Suite(args) => command::suite::run(args, flags, runner),
        Command::Judge(args) => command::judge::run(args, runner),
        Command::Mutate(args) => command::mutate::run(args, runner),
        Command::Solve(args) => command::solve::run(args),
        Command::Validate(args) => command::validate::run(args, runner),
        Command::Gen(args) => command::generate::run(args, runner),
    })
}
