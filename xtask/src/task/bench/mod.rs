//! `cargo xtask bench`: each job beside its baseline, as whole processes, in one run.
//!
//! It prints the tables of `docs/speed.md`.

mod games;
mod searches;
mod workbench;

use std::fmt::Display;
use std::path::Path;

use judge::{Error, Runner};

use super::failed;
use crate::report::print_plain;
use workbench::{Measured, Workbench};

/// The baseline and cairn take turns this often, and each counts with its median.
const ROUNDS: usize = 5;

/// A shell command, and the cases that it gets through.
struct Work {
    command: String,
    cases: u32,
}

impl Work {
    fn once(command: &str) -> Self {
        Self { command: command.to_owned(), cases: 1 }
    }
}

fn stress(arguments: &str, cases: u32) -> Work {
    Work { command: format!("./cairn stress {arguments} --seed 1 --cases {cases} --json"), cases }
}

/// The programs are the generator, the solution and the reference.
fn shell_loop(cases: u32, programs: [&str; 3]) -> Work {
    Work { command: format!("bash loop.sh {cases} {}", shell_words::join(programs)), cases }
}

fn pebble_loop() -> Work {
    shell_loop(300, ["./pebbles", "./sol", "./published"])
}

pub fn run(runner: &Runner, checkout: &Path, cairn: &Path) -> Result<(), Error> {
    let bench = Workbench::new(runner, checkout, cairn)?;
    let tables = [
        searches::beside_shell_loops,
        searches::specs,
        games::beside_baselines,
        games::at_larger_sizes,
    ];
    tables.iter().try_for_each(|table| table(&bench).and_then(|()| print("")))
}

/// Each row has a name, cairn's work, the baseline's, and the target for their ratio.
fn print_ratios(bench: &Workbench, rows: &[(&str, Work, Work, &str)]) -> Result<(), Error> {
    print("| Work | cairn | Its memory | Baseline | Its memory | Ratio | Target |")?;
    print("|---|--:|--:|--:|--:|--:|--:|")?;
    for (name, ours, theirs, target) in rows {
        let [cairn, other] = compare(bench, [ours, theirs])?;
        let ratio =
            (other.seconds / f64::from(theirs.cases)) / (cairn.seconds / f64::from(ours.cases));
        let (cairn, other) = (cells(&cairn, ours), cells(&other, theirs));
        print(&format!("| {name} | {cairn} | {other} | {ratio:.1}× | {target} |"))?;
    }
    Ok(())
}

fn print_speeds(bench: &Workbench, rows: &[(impl Display, Work)]) -> Result<(), Error> {
    print("| Work | cairn | Its memory |\n|---|--:|--:|")?;
    for (name, work) in rows {
        let rounds = if work.cases == 1 { ROUNDS } else { 1 };
        let runs = (0..rounds).map(|_| measure(bench, work)).collect::<Result<_, _>>()?;
        print(&format!("| {name} | {} |", cells(&median(runs), work)))?;
    }
    Ok(())
}

/// The medians of both, whose answers must agree.
fn compare(bench: &Workbench, [ours, theirs]: [&Work; 2]) -> Result<[Measured; 2], Error> {
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let (cairn, other) = (measure(bench, ours)?, measure(bench, theirs)?);
        // The shell loop prints nothing: it compares for itself, and fails on a difference.
        if ours.cases == theirs.cases && cairn.stdout != other.stdout {
            return Err(failed(format!("`{}` and `{}` disagree", ours.command, theirs.command)));
        }
        runs[0].push(cairn);
        runs[1].push(other);
    }
    Ok(runs.map(median))
}

/// Also checks that a search ran all its cases.
fn measure(bench: &Workbench, Work { command, cases }: &Work) -> Result<Measured, Error> {
    let measured = bench.measure(command)?;
    match serde_json::from_slice::<serde_json::Value>(&measured.stdout) {
        Ok(report) if report["cases"] != *cases => {
            Err(failed(format!("`{command}` gave {report}")))
        }
        _ => Ok(measured),
    }
}

fn median(mut runs: Vec<Measured>) -> Measured {
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs.swap_remove(runs.len() / 2)
}

/// Speed and memory, as two cells of a table.
fn cells(measured: &Measured, &Work { cases, .. }: &Work) -> String {
    let mib = measured.memory_kib as f64 / 1024.0;
    match cases {
        1 => format!("{:.1} ms | {mib:.1} MiB", measured.seconds * 1e3),
        _ => {
            let rate = indicatif::HumanCount((f64::from(cases) / measured.seconds) as u64);
            format!("{rate} cases/s | {mib:.1} MiB")
        }
    }
}

fn print(line: &str) -> Result<(), Error> {
    print_plain(format!("{line}\n").as_bytes())
}
