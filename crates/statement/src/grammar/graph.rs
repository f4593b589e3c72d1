//! What is said of a graph. Its edges are the first two numbers of a repeated line.

use super::Grammar;
use crate::fact::Claim;
use crate::formula::{name, term};
use crate::token::Words;

const LOOPS: &str = "self-loops|self-loop|self+loops|self+loop|loops|loop|self-edges";
const REPEATS: &str = "multi-edges|multiedges|multi-edge|multi+edges|multiple+edges|parallel+edges|\
    double+edges|duplicate+edges|repeated+edges|multiple+roads";
const PROPERTIES: [(&str, &str); 4] = [
    ("tree|trees", "tree"),
    ("simple", "simple"),
    ("connected", "connected"),
    ("acyclic", "acyclic"),
];
const DENIAL: &str = "no|neither|without|not+contain|not+have|doesn't+contain|doesn't+have any?";
const FILLER: &str = "is|are|form|forms|represents|represent|has|have|contains|contain|does|a|an|\
    and|or|nor|with|,|valid|correct|undirected|directed|weighted|unweighted|rooted|indeed|make|\
    makes|it|which|that+is";
const ONE_EDGE: &str = "at+most+one|no+more+than+one direct? edge|road between|connecting any|each|\
    every|a|two pair+of|two? the? distinct|different? vertices|nodes|cities|towns";
const DETERMINERS: &str =
    "the|these|this|all|both|given|input|resulting|described|provided|set+of|undirected|directed*";

/// Which way edges run.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    TwoWay,
    OneWay,
    /// The statement speaks of both kinds, so only what is safe for either is drafted.
    Unclear,
}

impl Direction {
    pub fn of(sentences: &[Words]) -> Self {
        let has = |pattern| sentences.iter().any(|it| it.has(pattern));
        match has("directed|one-way|unidirectional|one-directional|oriented") {
            false => Self::TwoWay,
            true if has("undirected|bidirectional|two-way|both+directions|either+direction") => {
                Self::Unclear
            }
            true => Self::OneWay,
        }
    }
}

/// "The given graph G", or "these edges".
fn the_graph(words: &mut Words) -> Option<()> {
    let start = *words;
    words.take(DETERMINERS);
    let is_named =
        words.take("graph|graphs|edges|roads|tree|structure") || start.until(*words).has("input");
    (name(words).is_some() || is_named)
        .then(|| words.need("given|described? in+the+input|in+input?"))?
}

impl Grammar<'_> {
    /// A line for each list of edges. Those of a tree are one fewer than something.
    pub fn of_edges(self, property: &str) -> Option<Vec<Claim>> {
        let mut pairs = self.layout.pairs();
        if property == "tree" {
            pairs.retain(|(span, _)| {
                span.last.ends_with("-1") && span.first == 1 || span.first == 2
            });
        } else {
            let vertices = self
                .layout
                .variables
                .iter()
                .find(|it| it.spans.is_empty() && it.name.eq_ignore_ascii_case("n"));
            pairs.sort_by_key(|(span, _)| {
                vertices.is_some_and(|it| it.name == span.last)
                    || span.last.eq_ignore_ascii_case("q")
            });
            pairs.truncate(1);
        }
        let lines = pairs.iter().flat_map(|(_, [u, v])| match (property, self.direction) {
            ("no loops", _) => vec![format!("{u} != {v}")],
            ("no repeats", Direction::OneWay) => vec![format!("distinct({u}, {v})")],
            ("simple", Direction::OneWay) => {
                vec![format!("{u} != {v}"), format!("distinct({u}, {v})")]
            }
            ("no repeats", _) => vec![format!("simple({u}, {v})")],
            _ => vec![format!("{property}({u}, {v})")],
        });
        Some(Vec::from_iter(lines.map(Claim::line))).filter(|claims| !claims.is_empty())
    }

    pub fn graph(self, words: &mut Words) -> Option<Vec<Claim>> {
        if let Some(claims) =
            words.attempt(|it| self.reachable(it)).or_else(|| words.attempt(|it| self.shape(it)))
        {
            return Some(claims);
        }
        if !words.take("there is|are") {
            return (words.take("they") || the_graph(words).is_some())
                .then(|| self.graph_attributes(words))?;
        }
        if words.take(ONE_EDGE) {
            // That may well forbid two edges that run opposite ways.
            return Self { direction: Direction::TwoWay, ..self }.of_edges("no repeats");
        }
        let claims = self.graph_attributes(words)?;
        words.after("in", the_graph);
        Some(claims)
    }

    /// "Is a connected simple graph with n vertices", and "has no loops or multiple edges".
    pub fn graph_attributes(self, words: &mut Words) -> Option<Vec<Claim>> {
        let (mut claims, mut is_denied, start, mut end) = (Vec::new(), false, *words, *words);
        let sized =
            |words: &mut Words| term(words).and_then(|_| words.need("vertices|nodes|edges"));
        loop {
            if let Some((_, property)) = PROPERTIES.into_iter().find(|it| words.take(it.0)) {
                // With no direction, an acyclic graph is a forest.
                (!is_denied && (property != "acyclic" || self.direction == Direction::OneWay))
                    .then_some(())?;
                let has_parents = property == "tree" && self.has_parents();
                claims.extend(self.of_edges(property).or(has_parents.then(Vec::new))?);
            } else if words.take(DENIAL) {
                is_denied = true;
                continue;
            } else if is_denied && words.take(LOOPS) {
                claims.extend(self.of_edges("no loops")?);
            } else if is_denied && words.take(REPEATS) {
                claims.extend(self.of_edges("no repeats")?);
            } else if words.take(FILLER) {
                continue;
            } else if !words.take("graph")
                && words.after("with|of|on|and|consisting+of|having", sized).is_none()
            {
                *words = end;
                let said = start.until(end);
                return (said.has(DENIAL) || PROPERTIES.iter().any(|it| said.has(it.0)))
                    .then_some(claims);
            }
            end = *words;
        }
    }

    /// A tree that is given by parents needs no property, if each parent is an earlier vertex.
    fn has_parents(self) -> bool {
        self.layout.pairs().is_empty()
            && self
                .layout
                .variables
                .iter()
                .any(|it| it.spans.last().is_some_and(|span| span.first == 2))
    }

    /// "One can travel between any two cities using some roads".
    fn reachable(self, words: &mut Words) -> Option<Vec<Claim>> {
        let is_about_all = words.has("any|every|each other|two|pair")
            && words.has("travel|reach|reached|reachable|get|go|path|move|walk");
        let has_more = words.has("not|no|exactly|unique|only|most|if|and|≤|<|=|same|,");
        *words = Words::default();
        (is_about_all && !has_more && self.direction == Direction::TwoWay)
            .then(|| self.of_edges("connected"))?
    }

    /// "The degree of each vertex is at most 3", and "the points form a convex polygon".
    fn shape(self, words: &mut Words) -> Option<Vec<Claim>> {
        if words.take("the degree of each|every vertex in+the+given+graph|in+the+graph? is at+most")
        {
            let most = self.layout.spell(&term(words)?)?;
            let [u, v] = self.layout.pairs().first()?.1;
            return Some(vec![Claim::line(format!("degree({u}, {v}) <= {most}"))]);
        }
        let is_convex = words.has("convex")
            && words.has("counterclockwise|counter-clockwise")
            && !words.has("not|if|and");
        *words = Words::default();
        is_convex.then(|| self.of_edges("convex"))?
    }
}
