//! Keeps both ends of a dialogue, in memory that does not grow with its length.

use std::collections::VecDeque;

use serde::Serialize;

use crate::text::printable;

/// This many lines are kept from the start, and as many from the end.
const LINES_KEPT: usize = 100;
const LINE_BYTES_KEPT: usize = 1000;

/// One of the two programs in a dialogue. It serialises as `solution` or `interactor`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The program that is judged.
    Solution,
    /// The program that answers it.
    Interactor,
}

/// One line of a dialogue.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Message {
    /// Who wrote it.
    pub from: Side,
    /// The line without its line end, safe to print. A very long one is cut short.
    pub text: String,
}

struct Line {
    from: Side,
    start: Vec<u8>,
    length: usize,
    is_complete: bool,
}

impl From<Line> for Message {
    fn from(Line { from, start, length, .. }: Line) -> Self {
        let text = match length - start.len() {
            0 => printable(&start),
            more => format!("{} ... {more} more bytes", printable(&start)),
        };
        Self { from, text }
    }
}

#[derive(Default)]
pub(super) struct Transcript {
    head: Vec<Line>,
    /// Who wrote the first line that is left out, and how many are.
    gap: Option<(Side, u64)>,
    /// Holds the latest line, which may still grow.
    tail: VecDeque<Line>,
}

impl Transcript {
    pub(super) fn record(&mut self, from: Side, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let unfinished = self.tail.pop_back_if(|line| line.from == from && !line.is_complete);
            let mut line = unfinished.unwrap_or_else(|| self.new_line(from));
            let text = piece.strip_suffix(b"\n").unwrap_or(piece);
            line.start.extend(&text[..text.len().min(LINE_BYTES_KEPT - line.start.len())]);
            line.length += text.len();
            line.is_complete = text.len() < piece.len();
            self.tail.push_back(line);
        }
    }

    /// An empty line that the tail has room for.
    fn new_line(&mut self, from: Side) -> Line {
        let is_full = self.tail.len() == LINES_KEPT;
        match self.tail.pop_front_if(|_| is_full) {
            Some(oldest) if self.head.len() < LINES_KEPT => self.head.push(oldest),
            Some(oldest) => self.gap.get_or_insert((oldest.from, 0)).1 += 1,
            None => {}
        }
        Line { from, start: Vec::new(), length: 0, is_complete: false }
    }

    pub(super) fn into_messages(self) -> Vec<Message> {
        let marker = |(from, lines)| Message { from, text: format!("... {lines} more lines ...") };
        let (head, tail) = (self.head.into_iter(), self.tail.into_iter());
        head.map(Message::from).chain(self.gap.map(marker)).chain(tail.map(Message::from)).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn both_ends_are_kept_however_the_bytes_arrive(lines in 0..400_usize, chunk in 1..50_usize) {
            let all: Vec<String> = (0..lines).map(|line| "x".repeat(line % 7)).collect();
            let bytes: String = all.iter().map(|line| format!("{line}\n")).collect();
            let mut transcript = Transcript::default();
            bytes.as_bytes().chunks(chunk).for_each(|it| transcript.record(Side::Solution, it));

            let mut expected = all;
            if lines > 200 {
                expected.splice(100..lines - 100, [format!("... {} more lines ...", lines - 200)]);
            }
            let kept: Vec<_> = transcript.into_messages().into_iter().map(|it| it.text).collect();
            prop_assert_eq!(kept, expected);
        }
    }

    #[test]
    fn a_long_line_is_cut_and_an_interruption_starts_a_new_one() {
        let mut transcript = Transcript::default();
        transcript.record(Side::Solution, &[b'x'; 1500]);
        transcript.record(Side::Interactor, b"\x1b");
        let json = serde_json::to_string(&transcript.into_messages()).unwrap();
        let rest = r#" ... 500 more bytes"},{"from":"interactor","text":"\\x1b"}]"#;
        assert_eq!(json, format!(r#"[{{"from":"solution","text":"{}{rest}"#, "x".repeat(1000)));
    }
}
