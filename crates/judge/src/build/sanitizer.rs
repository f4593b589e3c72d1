//! The sanitizers' settings, and the one line that matters in their reports.

use std::fmt;

/// The library checks are those that keep every operation's complexity. Full debug mode makes a
/// heap's push linear, which would turn right programs into TLE.
pub(super) const FLAGS: &[&str] = &[
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_GLIBCXX_SANITIZE_VECTOR",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
];

/// A judge does not mind leaks. Catching aborts gives a failed library check a stack trace.
pub(super) const OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:print_legend=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// What ended a sanitized program.
pub(super) struct Finding {
    /// Such as `a.cpp:12: `, or empty if the line is unknown.
    place: String,
    what: String,
}

impl Finding {
    /// False if the program ended itself, and the sanitizers only gave the line.
    pub(super) fn is_a_sanitizer_s(&self) -> bool {
        let own = ["Assertion `", "Assertion failed", "terminate called", "AddressSanitizer: ABRT"];
        !own.iter().any(|start| self.what.starts_with(start))
    }

    /// The place and the kind, without the values and addresses.
    pub(super) fn identity(&self) -> String {
        let has_no_digit = |word: &&str| !word.contains(|c: char| c.is_ascii_digit());
        let kind = self.what.split(' ').filter(has_no_digit).collect::<Vec<_>>().join(" ");
        // A stack runs out at any line.
        if kind.ends_with("stack-overflow") { kind } else { format!("{}{kind}", self.place) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.what)
    }
}

/// What went wrong according to `report`, and at which line of the files named `sources`.
pub(super) fn finding(report: &str, sources: &[String]) -> Option<Finding> {
    let (start, what) = report.lines().enumerate().find_map(|(index, line)| {
        let from = |marker| line.find(marker).map(|at| &line[at..]);
        let address = from("AddressSanitizer: ").and_then(|rest| rest.split(" on ").next());
        let what = from("runtime error: ").or(from("Assertion ")).or(from("terminate called"));
        Some((index, what.or(address)?))
    })?;
    let place = report.lines().skip(start).find_map(|line| {
        sources.iter().find_map(|source| {
            let rest = line.split_once(&format!("{source}:"))?.1;
            let number: u32 = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            Some(format!("{source}:{number}: "))
        })
    });
    Some(Finding { place: place.unwrap_or_default(), what: what.to_owned() })
}
