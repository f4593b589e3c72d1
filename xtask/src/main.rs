//! cairn finds the smallest input on which a contest solution is wrong.
//!
//! `docs/code.md` is the map of these modules.

mod cli;
mod command;
mod custom;
mod exit;
mod game;
mod interrupt;
mod report;
mod search;
mod seed;
mod store;
mod task;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use judge::Error;

use cli::{Cli, Command};
use exit::Exit;
use interrupt::{TIME_TO_REPORT, guard};
use task::Task;

fn main() -> ExitCode {
    judge::supervise_if_asked();

    let exit = run().unwrap_or_else(|error| {
        report::error(&error);
        Exit::of(false, Some(&error))
    });
    ExitCode::from(exit as u8)
}

fn run() -> Result<Exit, Error> {
    if let Some(task) = Task::from_args() {
        return guard(TIME_TO_REPORT, |runner| task.run(runner));
    }
    match Cli::parse().command {
        Command::Stress(args) => {
            guard(TIME_TO_REPORT, |runner| command::stress::run(&args, runner))
        }
        Command::Judge(args) => guard(TIME_TO_REPORT, |runner| command::judge::run(&args, runner)),
        Command::Solve(args) => guard(Duration::ZERO, |_| command::solve::run(&args)),
        Command::Gen(args) => guard(Duration::ZERO, |_| command::generate::run(&args)),
    }
}
