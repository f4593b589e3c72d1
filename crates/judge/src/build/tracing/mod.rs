//! Builds C and C++ so that each run gives a [trace](crate::trace).
//!
//! GCC puts a call at the start of each block and before each comparison. Its assembly says which
//! source line each call belongs to. That is all we need to list the sites, with no other tool.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;

use crate::Instrument;

pub(super) const TRACER: (&str, &str) = ("tracer.c", include_str!("tracer.c"));
pub(super) const PYTHON: (&str, &str) = ("trace.py", include_str!("trace.py"));
/// These are in force for the precompiled header too.
pub(super) const FLAGS: &[&str] = &["-O0", "-g1"];
/// These come after the user's flags, which must not undo them.
pub(super) const LAST_FLAGS: [&str; 3] =
    ["-fsanitize-coverage=trace-pc,trace-cmp", "-fno-lto", "-w"];

/// More would not fit in the part of stderr that is kept.
const MOST_SITES: usize = 15_000;
const BLOCK: &str = "__sanitizer_cov_trace_pc";

/// What a traced build puts in memory that the program has not set.
#[derive(Debug, Clone, Copy)]
pub(super) struct Fill {
    pub(super) flag: &'static str,
    byte: u8,
}

impl Fill {
    pub(super) fn of(instrument: Option<Instrument>) -> Option<Self> {
        match instrument? {
            Instrument::Trace => Some(Self { flag: "-ftrivial-auto-var-init=pattern", byte: 0xfe }),
            Instrument::ZeroedTrace => Some(Self { flag: "-ftrivial-auto-var-init=zero", byte: 0 }),
            Instrument::Sanitizers | Instrument::StrictSanitizers => None,
        }
    }
}

/// Gives `assembly` with a table of the calls that the lines of `source` make, and the text of the
/// [list of sites](crate::trace::SITES). The blocks of library code lose their calls.
pub(super) fn mark_sites(assembly: &str, source: &Path, fill: Fill) -> (String, String) {
    let (mut marked, mut sites) = (String::new(), Vec::<Vec<u32>>::new());
    let (mut own_files, mut line, mut block) = (HashSet::new(), None, None::<usize>);
    // The last own line of this function. A block of its may begin with a line of a header.
    let mut last_own_line = None;
    for text in assembly.lines() {
        last_own_line = line.or(last_own_line);
        let words = Vec::from_iter(text.split_ascii_whitespace().take(3));
        match words[..] {
            [".file", number, _] if is_named(text, source) => _ = own_files.insert(number),
            [".loc", file, at] => line = at.parse().ok().filter(|_| own_files.contains(file)),
            [".cfi_endproc"] => (line, last_own_line, block) = (None, None, None),
            ["call" | "bl", callee] => {
                let (starts_block, site) = (callee.starts_with(BLOCK), sites.len());
                let own_line = last_own_line.filter(|_| site < MOST_SITES);
                block = if starts_block { own_line.map(|_| site) } else { block };
                if let Some(line) = own_line {
                    // With `?`, the linker drops the entry if it drops this copy of the function.
                    _ = writeln!(
                        marked,
                        "{text}\n.Lcairn{site}:\n.pushsection cairn_sites, \"aw?\", %progbits\n\
                         .balign 8\n.dc.a .Lcairn{site}, {site}\n.popsection"
                    );
                    sites.push(vec![line]);
                }
                if own_line.is_some() || starts_block {
                    continue;
                }
            }
            _ => {}
        }
        // A block's first line is named before its call, so only an instruction counts.
        let is_instruction = text.starts_with('\t') && !text.starts_with("\t.");
        if let (true, Some(block), Some(line)) = (is_instruction, block, line)
            && !sites[block].contains(&line)
        {
            sites[block].push(line);
        }
        marked.extend([text, "\n"]);
    }
    let (byte, count) = (fill.byte, sites.len());
    _ = writeln!(
        marked,
        ".data\n.balign 8\n.globl cairn_build\ncairn_build: .dc.a {count}, {byte}"
    );
    let spelt =
        |lines: &Vec<u32>| Vec::from_iter(lines.iter().map(u32::to_string)).join(" ") + "\n";
    (marked, sites.iter().map(spelt).collect())
}

/// Whether a `.file` directive names `source`. It writes bytes outside ASCII in octal.
fn is_named(directive: &str, source: &Path) -> bool {
    let spell = |&byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let name: String = source.as_os_str().as_encoded_bytes().iter().map(spell).collect();
    directive.ends_with(&format!("\"{name}\""))
}
