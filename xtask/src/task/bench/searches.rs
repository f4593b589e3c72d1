//! The tables about users' own programs and specs.

use judge::Error;

use super::workbench::Workbench;
use super::{Work, shell_loop, stress};

/// `stress` on ten-number inputs, beside a shell loop over the same programs.
pub fn beside_shell_loops(bench: &Workbench) -> Result<(), Error> {
    // A version manager's shim would slow the loop down, and flatter cairn.
    let python = bench.measure("python3 -c 'import sys; print(sys.executable)'")?.stdout;
    let python = String::from_utf8_lossy(python.trim_ascii());
    let native = || shell_loop(300, ["./gen", "./sum", "./sum"]);
    let scripted =
        shell_loop(30, [&format!("{python} gen.py"), "./sum", &format!("{python} sum.py")]);
    let rows = [
        (
            "C++ generator, solution and reference",
            stress("custom sum.cpp --gen gen.cpp --ref sum.cpp", 10_000),
            native(),
            "14×",
        ),
        (
            "Python generator and reference, C++ solution",
            stress("custom sum.cpp --gen gen.py --ref sum.py", 2_000),
            scripted,
            "12×",
        ),
        (
            "Java solution, C++ helpers",
            stress("custom Sum.java --gen gen.cpp --ref sum.cpp", 6_000),
            shell_loop(25, ["./gen", "java Sum", "./sum"]),
            "30×",
        ),
        (
            "a spec, C++ solution and reference",
            stress("custom sum.cpp --spec ten.spec --ref sum.cpp", 10_000),
            native(),
            "20×",
        ),
        (
            "a spec, C++ solution, Python reference",
            stress("custom sum.cpp --spec ten.spec --ref sum.py", 10_000),
            shell_loop(50, ["./gen", "./sum", &format!("{python} sum.py")]),
            "80×",
        ),
        ("`stress pebble sol.cpp`", stress("pebble sol.cpp", 20_000), super::pebble_loop(), "40×"),
        // Each edit is a new last line, so no build is in the cache. The solution is wrong.
        (
            "from an edit of a C++ source to the first verdict",
            Work::once(
                "sh -c '(sed s/0LL/1LL/ sum.cpp; date +//%s%N) > edited.cpp; \
                 ! ./cairn stress custom edited.cpp --gen gen.cpp --ref sum.cpp --shrink-runs 0 > report'",
            ),
            Work::once("g++ -O2 edited.cpp -o edited"),
            "3×",
        ),
    ];
    // The first runs build the programs, and the second makes the precompiled header.
    for (_, ours, ..) in rows.last().into_iter().chain(&rows) {
        bench.measure(&ours.command)?;
    }
    super::print_ratios(bench, &rows)
}

/// Generating and validating two million values.
pub fn specs(bench: &Workbench) -> Result<(), Error> {
    let mut rows = Vec::new();
    let specs = [
        ("an array", "array"),
        ("a tree", "tree"),
        ("a list with close neighbours", "neighbours"),
        ("a symmetric grid", "symmetric"),
        ("a list of primes up to 10⁹", "primes"),
    ];
    for (name, spec) in specs {
        let generate =
            format!("./cairn gen {spec}.spec --seed 1 --size 2000000 --shape random > {spec}.in");
        rows.push((format!("`gen`, {name}"), Work::once(&generate)));
        let validate = format!("./cairn validate {spec}.spec {spec}.in");
        rows.push(("`validate`, the same".to_owned(), Work::once(&validate)));
    }
    super::print_speeds(bench, &rows)
}
