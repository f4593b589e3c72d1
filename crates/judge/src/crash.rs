//! Reads what a program says on stderr as it dies: which exception, where, and whether it meant to.
//!
//! Every runtime's form is tried on every program, because a script may start any of them.

use crate::text::printable;

/// The exceptions that the JVM throws by itself, from a line of the program.
const JVM_ACCIDENTS: [&str; 6] = [
    "NullPointerException",
    "ArrayIndexOutOfBoundsException",
    "ArithmeticException",
    "NegativeArraySizeException",
    "ClassCastException",
    "ArrayStoreException",
];

/// How the panics begin that Rust raises by itself.
const RUST_ACCIDENTS: [&str; 9] = [
    "index out of bounds",
    "attempt to ",
    "called `",
    "range ",
    "slice index",
    "byte index",
    "capacity overflow",
    "no entry found for key",
    "RefCell already",
];

/// What the libraries of C, C++ and Rust say when they abort a program.
const ABORTS: [&str; 10] = [
    "free(): ",
    "alloc(): ",
    "malloc.c:",
    "munmap_chunk(): ",
    "double free",
    "corrupted ",
    " detected ***",
    "Fatal glibc error",
    "has overflowed its stack",
    "memory allocation of",
];

/// An uncaught exception, a panic or a failed assertion.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Crash {
    /// Such as `IndexError`. It holds no values.
    pub(crate) kind: String,
    /// The innermost line of the program's own code, such as `sol.py:12`.
    place: Option<String>,
    /// Whether that code asked for it, as with `assert`, `raise` or `throw`.
    pub(crate) is_deliberate: bool,
}

impl Crash {
    pub(crate) fn read(stderr: &[u8]) -> Option<Self> {
        let report = printable(stderr);
        let readers = [python, jvm, rust, go, node, assertion, uncaught_in_cpp, abort];
        readers.into_iter().find_map(|reader| reader(&report))
    }

    fn new(kind: &str, place: Option<String>, is_deliberate: bool) -> Self {
        Self { kind: kind.to_owned(), place, is_deliberate }
    }

    /// The kind and the place. A stack runs out at any line, so that crash has no place.
    pub(crate) fn identity(&self) -> String {
        let is_anywhere = ["RecursionError", "StackOverflowError", "RangeError"];
        match self.place.as_ref().filter(|_| !is_anywhere.contains(&&*self.kind)) {
            Some(place) => format!("{} at {place}", self.kind),
            None => self.kind.clone(),
        }
    }
}

fn python(report: &str) -> Option<Crash> {
    let (_, traceback) = report.rsplit_once("Traceback (most recent call last):\n")?;
    let (frames, kind) = traceback
        .match_indices('\n')
        .map(|(at, _)| (&traceback[..at], &traceback[at + 1..]))
        .find(|(_, rest)| !rest.starts_with(' '))?;
    let kind = short_name(kind);
    let frames: Vec<_> = frames.split("  File \"").skip(1).collect();
    let is_own = |frame: &&&str| {
        let file = frame.split('"').next().unwrap_or_default();
        let is_library = ["/lib/python", "/lib/pypy", "\\Lib\\", "\\lib\\", "<"]
            .iter()
            .any(|it| file.contains(it));
        !is_library || file.contains("-packages")
    };
    let own = frames.iter().rfind(is_own);
    let place = own.and_then(|frame| place(&frame.replacen("\", line ", ":", 1)));
    // In `if a[i]: raise Bad()`, an IndexError is still an accident.
    let raised = frames.last().filter(is_own).and_then(|frame| frame.split_once("raise "));
    let is_raised = raised.is_some_and(|(before, after)| {
        after.contains(kind) || before.ends_with("  ") && !after.contains(['(', '['])
    });
    Some(Crash::new(kind, place, is_raised || kind == "AssertionError"))
}

fn jvm(report: &str) -> Option<Crash> {
    let (_, rest) = report.split_once("Exception in thread \"")?.1.split_once("\" ")?;
    let kind = short_name(rest);
    let is_own = |frame: &&str| {
        !["java.", "jdk.", "sun.", "kotlin."].iter().any(|package| frame.starts_with(package))
    };
    let mut frames = rest.split("\n\tat ").skip(1);
    let is_accident = JVM_ACCIDENTS.contains(&kind)
        || rest.starts_with("java.") && kind.ends_with("Error") && kind != "Error";
    let is_thrown = frames.clone().next().is_some_and(|frame| is_own(&frame)) && !is_accident;
    let place = frames.find(is_own).and_then(|frame| place(frame.split_once('(')?.1));
    Some(Crash::new(kind, place, is_thrown || kind == "AssertionError"))
}

fn rust(report: &str) -> Option<Crash> {
    let (location, message) = report.split_once(" panicked at ")?.1.split_once('\n')?;
    let is_own = !location.starts_with("/rustc/") && !location.starts_with("library/");
    let accident = RUST_ACCIDENTS.into_iter().find(|start| message.starts_with(start));
    Some(Crash::new("panic", place(location), is_own && accident.is_none()))
}

fn go(report: &str) -> Option<Crash> {
    let (head, frames) = report.split_once("\ngoroutine ")?;
    let own = frames.split_once("\nmain.").and_then(|(_, frame)| frame.split_once("\n\t"));
    if head.contains("fatal error: ") {
        return Some(Crash::new("fatal error", None, false));
    }
    let is_deliberate = !head.split_once("panic: ")?.1.starts_with("runtime error");
    Some(Crash::new("panic", own.and_then(|(_, location)| place(location)), is_deliberate))
}

/// Node shows the place and its source line, an empty line, and then the exception.
fn node(report: &str) -> Option<Crash> {
    let (report, _) = report.rsplit_once("\nNode.js v")?;
    let (source, rest) = report.split_once("^\n")?;
    let is_thrown = source.contains("throw ") && !source.contains("node:");
    let kind = Some(short_name(rest.trim_start())).filter(|kind| kind.ends_with("Error"));
    let own = rest.lines().find(|line| line.starts_with("    at ") && !line.contains("node:"));
    let is_deliberate = is_thrown || kind == Some("AssertionError");
    Some(Crash::new(kind.unwrap_or("exception"), own.and_then(place), is_deliberate))
}

/// The `assert` of C, in the words of glibc, musl, macOS or Windows. The C++ library's own checks quote
/// their condition differently, and are accidents.
fn assertion(report: &str) -> Option<Crash> {
    let is_one = |line: &&str| line.contains("Assertion ") && line.contains("failed");
    let line = report.lines().rfind(is_one).filter(|line| !line.contains("malloc.c:"))?;
    let condition = &line[line.find("Assertion ")?..];
    let place = line.split(": ").find_map(place);
    Some(Crash::new(condition.trim_end_matches('.'), place, !condition.starts_with("Assertion '")))
}

fn uncaught_in_cpp(report: &str) -> Option<Crash> {
    let (kind, rest) = match report.split_once("after throwing an instance of '") {
        Some((_, rest)) => rest.split_once('\'')?,
        None => {
            let (_, rest) = report.split_once("uncaught exception of type ")?;
            rest.split_once(": ").unwrap_or((rest.trim_end(), ""))
        }
    };
    // The library's messages begin with the name of its function: `vector::at`, or `stoi`.
    let message = rest.trim_start().trim_start_matches("what():").trim();
    let word = message.split(' ').next().unwrap_or_default();
    let is_library_s = kind.starts_with("std::bad_")
        || kind == "std::length_error"
        || word.contains("::")
        || word.starts_with("sto") && word.len() <= "stoull".len() && word == message;
    Some(Crash::new(kind, None, !is_library_s))
}

fn abort(report: &str) -> Option<Crash> {
    let words = ABORTS.into_iter().find(|words| report.contains(words))?;
    let kind = if words.ends_with("stack") { "stack overflow" } else { "memory error" };
    Some(Crash::new(kind, None, false))
}

/// `IOException`, from a text that starts with `java.io.IOException: closed`.
fn short_name(text: &str) -> &str {
    let name = text.split([':', ' ', '\n']).next().unwrap_or_default();
    name.rsplit(['.', '$']).next().unwrap_or(name)
}

/// `a.rs:3`, from a text that starts with `/home/a.rs:3:14`.
fn place(text: &str) -> Option<String> {
    let line = text.lines().next()?;
    line.match_indices(':').find_map(|(at, _)| {
        let number: u32 =
            line[at + 1..].split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(format!("{}:{number}", line[..at].rsplit(['/', '\\']).next()?))
    })
}
