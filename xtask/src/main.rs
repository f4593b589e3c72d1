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

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;

use cli::{Cli, Command};
use exit::Exit;
use interrupt::TIME_TO_REPORT;

fn main() -> ExitCode {
    judge::supervise_if_asked();

    let result = match Cli::parse().command {
        Command::Stress(args) => {
            interrupt::guard(TIME_TO_REPORT, |runner| command::stress::run(&args, runner))
        }
        Command::Judge(args) => {
            interrupt::guard(TIME_TO_REPORT, |runner| command::judge::run(&args, runner))
        }
        Command::Solve(args) => interrupt::guard(Duration::ZERO, |_| command::solve::run(&args)),
        Command::Gen(args) => interrupt::guard(Duration::ZERO, |_| command::generate::run(&args)),
    };
    let exit = result.flatten().unwrap_or_else(|error| {
        report::error(&error);
        Exit::of(false, Some(&error))
    });
    ExitCode::from(exit as u8)
}
