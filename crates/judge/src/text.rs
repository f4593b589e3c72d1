//! Between bytes and text: files as people save them, and output that is safe to show.

use std::io::Read;
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};

use bstr::ByteSlice;
use sha2::{Digest, Sha256};

/// Reads `source` as UTF-8: a byte-order mark is dropped, and UTF-16 that has one is converted.
pub fn decoded(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(source)
}

/// Escapes invalid UTF-8 and whatever a terminal would hide or obey, apart from LF and tab.
///
/// ```
/// assert_eq!(judge::text::printable(b"\x1b[1m\xff\r\n"), "\\x1b[1m\\xff\\r\n");
/// ```
pub fn printable(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for c in chunk.valid().chars() {
            match c {
                '\n' | '\t' | ' '..='~' => text.push(c),
                '\0'..='\x7f' => text.extend((c as u8).escape_ascii().map(char::from)),
                _ => text.extend(c.escape_debug()),
            }
        }
        text.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    text
}

/// The bytes of `path` with `/` between its parts, so that they are the same on every system.
pub fn slashed(path: &Path) -> Vec<u8> {
    path.as_os_str().as_encoded_bytes().replace(MAIN_SEPARATOR_STR, "/")
}

/// `path` as a relative one, which any folder can hold. It loses its root and its drive.
pub(crate) fn unrooted(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

/// A path for a message.
pub(crate) fn shown(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes())
}

/// `text`, printable, with the middle left out past `lines` lines, or `width` bytes in a line.
///
/// ```
/// assert_eq!(judge::text::excerpt(b"1\n2\n3\n4\n5\n", 2, 80), "1\n... 3 more lines ...\n5");
/// ```
pub fn excerpt(text: &[u8], lines: usize, width: usize) -> String {
    let all = || text.strip_suffix(b"\n").unwrap_or(text).split(|&byte| byte == b'\n');
    let shorten = |line: &[u8]| match line.len().saturating_sub(width) {
        0 => printable(line),
        excess => {
            let (head, tail) = (&line[..width / 2], &line[line.len() - width / 2..]);
            format!("{} ... {excess} more bytes ... {}", printable(head), printable(tail))
        }
    };
    let shown: Vec<String> = match all().count().saturating_sub(lines) {
        0 | 1 => all().map(shorten).collect(),
        excess => {
            let (head, tail) = (all().take(lines / 2), all().skip(lines / 2 + excess));
            let gap = format!("... {excess} more lines ...");
            head.map(shorten).chain([gap]).chain(tail.map(shorten)).collect()
        }
    };
    shown.join("\n")
}

/// Sixteen hexadecimal digits that name these bytes, the same in every release.
///
/// ```
/// assert_eq!(judge::text::fingerprint(b"abc"), "ba7816bf8f01cfea");
/// ```
pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
