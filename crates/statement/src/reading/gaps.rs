//! What a reading lacks, though every sentence of it seemed to be understood.

use super::Reading;
use crate::draft::mentions;
use crate::fact::Fact;
use crate::token::Words;

impl Reading {
    /// The texts of further `?` lines. The `sentences` are those about the input.
    pub(super) fn gaps<'w>(&self, sentences: impl Iterator<Item = Words<'w>>) -> Vec<String> {
        let lost = sentences.filter(|&it| self.loses_a_form(it)).map(|it| it.to_string());
        lost.chain(self.loose_edges()).collect()
    }

    /// These words say nothing about an integer, so the grammar passes over them.
    fn loses_a_form(&self, sentence: Words) -> bool {
        let says = |sign| self.lines().any(|line| line.contains(sign));
        let has_digits = self
            .facts
            .iter()
            .any(|it| matches!(&it.fact, Fact::Letters(_, letters) if letters.contains(&b'0')));
        let forbids_zeros = sentence.has("leading zero|zeros|zeroes")
            && sentence.has("no|not|without|doesn't|don't");
        forbids_zeros && has_digits && !says("[1] ")
            || sentence.has("real number|numbers|value|values") && !says("decimals(")
    }

    /// n - 1 pairs of numbers up to n are nearly always a tree, however the story puts that. If
    /// there is a `?` line already, it most likely says so.
    fn loose_edges(&self) -> impl Iterator<Item = String> {
        self.layout.pairs().into_iter().filter_map(|(span, [u, v])| {
            let n = span.last.strip_suffix("-1").filter(|_| span.first == 1)?;
            let is_vertex = |name| self.lines().any(|it| mentions(it, name) && mentions(it, n));
            let is_shaped =
                self.lines().any(|it| it.starts_with("tree(") || it.starts_with("connected("));
            let is_loose = is_vertex(u) && is_vertex(v) && !is_shaped && self.unread.is_empty();
            is_loose.then(|| format!("the pairs {u} {v} need not form a tree"))
        })
    }
}
