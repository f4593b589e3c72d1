//! `cargo xtask bench`: each job beside its baseline, as whole processes, in one run.
//!
//! It prints the tables of `docs/speed.md`.

mod workbench;

use std::path::Path;

use judge::{Error, Runner};

use super::failed;
use crate::report::print_plain;
use workbench::{Measured, Workbench};

/// The baseline and cairn take turns this often, and each counts with its median.
const ROUNDS: usize = 5;
const LOOP_CASES: u32 = 500;

/// A command, and the cases that it gets through.
struct Work(String, u32);

fn solve(problem: &str, file: &str) -> Work {
    Work(format!("./cairn solve {problem} {file}"), 1)
}

fn stress(arguments: &str, cases: u32) -> Work {
    Work(format!("./cairn stress {arguments} --seed 1 --cases {cases} --json"), cases)
}

pub fn run(runner: &Runner, checkout: &Path, cairn: &Path) -> Result<(), Error> {
    let bench = Workbench::new(runner, checkout, cairn)?;
    let baseline = |program: &str, file: &str| Work(format!("./{program} < {file}"), 1);
    let shell_loop = || Work(format!("bash loop.sh {LOOP_CASES}"), LOOP_CASES);
    let (program, small) = ("pebble sol.cpp", "pebble --max-size 12");
    // The first run builds the program.
    bench.measure(&stress(program, 1).0)?;

    let row = |name, n| bench.write_row(name, n, 0.9);
    let (short, long, piles) =
        (row("short", 350)?, row("long", 70_000)?, bench.write_piles("piles", 400_000)?);
    print(
        "| Work | cairn | Its memory | Baseline | Its memory | Ratio | Target |\n|---|--:|--:|--:|--:|--:|--:|",
    )?;
    for (name, ours, theirs, target) in [
        ("`solve pebble`, n = 70,000", solve("pebble", long), baseline("sol", long), "150×"),
        ("`solve stones`, 400,000 cases", solve("stones", piles), baseline("scanf", piles), "10×"),
        ("`stress pebble sol.cpp`, 5,000 cases", stress(program, 5_000), shell_loop(), "12×"),
        (
            "`stress pebble --max-size 12`, 10⁶ cases",
            stress(small, 1_000_000),
            shell_loop(),
            "3,000×",
        ),
        (
            "`stress`, 40,000 cases, `--jobs 2`",
            stress("--jobs 2", 40_000),
            stress("--jobs 1", 40_000),
            "1.7×",
        ),
        ("`solve pebble`, n = 350", solve("pebble", short), baseline("published", short), ""),
    ] {
        let [cairn, other] = compare(&bench, [&ours, &theirs])?;
        let ratio = (other.seconds / f64::from(theirs.1)) / (cairn.seconds / f64::from(ours.1));
        print(&format!(
            "| {name} | {} | {} | {ratio:.1}× | {target} |",
            cells(&cairn, &ours),
            cells(&other, &theirs)
        ))?;
    }

    print("\n| Work | cairn | Its memory |\n|---|--:|--:|")?;
    for (name, work) in [
        ("`solve pebble`, n = 700,000", solve("pebble", row("longer", 700_000)?)),
        ("`solve pebble`, n = 10⁶", solve("pebble", row("million", 1_000_000)?)),
        (
            "`solve pebble`, n = 10⁶, all red",
            solve("pebble", bench.write_row("red", 1_000_000, 1.0)?),
        ),
        (
            "`solve stones`, 4,000,000 cases",
            solve("stones", bench.write_piles("piles", 4_000_000)?),
        ),
        ("`stress pebble sol.cpp`, 50,000 cases", stress(program, 50_000)),
        ("`stress pebble --max-size 12`, 10⁷ cases", stress(small, 10_000_000)),
        ("`stress`, 400,000 cases, `--jobs 2`", stress("--jobs 2", 400_000)),
    ] {
        let rounds = if work.1 == 1 { ROUNDS } else { 1 };
        let runs = (0..rounds).map(|_| measure(&bench, &work)).collect::<Result<_, _>>()?;
        print(&format!("| {name} | {} |", cells(&median(runs), &work)))?;
    }
    Ok(())
}

/// The medians of both, whose answers must agree.
fn compare(bench: &Workbench, [ours, theirs]: [&Work; 2]) -> Result<[Measured; 2], Error> {
    let mut runs = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        let (cairn, other) = (measure(bench, ours)?, measure(bench, theirs)?);
        // The shell loop prints nothing: it compares for itself, and fails on a difference.
        if ours.1 == theirs.1 && cairn.stdout != other.stdout {
            return Err(failed(format!("`{}` and `{}` disagree", ours.0, theirs.0)));
        }
        runs[0].push(cairn);
        runs[1].push(other);
    }
    Ok(runs.map(median))
}

/// Also checks that a search ran all its cases.
fn measure(bench: &Workbench, Work(command, cases): &Work) -> Result<Measured, Error> {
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
fn cells(measured: &Measured, &Work(_, cases): &Work) -> String {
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
