//! A scratch folder with the baselines built and the inputs written, and a stopwatch.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use judge::{Error, Limits, Program, Runner};
use rand::RngExt;
use tempfile::TempDir;

use crate::task::{copy_tree, failed};
use engine::seed::Seed;

/// The fixtures that serve as baselines: each one's name here, and its source in the checkout.
const FIXTURES: [(&str, &str); 3] = [
    ("sol", "fixtures/pebble/solutions/right.cpp"),
    ("published", "fixtures/pebble/solutions/right.c"),
    ("scanf", "fixtures/stones/solutions/right.cpp"),
];

pub struct Workbench {
    folder: TempDir,
    shell: Program,
}

pub struct Measured {
    /// Wall time.
    pub seconds: f64,
    pub memory_kib: u64,
    pub stdout: Vec<u8>,
}

impl Workbench {
    pub fn new(runner: &Runner, checkout: &Path, cairn: &Path) -> Result<Self, Error> {
        let mut limits = Limits::default();
        (limits.cpu, limits.memory_mib, limits.stack_mib) =
            (Duration::from_secs(600), 4096, Some(8));
        let shell = Program::build(
            runner,
            "sh -c".as_ref(),
            &judge::Options { limits, ..Default::default() },
        )?;
        let bench = Self { folder: tempfile::tempdir().map_err(failed)?, shell };

        let place = |name: &str| bench.folder.path().join(name);
        std::fs::copy(cairn, place("cairn")).map_err(failed)?;
        copy_tree(&checkout.join("xtask/src/task/bench/programs"), &place("")).map_err(failed)?;
        for (name, source) in FIXTURES {
            fs::copy(checkout.join(source), place(&format!("{name}.cpp"))).map_err(failed)?;
        }
        for name in FIXTURES.map(|(name, _)| name).into_iter().chain(["pebbles", "gen", "sum"]) {
            bench.measure(&format!("g++ -O2 {name}.cpp -o {name}"))?;
        }
        bench.measure("javac Sum.java")?;
        Ok(bench)
    }

    /// Runs a shell command in the folder. It must exit with 0.
    pub fn measure(&self, command: &str) -> Result<Measured, Error> {
        let script = format!(r#"cd "$0" && exec {command}"#);
        let started = Instant::now();
        let run =
            self.shell.ask("benchmark", &[0], &[script.as_ref(), self.folder.path().as_ref()], b"");
        let seconds = started.elapsed().as_secs_f64();
        let run = run.map_err(|error| error.after(format_args!("in `{command}`, ")))?;
        Ok(Measured { seconds, memory_kib: run.memory_kib, stdout: run.stdout })
    }

    /// A row with this share of reds, at the largest k.
    pub fn write_row<'a>(&self, name: &'a str, n: usize, red_share: f64) -> Result<&'a str, Error> {
        let mut rng = Seed(1).rng(0);
        let row: String =
            (0..n).map(|_| if rng.random_bool(red_share) { 'C' } else { 'P' }).collect();
        let k = row.matches('C').count().div_ceil(2);
        fs::write(self.folder.path().join(name), format!("{n} {k}\n{row}\n")).map_err(failed)?;
        Ok(name)
    }

    /// Cases of 50 piles, each of 1 to 1,000 stones.
    pub fn write_piles<'a>(&self, name: &'a str, cases: u64) -> Result<&'a str, Error> {
        let mut rng = Seed(1).rng(0);
        let mut write = || {
            let mut file = BufWriter::new(File::create(self.folder.path().join(name))?);
            write!(file, "{cases}")?;
            for _ in 0..cases {
                write!(file, "\n50\n{}", rng.random_range(1..=1000))?;
                (1..50).try_for_each(|_| write!(file, " {}", rng.random_range(1..=1000)))?;
            }
            writeln!(file)?;
            // Writing it back to the disk must not go on during the measurements.
            file.into_inner()?.sync_all()
        };
        write().map(|()| name).map_err(failed)
    }
}
