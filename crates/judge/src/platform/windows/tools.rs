//! How programs are built with MinGW, and where Python is.

use crate::platform::{Sanitizers, Tools, WarmRuns};

/// A program for 32 bits has room for no more.
const LARGEST_STACK_MIB: u64 = 1024;

pub(crate) const TOOLS: Tools = Tools {
    names: |tool, _| match tool {
        "python3" => vec![tool, "python", "py"],
        "pypy3" => vec![tool, "pypy"],
        _ => vec![tool],
    },
    // A `python` there opens the Microsoft Store, unless Python came from it.
    is_placeholder: |path| path.parent().is_some_and(|folder| folder.ends_with("WindowsApps")),
    // The first gives `printf` its `%lld` and `%Lf`. Without the second, testlib insists on CRLF.
    c_flags: &["-D__USE_MINGW_ANSI_STDIO=1", "-DFOR_LINUX"],
    // A static program cannot load another MinGW's library from `PATH`.
    c_linking: |_, mib| {
        let stack = format!("-Wl,--stack,{}", stack_bytes(mib));
        vec![vec!["-static".into(), stack.clone()], vec![stack]]
    },
    // Microsoft's linker is first, because it would pass over the flag of MinGW's.
    rust_linking: |mib| {
        let flags = ["/STACK:", "-Wl,--stack,"].into_iter();
        flags.map(|flag| vec![format!("-Clink-arg={flag}{}", stack_bytes(mib))]).collect()
    },
    sanitizers: Sanitizers {
        name: "checks of arithmetic and of indices",
        // If `g++` saw the flag, it would look for a library that MinGW does not have.
        flags: &[
            "-Xpreprocessor",
            "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,bounds,null,return",
        ],
        library: Some(("checks.c", include_str!("checks.c"))),
    },
    shortfall: Some(
        "on Windows, C and C++ have no address sanitizer and are not traced. So the search is \
         weaker: it does not follow the program's lines, and can miss a wrong use of memory or a \
         value that was never set",
    ),
    warm_runs: WarmRuns::InProcess,
};

fn stack_bytes(mib: u64) -> u64 {
    mib.min(LARGEST_STACK_MIB) << 20
}
