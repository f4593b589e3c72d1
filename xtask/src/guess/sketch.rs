//! A copy of an input that one edit works on.
//!
//! Nothing moves until the end, so changes may come in any order, and most need no memory.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;

use super::layout::Layout;

pub struct Sketch<'a> {
    pub layout: &'a Layout,
    bytes: Vec<u8>,
    is_kept: Vec<bool>,
    /// What goes in before each of these bytes.
    insertions: BTreeMap<usize, Vec<u8>>,
    /// Spares `set` an allocation for every number.
    digits: Vec<u8>,
}

impl<'a> Sketch<'a> {
    pub fn of(layout: &'a Layout) -> Self {
        let (bytes, is_kept) = (layout.text.to_vec(), vec![true; layout.text.len()]);
        Self { layout, bytes, is_kept, insertions: BTreeMap::new(), digits: Vec::new() }
    }

    pub fn cut(&mut self, bytes: Range<usize>) {
        self.is_kept[bytes].fill(false);
    }

    pub fn insert(&mut self, at: usize, bytes: &[u8]) {
        self.insertions.entry(at).or_default().extend(bytes);
    }

    pub fn set_letter(&mut self, at: usize, letter: u8) {
        self.bytes[at] = letter;
    }

    /// Replaces a token by a number. An edit sets each token at most once.
    pub fn set(&mut self, token: usize, number: i128) {
        let place = self.layout.bytes(token);
        self.digits.clear();
        // Writing to memory cannot fail.
        let _ = write!(self.digits, "{number}");
        let (fitting, rest) = self.digits.split_at(self.digits.len().min(place.len()));
        self.bytes[place.start..][..fitting.len()].copy_from_slice(fitting);
        self.is_kept[place.start + fitting.len()..place.end].fill(false);
        if !rest.is_empty() {
            self.insertions.entry(place.end).or_default().splice(0..0, rest.iter().copied());
        }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.insert(self.bytes.len(), b"");
        let (mut text, mut at) = (Vec::new(), 0);
        for (&place, inserted) in &self.insertions {
            for run in self.is_kept[at..place].chunk_by(bool::eq) {
                if run[0] {
                    text.extend(&self.bytes[at..at + run.len()]);
                }
                at += run.len();
            }
            text.extend(inserted);
        }
        text
    }
}
