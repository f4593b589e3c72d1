//! The tables about the built-in solvers.

use judge::Error;

use super::workbench::Workbench;
use super::{Work, pebble_loop, stress};

const SMALL_ROWS: &str = "pebble --max-size 12";

fn solve(problem: &str, file: &str) -> Work {
    Work::once(&format!("./cairn solve {problem} {file}"))
}

pub fn beside_baselines(bench: &Workbench) -> Result<(), Error> {
    let baseline = |program: &str, file: &str| Work::once(&format!("./{program} < {file}"));
    let (short, long) =
        (bench.write_row("short", 350, 0.9)?, bench.write_row("long", 70_000, 0.9)?);
    let piles = bench.write_piles("piles", 400_000)?;
    let rows = [
        ("`solve pebble`, n = 70,000", solve("pebble", long), baseline("sol", long), "150×"),
        ("`solve stones`, 400,000 cases", solve("stones", piles), baseline("scanf", piles), "10×"),
        ("`stress pebble --max-size 12`", stress(SMALL_ROWS, 1_000_000), pebble_loop(), "3,000×"),
        ("`stress --jobs 2`", stress("--jobs 2", 40_000), stress("--jobs 1", 40_000), "1.7×"),
        ("`solve pebble`, n = 350", solve("pebble", short), baseline("published", short), ""),
    ];
    super::print_ratios(bench, &rows)
}

pub fn at_larger_sizes(bench: &Workbench) -> Result<(), Error> {
    let row =
        |name, n, red_share| bench.write_row(name, n, red_share).map(|file| solve("pebble", file));
    let rows = [
        ("`solve pebble`, n = 700,000", row("longer", 700_000, 0.9)?),
        ("`solve pebble`, n = 10⁶", row("million", 1_000_000, 0.9)?),
        ("`solve pebble`, n = 10⁶, all red", row("red", 1_000_000, 1.0)?),
        (
            "`solve stones`, 4,000,000 cases",
            solve("stones", bench.write_piles("piles", 4_000_000)?),
        ),
        ("`stress pebble --max-size 12`, 10⁷ cases", stress(SMALL_ROWS, 10_000_000)),
        ("`stress`, 400,000 cases, `--jobs 2`", stress("--jobs 2", 400_000)),
    ];
    super::print_speeds(bench, &rows)
}
