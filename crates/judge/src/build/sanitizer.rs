//! The sanitizers' settings, and the lines that matter in their reports.

use std::fmt;

use bstr::ByteSlice;

use super::source::SourceFile;
use crate::Instrument;
use crate::platform::TOOLS;

/// What a report calls the checks of a sanitized build.
pub const SANITIZERS: &str = TOOLS.sanitizers.name;

/// The library checks are those that keep every operation's complexity. Full debug mode makes a
/// heap's push linear, which would turn right programs into TLE.
const FLAGS: &[&str] = &["-O1", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"];

/// Words of the reports on what the standard leaves undefined, but compilers do as everyone expects.
const HARMLESS: [&str; 11] = [
    "passing zero to",
    "left shift of negative value",
    "left shift of 1 by",
    "misaligned address",
    "null pointer passed as argument",
    "variable length array bound evaluates to non-positive value 0",
    "is not a valid value for type",
    "offset to null pointer",
    "pointer index expression",
    "alloc-dealloc-mismatch",
    "new-delete-type-mismatch",
];
/// How reports begin if the program ended itself, and the sanitizers only gave the line.
const OWN_ENDS: [&str; 4] =
    ["Assertion `", "Assertion failed", "terminate called", "AddressSanitizer: ABRT"];
/// Words of the reports on what a sanitized build runs out of sooner than a plain one.
const SHORTAGES: [&str; 4] =
    ["stack-overflow", "out of memory", "requested allocation size", "failed to allocate"];

/// The flags for a program with these `sources`. A library check is left out where it would stop
/// at an idiom that does no harm. The address sanitizer then still sees most real accesses.
pub(super) fn flags(instrument: Instrument, sources: &[SourceFile]) -> Vec<&'static str> {
    let lines = || sources.iter().flat_map(|file| file.content.lines());
    let is_strict = instrument == Instrument::StrictSanitizers;
    let checks = [
        ("-D_GLIBCXX_ASSERTIONS", is_strict || !lines().any(takes_a_range_s_addresses)),
        ("-D_GLIBCXX_SANITIZE_VECTOR", !lines().any(|line| line.contains_str("operator new"))),
    ];
    let checks = checks.into_iter().filter(|(_, is_wanted)| *is_wanted).map(|(flag, _)| flag);
    FLAGS.iter().chain(TOOLS.sanitizers.flags).copied().chain(checks).collect()
}

/// Whether `line` has something like `&a[0], &a[n]`, which names the place after the last element.
fn takes_a_range_s_addresses(line: &[u8]) -> bool {
    let is_name = |text: &&[u8]| {
        !text.is_empty() && text.iter().all(|it| it.is_ascii_alphanumeric() || *it == b'_')
    };
    let indexed = line.split_str("&").skip(1).filter_map(|rest| Some(rest.split_once_str("[")?.0));
    let names = Vec::from_iter(indexed.filter(is_name));
    !line.contains_str("scanf") && names.windows(2).any(|pair| pair[0] == pair[1])
}

/// The environment of a run. A judge does not mind leaks. Catching aborts gives a failed library
/// check a stack trace.
pub(super) fn options(instrument: Instrument) -> [(&'static str, String); 2] {
    let strict = u8::from(instrument == Instrument::StrictSanitizers);
    let address = "detect_leaks=0:handle_abort=1:print_legend=0";
    let mismatches = format!("alloc_dealloc_mismatch={strict}:new_delete_type_mismatch={strict}");
    [
        ("ASAN_OPTIONS", format!("{address}:{mismatches}")),
        ("UBSAN_OPTIONS", format!("print_stacktrace=1:halt_on_error={strict}")),
    ]
}

/// One report of a sanitized program.
#[derive(Debug, Clone)]
pub struct SanitizerReport {
    /// Such as `a.cpp:12: `, or empty if the line is unknown.
    place: String,
    what: String,
}

impl SanitizerReport {
    /// Whether it is of undefined behaviour that can change an answer.
    pub fn is_harmful(&self) -> bool {
        !self.is_harmless() && !self.is_own_end() && !self.mentions(&SHORTAGES)
    }

    /// Whether it is of undefined behaviour that does no harm in practice.
    pub fn is_harmless(&self) -> bool {
        // The address sanitizer fills new memory with 190, so that `bool` was never set.
        self.mentions(&HARMLESS) && !self.mentions(&["load of value 190,"])
    }

    /// Whether the program ended itself, and the sanitizers only gave the line.
    pub fn is_own_end(&self) -> bool {
        OWN_ENDS.iter().any(|start| self.what.starts_with(start))
    }

    /// The place and the kind, without the values and addresses.
    pub fn identity(&self) -> String {
        let has_no_digit = |word: &&str| !word.contains(|c: char| c.is_ascii_digit());
        let kind = self.what.split(' ').filter(has_no_digit).collect::<Vec<_>>().join(" ");
        // A stack runs out at any line.
        if kind.ends_with("stack-overflow") { kind } else { format!("{}{kind}", self.place) }
    }

    fn mentions(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.what.contains(phrase))
    }
}

impl fmt::Display for SanitizerReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.what)
    }
}

/// The first report in `stderr` that is not harmless, or else the first of all. Its place is a line
/// of one of the files named `sources`.
pub(super) fn report(
    stderr: &str,
    has_crashed: bool,
    sources: &[String],
) -> Option<SanitizerReport> {
    let place = |line: &str| {
        sources.iter().find_map(|source| {
            let rest = line.split_once(&format!("{source}:"))?.1;
            let number: u32 = rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
            Some(format!("{source}:{number}: "))
        })
    };
    let mut reports = stderr.lines().enumerate().filter_map(|(index, line)| {
        let from = |marker| line.find(marker).map(|at| &line[at..]);
        let address = from("AddressSanitizer: ").and_then(|rest| rest.split(" on ").next());
        let undefined = from(": runtime error: ").map(|rest| &rest[2..]);
        let what = from("Assertion ").or(from("terminate called")).or(address);
        // A program that ended well may have printed such words itself.
        let what = undefined.or(what.filter(|_| has_crashed))?.to_owned();
        let place = stderr.lines().skip(index).find_map(place).unwrap_or_default();
        Some(SanitizerReport { place, what })
    });
    reports.clone().find(|report| !report.is_harmless()).or_else(|| reports.next())
}
