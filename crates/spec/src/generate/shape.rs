//! The named shapes of an input, and the specs that each means something for.

use super::graph::Topology;
use super::pattern::Pattern;
use crate::model::{AxisKind, Kind, Model, SlotId, Usage};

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

/// The most telling come first.
const SHAPES: [(&str, Shape); 32] = [
    ("max", Shape::Everything(Pattern::Max)),
    ("random", Shape::Random),
    ("min", Shape::Everything(Pattern::Min)),
    ("path", Shape::Graph(Topology::Path)),
    ("falling", Shape::Numbers(Pattern::Falling)),
    ("rising", Shape::Numbers(Pattern::Rising)),
    ("star", Shape::Graph(Topology::Star)),
    ("whole-range", Shape::Ranges(Pattern::Min, Pattern::Max)),
    ("many-cases", Shape::ManyCases),
    ("one-letter", Shape::Letters(Pattern::Constant)),
    ("wide", Shape::Wide),
    ("tall", Shape::Tall),
    ("hash", Shape::Numbers(Pattern::Multiples)),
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

impl Shape {
    fn applies(self, model: &Model) -> bool {
        let listed = || model.values().filter(|&slot| !model.is_scalar(slot));
        let edges = || listed().filter_map(|slot| super::graph::edge(model, slot));
        match self {
            Self::Random | Self::Everything(_) => true,
            Self::Numbers(_) | Self::Letters(_) | Self::Ranges(..) | Self::Kinds(_) => {
                listed().any(|slot| self.pattern(model, slot).is_some())
            }
            // The edges of a tree have no count of their own.
            Self::Graph(Topology::Complete | Topology::Cycle | Topology::Pieces) => edges().any(|[u, _]| {
                let length = model.axes[model.slots[u].axis].length.slots();
                !matches!(model.slots[u].usage, Usage::Pointer { count, .. } if length.contains(&count))
            }),
            Self::Graph(_) => edges().next().is_some() || listed().any(|slot| is_parent(model, slot)),
            Self::Wide | Self::Tall => {
                let in_a_case = |&slot: &SlotId| model.encloses(model.case(), model.slots[slot].axis);
                model.values().filter(in_a_case).filter(|&s| model.slots[s].usage == Usage::Count).count() > 1
            }
            Self::ManyCases | Self::LongThenShort => model.cases.is_some(),
        }
    }

    /// The pattern that this shape asks of a slot.
    pub fn pattern(self, model: &Model, slot: SlotId) -> Option<Pattern> {
        let about = &model.slots[slot];
        let closes = model.links.iter().any(|link| link.ordered && link.right == slot);
        let (opens, tag) = (model.opens_range(slot), model.is_tag(slot));
        let vertex = model.properties_of(slot).any(|property| property.is_of_edges());
        let number = about.unit().is_some() && about.usage != Usage::Count && !vertex;
        match self {
            Self::Everything(pattern) if !tag => Some(pattern),
            _ if model.is_scalar(slot) => None,
            Self::Numbers(pattern) if number && !closes => Some(pattern),
            Self::Letters(pattern) if matches!(about.kind(), Some(Kind::Letter(_))) => {
                Some(pattern)
            }
            Self::Graph(topology) if is_parent(model, slot) => Some(Pattern::Parents(topology)),
            Self::Ranges(left, right) if number && (opens || closes) => {
                Some(if closes { right } else { left })
            }
            Self::Kinds(pattern) if tag => Some(pattern),
            _ => None,
        }
    }
}

/// Whether the slot names an earlier element of its own list, as in `p < i`.
pub fn is_parent(model: &Model, slot: SlotId) -> bool {
    let axis = &model.axes[model.slots[slot].axis];
    axis.kind == AxisKind::List
        && model
            .links
            .iter()
            .any(|link| link.ordered && link.left == slot && Some(link.right) == axis.index)
}
