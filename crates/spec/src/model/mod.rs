//! The typed form of a spec, from which everything else works.
//!
//! An input is a tree of **axes**. The root has one **pass**, and every other axis has a list of
//! passes for each pass of its parent: the cases, the lines of a `repeat`, the elements of an
//! array, the letters of a word. Lists of the same length share an axis. A **slot** holds one
//! integer for each pass of its axis, and a **rule** holds in each pass of its axis.

mod expr;
mod function;
mod interval;
mod structure;

pub use expr::{Expr, Op, members};
pub use function::Function;
pub use interval::{ENDLESS, Interval};

use crate::mistake::Place;
use crate::multiset::{Multiset, Stock};
use crate::property::Clause;

pub type AxisId = usize;
pub type SlotId = usize;

pub const ROOT: AxisId = 0;
/// The size of the largest input that is read or made.
pub const MOST_VALUES: usize = 10_000_000;

#[derive(Debug, Default)]
pub struct Model {
    pub axes: Vec<Axis>,
    pub slots: Vec<Slot>,
    pub layout: Vec<Node>,
    pub rules: Vec<Rule>,
    /// So many of the rules are the spec's own. The rest follow from those and from the clauses.
    pub stated: usize,
    pub clauses: Vec<Clause>,
    pub multisets: Vec<Multiset>,
    /// The text of each `?` line.
    pub promises: Vec<String>,
    pub bounds: Vec<Bound>,
    pub frequencies: Vec<Frequency>,
    /// The comparisons within the rows of lists.
    pub links: Vec<Link>,
    /// Those between values that a case has only one of. They give no structure to an input.
    pub scalar_links: Vec<Link>,
    /// For each slot, a range that covers its values in every valid input.
    pub ranges: Vec<Interval>,
    pub cases: Option<AxisId>,
    /// The slot of the root that holds the input's size.
    pub size: SlotId,
}

#[derive(Debug)]
pub struct Axis {
    pub parent: AxisId,
    pub depth: usize,
    pub kind: AxisKind,
    pub length: Expr,
    /// The index of the first pass.
    pub first: i128,
    pub children: Vec<AxisId>,
    /// The slots with the role `Value`, in the order of the layout.
    pub values: Vec<SlotId>,
    pub index: Option<SlotId>,
    /// Where the list ends in the text, if its length is not written there.
    pub open_end: Option<OpenEnd>,
    pub place: Place,
}

#[derive(Debug)]
pub struct OpenEnd {
    /// The slot of its hidden length.
    pub count: SlotId,
    pub closing: Closing,
}

#[derive(Debug, PartialEq)]
pub enum Closing {
    EndOfLine,
    EndOfInput,
    /// A line of exactly these words.
    Line(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AxisKind {
    Cases,
    List,
    /// The lines of a `one of`. Its first value says which alternative a line is.
    Queries,
    /// One pass if the line is this alternative, and none if not.
    Alternative,
}

#[derive(Debug)]
pub struct Slot {
    pub name: String,
    pub axis: AxisId,
    pub role: Role,
    pub purpose: Purpose,
    /// How a message spells its value.
    pub spelling: Kind,
    pub place: Place,
}

#[derive(Debug, PartialEq)]
pub enum Role {
    /// Stored in the input. The slots of the other roles are computed.
    Value(Kind),
    Index,
    Formula(Expr),
    Fold(Fold),
    /// The value of another pass. It has none if there is no such element.
    Element(Element),
    /// 1 if this earlier slot, which is an element, has a value, and 0 if not.
    Presence(SlotId),
    Stock(Stock),
}

/// An element that is found by its indices, such as `a[i-1]` or `g[r][c]`.
#[derive(Debug, PartialEq)]
pub struct Element {
    pub of: SlotId,
    /// Each list on the way down to it, and the index there.
    pub steps: Vec<(AxisId, Expr)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// A whole count of the last decimal place. An integer has no digits after the point.
    Number { digits: u32, padded: bool },
    /// A position in this alphabet, which is sorted.
    Letter(Vec<u8>),
    /// A position among these words.
    Choice(Vec<String>),
    /// The length of a word, or a hidden count. The text does not spell it out.
    Length,
}

/// What a value does for the structure of an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// It is a mere number or letter.
    Plain,
    /// It decides a length, or the number of vertices.
    Count,
    /// It is part of a permutation that is not of the things of one count.
    Rank,
    /// It names one of as many things as `count` says. The first of them is `base`.
    Pointer { count: SlotId, base: i128 },
}

/// Combines a slot of a child axis over that axis's passes.
#[derive(Debug, PartialEq)]
pub struct Fold {
    pub how: Combine,
    pub body: SlotId,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Combine {
    /// A sum whose limit is spread over the passes when generating.
    Budget,
    Sum,
    Min,
    Max,
    /// The value in the pass at this position, from 0.
    At(Expr),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub axis: AxisId,
    pub expr: Expr,
    pub within: Interval,
    pub place: Place,
}

/// A bound that a test reaches if one of the rules holds in some pass.
#[derive(Debug)]
pub struct Bound {
    pub text: String,
    /// One for each alternative of a `one of` that the bound applies to.
    pub rules: Vec<Rule>,
}

/// The slot `total` counts how often the slot `of` is one of `values`.
#[derive(Debug)]
pub struct Frequency {
    pub total: SlotId,
    pub of: SlotId,
    pub values: Vec<i128>,
}

/// A comparison of two values of one pass.
#[derive(Debug, Clone, Copy)]
pub struct Link {
    pub left: SlotId,
    pub right: SlotId,
    /// `left` is at most `right`.
    pub ordered: bool,
    pub unequal: bool,
}

/// A part of the text, in the order of the layout.
#[derive(Debug)]
pub enum Node {
    Value(SlotId),
    List(SlotId),
    Word { letters: SlotId, length: Option<SlotId> },
    EndOfLine,
    Repeat(AxisId, Vec<Node>),
}

impl Slot {
    pub fn kind(&self) -> Option<&Kind> {
        if let Role::Value(kind) = &self.role { Some(kind) } else { None }
    }

    pub fn alphabet(&self) -> Option<&[u8]> {
        if let Kind::Letter(alphabet) = self.kind()? { Some(alphabet) } else { None }
    }

    /// What stands for 1, if this is a number.
    pub fn unit(&self) -> Option<i128> {
        if let Kind::Number { digits, .. } = self.kind()? {
            Some(10_i128.pow(*digits))
        } else {
            None
        }
    }

    /// Whether its value comes from other passes than its own.
    pub fn is_looked_up(&self) -> bool {
        matches!(self.role, Role::Element(_) | Role::Presence(_) | Role::Stock(_))
    }

    /// Whether it counts toward the size of an input.
    pub fn is_written(&self) -> bool {
        self.kind().is_some_and(|kind| *kind != Kind::Length)
    }
}
