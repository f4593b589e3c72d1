//! The sanitizers' settings, and the one line that matters in their reports.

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

/// What went wrong according to `report`, and at which line of the files named `sources`.
pub(super) fn finding(report: &str, sources: &[String]) -> Option<String> {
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
    Some(place.unwrap_or_default() + what)
}
