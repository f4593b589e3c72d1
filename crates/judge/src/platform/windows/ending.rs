//! What the way that a process ended means.

use std::io;
use std::process::ExitStatus;

use windows_sys::Win32::Foundation as codes;

use crate::Limits;
use crate::run::Ending;

pub(crate) const PROCESS_LIMIT: &str = "the system can start no more threads; use fewer jobs";

/// What a job that is ended from outside exits with.
pub(super) const STOPPED: i32 = codes::STATUS_CONTROL_C_EXIT;

const EXCEPTIONS: [(i32, &str); 11] = [
    (codes::STATUS_ACCESS_VIOLATION, "access violation"),
    (codes::STATUS_STACK_OVERFLOW, "stack overflow"),
    (codes::STATUS_INTEGER_DIVIDE_BY_ZERO, "integer division by zero"),
    (codes::STATUS_INTEGER_OVERFLOW, "integer overflow in a division"),
    (codes::STATUS_ILLEGAL_INSTRUCTION, "illegal instruction"),
    (codes::STATUS_PRIVILEGED_INSTRUCTION, "privileged instruction"),
    (codes::STATUS_HEAP_CORRUPTION, "heap corruption"),
    (codes::STATUS_STACK_BUFFER_OVERRUN, "abort, or a smashed stack"),
    (codes::STATUS_NO_MEMORY, "no memory"),
    (codes::STATUS_BREAKPOINT, "breakpoint"),
    (STOPPED, "stopped"),
];

/// With these, a program ends before any of its code has run.
const CANNOT_LOAD: [i32; 4] = [
    codes::STATUS_DLL_NOT_FOUND,
    codes::STATUS_ENTRYPOINT_NOT_FOUND,
    codes::STATUS_INVALID_IMAGE_FORMAT,
    codes::STATUS_DLL_INIT_FAILED,
];

/// A process that dies of an exception exits with its code.
pub(super) fn ending_of(status: ExitStatus) -> io::Result<Ending> {
    let code = status.code().unwrap_or(STOPPED);
    if CANNOT_LOAD.contains(&code) {
        let cause = format!("a DLL that it needs is missing or does not fit ({code:#X})");
        return Err(io::Error::other(cause));
    }
    let is_exception = name_of(code).is_some() || code.cast_unsigned() >> 16 == 0xC000;
    Ok(if is_exception { Ending::Crashed(code) } else { Ending::Exited(code) })
}

pub(crate) fn describe_crash(code: i32) -> String {
    format!("exception {code:#X} ({})", name_of(code).unwrap_or("unnamed"))
}

/// Whether it is the end that `abort` gives, in the old C library or in the new one.
pub(crate) fn is_abort(ending: Ending) -> bool {
    matches!(ending, Ending::Exited(3) | Ending::Crashed(codes::STATUS_STACK_BUFFER_OVERRUN))
}

pub(crate) fn inherited_limits(_: Limits) -> Vec<String> {
    Vec::new()
}

fn name_of(code: i32) -> Option<&'static str> {
    EXCEPTIONS.iter().find(|(known, _)| *known == code).map(|(_, name)| *name)
}
