//! What a traced build tells of one run: where it went, and where it compared a value never set.
//!
//! A *site* is a place in the source that the build watches: the start of a block, a comparison or
//! a call. The run writes its findings to stderr, where they survive any kind of run:
//!
//! | Line | When |
//! |---|---|
//! | `\x01cairn-unset SITE` | at once, since the run may then crash or hang |
//! | `\x01cairn-trace STEPS MARKS` | at a normal end; `MARKS` has two hex digits for each site |

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use bstr::ByteSlice;

/// The file of a build that lists its sites. Each has a line there, with the source lines it covers.
pub(crate) const SITES: &str = "sites";

/// What one run of a traced build did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Trace {
    /// How many blocks it entered. Unlike its time, that is the same on any machine.
    pub steps: u64,
    /// One for each site, and 0 if the run never came there. Otherwise it says roughly how often a
    /// block ran, or in which ways a comparison came out.
    pub marks: Vec<u8>,
}

/// The source lines of each site of a build.
#[derive(Debug, Default)]
pub struct Sites(Vec<Vec<u32>>);

impl Sites {
    pub(crate) fn of_build(folder: &Path) -> Option<Self> {
        let lines = |site: &str| site.split(' ').flat_map(str::parse).collect();
        Some(Self(fs::read_to_string(folder.join(SITES)).ok()?.lines().map(lines).collect()))
    }

    /// The lines that have code, but none in a site that `was_reached`.
    pub fn unreached_lines(&self, was_reached: impl Fn(usize) -> bool) -> Vec<u32> {
        let lines = |wanted: bool| {
            let sites = self.0.iter().enumerate().filter(|(site, _)| was_reached(*site) == wanted);
            BTreeSet::from_iter(sites.flat_map(|(_, lines)| lines.iter().copied()))
        };
        lines(false).difference(&lines(true)).copied().collect()
    }

    /// Takes the build's own lines out of `stderr`. Gives the trace, if the run ended normally, and
    /// the source lines that compared what looks like a value never set.
    pub(crate) fn take_from(&self, stderr: &mut Vec<u8>) -> (Option<Trace>, Vec<u32>) {
        let mut pieces = stderr.split_str("\x01cairn-");
        let mut own = pieces.next().unwrap_or_default().to_vec();
        let (mut trace, mut unset) = (None, Vec::new());
        for piece in pieces {
            let (line, rest) = piece.split_once_str("\n").unwrap_or((piece, b""));
            own.extend(rest);
            match Vec::from_iter(line.to_str().unwrap_or_default().split(' '))[..] {
                ["unset", site] => unset.extend(self.line_of(site)),
                ["trace", steps, marks] => trace = read_trace(steps, marks),
                _ => {}
            }
        }
        *stderr = own;
        (trace, unset)
    }

    fn line_of(&self, site: &str) -> Option<u32> {
        self.0.get(site.parse::<usize>().ok()?)?.first().copied()
    }
}

fn read_trace(steps: &str, marks: &str) -> Option<Trace> {
    let mark = |at: usize| u8::from_str_radix(marks.get(at..at + 2)?, 16).ok();
    let marks = (0..marks.len()).step_by(2).map(mark).collect::<Option<_>>()?;
    Some(Trace { steps: steps.parse().ok()?, marks })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_reached_if_any_of_its_sites_is() {
        let sites = Sites(vec![vec![1, 2], vec![2, 3], vec![5]]);
        assert_eq!(sites.unreached_lines(|site| site == 0), [3, 5]);
    }

    #[test]
    fn the_program_s_own_stderr_is_left_as_it_was() {
        let mut stderr =
            b"a\x01cairn-unset 1\nb\n\x01cairn-unset 9\n\x01cairn-trace 7 00ff\n".to_vec();
        let (trace, unset) = Sites(vec![vec![], vec![12]]).take_from(&mut stderr);
        assert_eq!((trace, unset), (Some(Trace { steps: 7, marks: vec![0, 255] }), vec![12]));
        assert_eq!(stderr, b"ab\n");
    }
}
