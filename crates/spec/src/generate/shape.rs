//! The named shapes of an input, and the specs that each means something for.

use std::ops::Range;

use super::Topology;
use super::pattern::Pattern;
use crate::mistake::Mistake;
use crate::model::{Model, Purpose, SlotId};

/// Whatever a shape leaves open is random, over the whole range.
#[derive(Clone, Copy)]
pub enum Shape {
    Random,
    /// Every value, in lists or not.
    Everything(Pattern),
    Numbers(Pattern),
    Letters(Pattern),
    Graph(Topology),
    /// The pattern of each `l` in `l <= r`, and that of each `r`.
    Ranges(Pattern, Pattern),
    /// The pattern of the kinds of query.
    Kinds(Pattern),
    /// The first count is as small as it may be, or as large.
    Wide,
    Tall,
    ManyCases,
    LongThenShort,
}

/// No shape has more variants.
pub const VARIANTS: u64 = 4;

/// The most telling come first.
const SHAPES: [(&str, Shape); 33] = [
    ("max", Shape::Everything(Pattern::Max)),
    ("random", Shape::Random),
    ("min", Shape::Everything(Pattern::Min)),
    ("path", Shape::Graph(Topology::Path)),
    ("falling", Shape::Numbers(Pattern::Falling)),
    ("rising", Shape::Numbers(Pattern::Rising)),
    ("near-max", Shape::Numbers(Pattern::NearMax)),
    ("star", Shape::Graph(Topology::Star)),
    ("whole-range", Shape::Ranges(Pattern::Min, Pattern::Max)),
    ("many-cases", Shape::ManyCases),
    ("one-letter", Shape::Letters(Pattern::Salted)),
    ("wide", Shape::Wide),
    ("tall", Shape::Tall),
    ("hash", Shape::Numbers(Pattern::Colliding)),
    ("complete", Shape::Graph(Topology::Complete)),
    ("periodic", Shape::Letters(Pattern::Periodic)),
    ("zigzag", Shape::Numbers(Pattern::Zigzag)),
    ("long-then-short", Shape::LongThenShort),
    ("first-kind", Shape::Kinds(Pattern::Min)),
    ("last-kind", Shape::Kinds(Pattern::Max)),
    ("caterpillar", Shape::Graph(Topology::Caterpillar)),
    ("broom", Shape::Graph(Topology::Broom)),
    ("binary", Shape::Graph(Topology::Binary)),
    ("cycle", Shape::Graph(Topology::Cycle)),
    ("pieces", Shape::Graph(Topology::Pieces)),
    ("thue-morse", Shape::Letters(Pattern::ThueMorse)),
    ("palindrome", Shape::Letters(Pattern::Palindrome)),
    ("rare-letters", Shape::Letters(Pattern::Skewed)),
    ("peak", Shape::Numbers(Pattern::Peak)),
    ("few", Shape::Numbers(Pattern::Few)),
    ("constant", Shape::Numbers(Pattern::Constant)),
    ("powers", Shape::Numbers(Pattern::Powers)),
    ("single-points", Shape::Ranges(Pattern::Random, Pattern::Min)),
];

/// The shapes that mean something for this spec.
pub fn shapes(model: &Model) -> impl Iterator<Item = (&'static str, Shape)> {
    SHAPES.into_iter().filter(|(_, shape)| shape.applies(model))
}

pub fn named(model: &Model, name: &str) -> Result<Shape, Mistake> {
    shapes(model).find(|shape| shape.0 == name).map(|shape| shape.1).ok_or_else(|| {
        let names = Vec::from_iter(shapes(model).map(|shape| shape.0)).join(", ");
        let message =
            format!("this spec has no shape `{}`; its shapes are {names}", name.escape_debug());
        Mistake { line: 0, drawn: message.clone(), message }
    })
}

impl Shape {
    fn applies(self, model: &Model) -> bool {
        let mut listed = model.values().filter(|&slot| !model.is_scalar(slot));
        match self {
            Self::Random | Self::Everything(_) => true,
            Self::Numbers(_) | Self::Letters(_) | Self::Ranges(..) | Self::Kinds(_) => {
                listed.any(|slot| self.pattern(model, slot).is_some())
            }
            // The edges of a tree have no count of their own.
            Self::Graph(Topology::Complete | Topology::Cycle | Topology::Pieces) => {
                listed.filter_map(|slot| model.edge(slot)).any(|[u, _]| {
                    let length = model.axes[model.slots[u].axis].length.slots();
                    !model.pointee(u).is_some_and(|vertices| length.contains(&vertices))
                })
            }
            Self::Graph(_) => {
                listed.any(|slot| model.edge(slot).is_some() || model.is_parent(slot))
            }
            Self::Wide | Self::Tall => counts_of_a_case(model).count() > 1,
            Self::ManyCases | Self::LongThenShort => model.cases.is_some(),
        }
    }

    /// The pattern that this shape asks of a slot.
    pub fn pattern(self, model: &Model, slot: SlotId) -> Option<Pattern> {
        let about = &model.slots[slot];
        let (closes, tag) = (model.closes_range(slot), model.is_tag(slot));
        let in_range = closes || model.opens_range(slot);
        let in_graph = model.is_vertex(slot) || model.is_parent(slot);
        let number = about.unit().is_some() && about.purpose != Purpose::Count && !in_graph;
        match self {
            Self::Everything(pattern) if !tag => Some(pattern),
            _ if model.is_scalar(slot) => None,
            Self::Numbers(pattern)
                if number && !closes && !(in_range && model.pointee(slot).is_some()) =>
            {
                Some(pattern)
            }
            Self::Letters(pattern) if about.alphabet().is_some() => Some(pattern),
            Self::Graph(topology) if model.is_parent(slot) => Some(Pattern::Parents(topology)),
            Self::Ranges(left, right) if number && in_range => {
                Some(if closes { right } else { left })
            }
            Self::Kinds(pattern) if tag => Some(pattern),
            _ => None,
        }
    }

    /// The variants that are worth a test of their own. A request's seed picks one.
    pub fn variants(self, model: &Model) -> Range<u64> {
        match self {
            Self::Graph(Topology::Path)
            | Self::Ranges(Pattern::Min, _)
            | Self::Wide
            | Self::Tall
            | Self::Numbers(Pattern::Colliding) => 0..2,
            Self::Graph(_) => 1..2,
            Self::Letters(Pattern::Salted) => {
                let letters = model.values().filter(|&slot| self.pattern(model, slot).is_some());
                // The shapes `min` and `max` use the first and the last letter.
                let last = letters.map(|slot| model.ranges[slot].high).max();
                1..last.unwrap_or(0).min(VARIANTS.into()) as u64
            }
            _ => 0..1,
        }
    }
}

pub fn counts_of_a_case(model: &Model) -> impl Iterator<Item = SlotId> {
    model.values().filter(|&slot| {
        model.slots[slot].purpose == Purpose::Count
            && model.encloses(model.case(), model.slots[slot].axis)
    })
}
