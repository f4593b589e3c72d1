//! Runs real programs through the crate's public items.
//!
//! A process has one current folder and one set of limits, so each test gets a process of its own.
#![allow(clippy::unwrap_used)]

mod dialogues;
mod habits;
mod helpers;
mod runtimes;
mod support;
mod surroundings;
mod warm;
mod workplaces;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Failed, Trial};
use support::{ALONE, Test};

fn main() -> ExitCode {
    if std::env::var_os(surroundings::FORGETFUL).is_none() {
        judge::supervise_if_asked();
    }
    let mut tests =
        [dialogues::TESTS, helpers::TESTS, runtimes::TESTS, surroundings::TESTS, workplaces::TESTS]
            .concat();
    if cfg!(target_os = "linux") {
        tests.extend([habits::TESTS, warm::TESTS].concat());
    }
    let mut tests = tests.into_iter();
    if let Ok(name) = std::env::var(ALONE) {
        (tests.find(|test| test.name == name).unwrap().body)();
        return ExitCode::SUCCESS;
    }
    let trials = tests.map(|test| Trial::test(test.name, move || run_alone(test)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// Runs `test` in an empty folder, and requires that it leaves no temporary file.
fn run_alone(test: Test) -> Result<(), Failed> {
    let home = tempfile::tempdir()?;
    let [work, temporary] = ["work", "temporary"].map(|name| home.path().join(name));
    [&work, &temporary].into_iter().try_for_each(std::fs::create_dir)?;
    let output = Command::new("sh")
        .args(["-c", &format!("{}\nexec \"$0\"", test.setup)])
        .arg(std::env::current_exe()?)
        .current_dir(work)
        .env(ALONE, test.name)
        .env("TMPDIR", &temporary)
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    match temporary.read_dir()?.next() {
        Some(left) => Err(format!("{left:?} was left behind").into()),
        None => Ok(()),
    }
}
