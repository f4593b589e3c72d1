//! Renumbers a permutation or a graph after some of its items are dropped.

use std::ops::Range;

use super::layout::Layout;
use super::lists::{List, Sequence, columns};
use super::repair::queries;
use super::sketch::Sketch;

/// Labels index a table. It may always be this long, and otherwise as long as the input.
const SHORT_TABLE: usize = 1 << 20;

/// A list whose items are labels, or edges between two labels.
pub struct Labelled<'a> {
    layout: &'a Layout,
    list: &'a List,
    /// The token that bounds the labels, and its value.
    bound: usize,
    most: usize,
}

impl<'a> Labelled<'a> {
    /// Looks only at the first items, since this is asked of every list.
    pub fn guess(layout: &'a Layout, list: &'a List) -> Option<Self> {
        let bound = match &list.items {
            Sequence::Tokens(_) => list.count,
            Sequence::Lines(lines) if !list.has_columns && layout.width(lines.start) >= 2 => {
                layout.line(list.scope.start).start
            }
            _ => return None,
        };
        let most = layout.up_to(bound, layout.tokens().len().max(SHORT_TABLE))?;
        let labelled = Self { layout, list, bound, most };
        (0..list.items.len()).take(64).all(|item| labelled.ends(item).is_some()).then_some(labelled)
    }

    /// The tokens that hold an item's labels.
    fn tokens(&self, item: usize) -> Range<usize> {
        let parts = self.list.items.parts(item..item + 1);
        let Sequence::Lines(_) = self.list.items else { return parts };
        let line = self.layout.line(parts.start);
        line.start..line.end.min(line.start + 2)
    }

    /// The two ends of an edge, or a lone label twice.
    fn ends(&self, item: usize) -> Option<[usize; 2]> {
        let tokens = self.tokens(item);
        Some([self.label(tokens.start)?, self.label(tokens.end - 1)?])
    }

    fn label(&self, token: usize) -> Option<usize> {
        self.layout.up_to(token, self.most)
    }

    /// Closes the gaps among the labels. With `contract`, each dropped edge joins its ends first.
    pub fn renumber(
        &self,
        sketch: &mut Sketch,
        dropped: Range<usize>,
        contract: bool,
    ) -> Option<()> {
        let (mut groups, mut first) = (Groups((0..=self.most as u32).collect()), 1);
        for item in dropped.clone() {
            let [one, other] = self.ends(item)?;
            first = first.min(one).min(other);
            if contract {
                groups.join(one, other);
            }
        }
        let kept = (0..dropped.start).chain(dropped.end..self.list.items.len());
        let kept = kept.flat_map(|item| self.tokens(item));
        let mut is_used = vec![false; self.most + 2];
        for label in kept.clone().filter_map(|token| self.label(token)) {
            first = first.min(label);
            is_used[groups.leader(label)] = true;
        }
        // A graph with no edges still has a vertex.
        is_used[first] |= !is_used.contains(&true);
        let used = is_used.iter().filter(|&&is_used| is_used).count();

        // A query about a vertex that is gone turns to the next one, or to the last.
        let ranks = groups.into_ranks(&is_used);
        for token in kept.chain(queries(self.layout, self.list)) {
            if let Some(label) = self.label(token).filter(|&label| label >= first) {
                sketch.set(token, (first + (used - 1).min(ranks[label] as usize)) as i128);
            }
        }
        if self.bound != self.list.count {
            sketch.set(self.bound, used as i128);
        }
        if let Sequence::Lines(_) = self.list.items {
            self.drop_weights(sketch, &is_used[first..][..self.most]);
        }
        Some(())
    }

    /// An array or a string with an item for each vertex loses those of the unused vertices.
    fn drop_weights(&self, sketch: &mut Sketch, is_used: &[bool]) {
        let edges = self.list.items.all_bytes(self.layout);
        let columns = columns(self.layout, self.bound, self.most, &self.list.scope);
        for column in columns.filter(|column| column.len() == self.most) {
            // In a tiny graph, the rest of the header or a query is as long as such an array.
            let start = column.all_bytes(self.layout).start;
            let header =
                self.layout.bytes_of_lines(self.list.scope.start..self.list.scope.start + 1);
            if (header.end..edges.start).contains(&start) || (start >= edges.end && self.most > 3) {
                let mut at = 0;
                for run in is_used.chunk_by(bool::eq) {
                    if !run[0] {
                        sketch.cut(column.bytes(self.layout, at..at + run.len()));
                    }
                    at += run.len();
                }
            }
        }
    }
}

/// Disjoint sets of labels. Each label points to a smaller one of its set, or to itself.
struct Groups(Vec<u32>);

impl Groups {
    /// The least label of the set. The way there is halved, which keeps a long path near linear.
    fn leader(&mut self, mut label: usize) -> usize {
        while self.0[label] as usize != label {
            self.0[label] = self.0[self.0[label] as usize];
            label = self.0[label] as usize;
        }
        label
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.0[one.max(other)] = one.min(other) as u32;
    }

    /// For each label, how many used leaders are smaller than its own.
    fn into_ranks(self, is_used: &[bool]) -> Vec<u32> {
        let (mut table, mut smaller) = (self.0, 0);
        for label in 0..table.len() {
            let parent = table[label] as usize;
            table[label] = if parent == label { smaller } else { table[parent] };
            smaller += u32::from(is_used[label]);
        }
        table
    }
}
