//! Tells a checker that crashed because the output was too short from one that is broken.

use bstr::ByteSlice;

use crate::{Error, HelperFailure};

/// What runtimes say when a program reads past the end of a text, or of a list of its words.
const SIGNS: [&str; 14] = [
    "EOFError",
    "StopIteration",
    "IndexError",
    "not enough values to unpack",
    ": ''",
    ": b''",
    "NoSuchElementException",
    "NullPointerException",
    "IndexOutOfBoundsException",
    "NumberFormatException",
    "on a `None` value",
    "index out of ",
    "std::out_of_range",
    "of undefined",
];

/// Whether the lack of more `output` caused the checker's `failure`. `check` runs it on another.
pub(super) fn explains(
    failure: &HelperFailure,
    output: &[u8],
    answer: &[u8],
    check: impl Fn(&[u8]) -> Result<Option<String>, Error>,
) -> Result<bool, Error> {
    if !SIGNS.iter().any(|sign| failure.remarks.contains(sign)) {
        return Ok(false);
    }
    let failure_on = |other: &[u8]| match check(other) {
        Ok(_) => Ok(None),
        Err(Error::Helper(failure)) => Ok(Some(failure.remarks)),
        Err(other) => Err(other),
    };
    // A checker that rejects an empty output minds the length, so its crash has another cause.
    let rest = rest_of(answer, output.fields().count());
    if rest.is_none() && failure_on(b"")?.is_none() {
        return Ok(false);
    }
    // So has a crash that more output does not change.
    let ones = "1 ".repeat(100);
    let lines = format!("{ones}{}", format!("\n{ones}").repeat(100));
    let padded = [output.trim_ascii_end(), b" ", rest.unwrap_or(lines.as_bytes())].concat();
    let has_changed = failure_on(&padded)?.is_none_or(|remarks| remarks != failure.remarks);
    // A checker that fails on the answer too is broken.
    Ok(has_changed && (answer.trim_ascii().is_empty() || failure_on(answer)?.is_none()))
}

/// What follows the first `tokens` tokens of `text`, if that holds any more.
fn rest_of(text: &[u8], tokens: usize) -> Option<&[u8]> {
    let rest = (0..tokens).try_fold(text, |rest, _| {
        let rest = rest.trim_ascii_start();
        Some(&rest[rest.iter().position(u8::is_ascii_whitespace)?..])
    });
    rest.filter(|rest| !rest.trim_ascii().is_empty())
}
