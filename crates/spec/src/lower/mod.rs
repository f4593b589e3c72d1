//! Turns the statements of a spec into its model, and finds the mistakes in their meaning.

mod call;
mod clause;
mod comparison;
mod derive;
mod doubt;
mod element;
mod hidden;
mod index;
mod layout;
mod logic;
mod names;
mod query;
mod size;
mod term;
mod whole_word;
mod word;

use crate::mistake::{Diagnostic, Place, Result, SpecText};
use crate::model::{
    Axis, AxisId, AxisKind, Combine, Expr, Fold, Interval, Kind, Model, Op, Purpose, ROOT, Role,
    Rule, Slot, SlotId,
};
use crate::syntax::{Chain, Statement};
use names::Names;
use word::WordDoubts;

/// These keep every step of the solver short.
const MOST_SLOTS: usize = 300;
const MOST_RULES: usize = 1000;

/// The model, and warnings about the spec.
pub fn lower(spec: &SpecText, statements: &[Statement]) -> Result<(Model, Vec<Diagnostic>)> {
    let mut lowering = Lowering {
        spec,
        place: Place::NOWHERE,
        model: Model::default(),
        names: Names::new(spec, statements)?,
        constraints: Vec::new(),
        inequalities: Vec::new(),
        totals: Vec::new(),
        word_doubts: WordDoubts::default(),
        absences: Vec::new(),
        trends: Vec::new(),
        warnings: Vec::new(),
    };
    lowering.add_axis(ROOT, AxisKind::List, Expr::Const(1), 1);
    let layout = lowering.nodes(statements, ROOT)?;
    if layout.is_empty() {
        let help = "name the values of each line of the input, as in `n k` and `a[n]`";
        return Err(Place::NOWHERE.diagnose("the spec lays out no input", help));
    }

    lowering.close_open_lists(&layout)?;
    lowering.model.layout = layout;

    let (case, mut chains) = (lowering.model.case(), lowering.constraints.clone());
    chains.iter_mut().filter(|(block, _)| *block == ROOT).for_each(|(block, _)| *block = case);
    chains.retain(|(_, chain)| !names::is_declaration(chain));
    let (properties, comparisons): (Vec<_>, _) =
        chains.into_iter().partition(|(_, chain)| lowering.is_clause(chain));
    // Sums and properties look at the ranges that the constraints before them give.
    let has_a_sum =
        |chain: &Chain| chain.terms().any(|term| term.mentions("sum") || term.mentions("total"));
    for with_sums in [false, true] {
        for (block, chain) in comparisons.iter().filter(|(_, chain)| has_a_sum(chain) == with_sums)
        {
            lowering.chain(chain, *block)?;
        }
        if with_sums {
            lowering.require_letters()?;
        }
        lowering.propagate()?;
    }

    lowering.model.stated = lowering.model.rules.len();
    for (block, chain) in properties {
        lowering.clause(chain, block)?;
    }
    lowering.add_trends()?;
    lowering.settle_word_doubts()?;
    lowering.finish()?;
    Ok((lowering.model, lowering.warnings))
}

pub struct Lowering<'a> {
    spec: &'a SpecText,
    /// What is being lowered. Each new axis, slot and rule comes from there.
    place: Place,
    pub model: Model,
    names: Names,
    /// Each constraint and the block that it stands in.
    constraints: Vec<(AxisId, &'a Chain)>,
    inequalities: Vec<Inequality>,
    totals: Vec<Total>,
    word_doubts: WordDoubts,
    /// Each is 1 where an element that the current comparison needs does not exist.
    absences: Vec<Expr>,
    trends: Vec<element::Trend>,
    warnings: Vec<Diagnostic>,
}

/// In each pass of `axis`, `low + gap <= high`.
struct Inequality {
    axis: AxisId,
    low: Expr,
    gap: i128,
    high: Expr,
}

/// The spec mentions the `sum` of an expression over all the passes of `axis`.
struct Total {
    axis: AxisId,
    of: Expr,
    sum: Expr,
}

impl Lowering<'_> {
    fn add_axis(&mut self, parent: AxisId, kind: AxisKind, length: Expr, first: i128) -> AxisId {
        let axes = &mut self.model.axes;
        let axis = axes.len();
        let depth = axes.get_mut(parent).map_or(0, |parent| {
            parent.children.push(axis);
            parent.depth + 1
        });
        let (children, values, index, place) = (Vec::new(), Vec::new(), None, self.place);
        let open_end = None;
        axes.push(Axis {
            parent,
            depth,
            kind,
            length,
            first,
            children,
            values,
            index,
            open_end,
            place,
        });
        axis
    }

    fn add_slot(&mut self, name: &str, axis: AxisId, role: Role) -> Result<SlotId> {
        let (slots, name, place) = (&mut self.model.slots, name.to_owned(), self.place);
        if let Role::Value(_) = role {
            self.model.axes[axis].values.push(slots.len());
        } else if let Some(same) = slots.iter().position(|s| s.axis == axis && s.role == role) {
            return Ok(same);
        }
        if slots.len() == MOST_SLOTS {
            let message = format!("the spec has more than {MOST_SLOTS} names and sums");
            return place.refuse(message, "use arrays in place of many names");
        }
        let spelling = if let Role::Value(kind) = &role { kind.clone() } else { Kind::Length };
        slots.push(Slot { name, axis, role, purpose: Purpose::Plain, spelling, place });
        Ok(slots.len() - 1)
    }

    /// The rule that `left - right` is in a range. A constant side moves into the range.
    fn difference(&self, axis: AxisId, left: Expr, right: Expr, within: Interval) -> Rule {
        let (expr, within) = match (left, right) {
            (left, Expr::Const(right)) => (left, within + Interval::point(right)),
            (Expr::Const(left), right) => (right, Interval::point(left) - within),
            (left, right) => (left.with(Op::Sub, right), within),
        };
        Rule { axis, expr, within, place: self.place }
    }

    /// Requires that `left - right` is in a range.
    pub fn require(&mut self, axis: AxisId, left: Expr, right: Expr, gap: Interval) -> Result<()> {
        if self.model.rules.len() == MOST_RULES {
            let message = format!("the spec has more than {MOST_RULES} comparisons");
            return self.place.refuse(message, "use arrays in place of many names");
        }
        self.model.rules.push(self.difference(axis, left, right, gap));
        Ok(())
    }

    pub fn require_equal(&mut self, axis: AxisId, expr: Expr, value: i128) -> Result<()> {
        self.require(axis, expr, Expr::Const(value), Interval::point(0))
    }

    pub fn require_unequal(&mut self, axis: AxisId, left: Expr, right: Expr) -> Result<()> {
        self.require_equal(axis, left.with(Op::Sub, right).among(vec![0]), 0)
    }

    pub fn require_at_most(&mut self, axis: AxisId, low: Expr, high: Expr) -> Result<()> {
        self.note_order(axis, &low, 0, &high);
        self.require(axis, low, high, Interval::at_most(0))
    }

    fn note_order(&mut self, axis: AxisId, low: &Expr, gap: i128, high: &Expr) {
        self.inequalities.push(Inequality { axis, low: low.clone(), gap, high: high.clone() });
    }

    /// The slot for the index in a list.
    fn index(&mut self, axis: AxisId, letter: &str) -> Result<SlotId> {
        if let Some(index) = self.model.axes[axis].index {
            return Ok(index);
        }
        let index = self.add_slot(letter, axis, Role::Index)?;
        self.model.axes[axis].index = Some(index);
        self.keep_in_list(Expr::Slot(index), axis, axis)?;
        Ok(index)
    }

    /// Requires, in each pass of `axis`, that `index` is an index of `list`.
    fn keep_in_list(&mut self, index: Expr, axis: AxisId, list: AxisId) -> Result<()> {
        let Axis { first, length, .. } = &self.model.axes[list];
        let (first, last) = (Expr::Const(*first), length.clone().plus(first - 1));
        self.require_at_most(axis, first, index.clone())?;
        self.require_at_most(axis, index, last)
    }

    /// Combines an expression over the passes that lie in one pass of `within`.
    fn fold(&mut self, how: &Combine, of: Expr, over: AxisId, within: AxisId) -> Result<Expr> {
        let (mut expr, mut axis) = (of, over);
        while axis != within {
            let (parent, length) =
                (self.model.axes[axis].parent, self.model.axes[axis].length.clone());
            let varies = expr.slots().iter().any(|&slot| self.model.slots[slot].axis == axis);
            if how.start().is_none() {
                self.require_at_most(parent, Expr::Const(1), length.clone())?;
            }
            expr = match expr {
                same if !varies && how.start().is_some() => length.with(Op::Mul, same),
                same if !varies => same,
                // The rows of a triangle have a sum that needs no walk.
                _ if how.start().is_some()
                    && let Some(ends) = self.first_plus_last(&expr, axis) =>
                {
                    length.with(Op::Mul, ends).with(Op::Div, Expr::Const(2))
                }
                varying => {
                    let body = match varying {
                        Expr::Slot(slot) => slot,
                        formula => self.add_slot("", axis, Role::Formula(formula))?,
                    };
                    let fold = Role::Fold(Fold { how: how.clone(), body });
                    Expr::Slot(self.add_slot("", parent, fold)?)
                }
            };
            axis = parent;
        }
        Ok(expr)
    }

    /// The first value of `expr` plus its last, if it rises or falls evenly along the axis.
    fn first_plus_last(&self, expr: &Expr, axis: AxisId) -> Option<Expr> {
        let Axis { first, length, index, .. } = &self.model.axes[axis];
        let both = |part| self.first_plus_last(part, axis);
        match expr {
            _ if expr.slots().iter().all(|&slot| self.model.slots[slot].axis != axis) => {
                Some(expr.clone().with(Op::Mul, Expr::Const(2)))
            }
            Expr::Slot(slot) if Some(*slot) == *index => Some(length.clone().plus(2 * first - 1)),
            Expr::Binary(op @ (Op::Add | Op::Sub), parts) => {
                Some(both(&parts[0])?.with(*op, both(&parts[1])?))
            }
            Expr::Binary(Op::Mul, parts) if parts[1].constant().is_some() => {
                Some(both(&parts[0])?.with(Op::Mul, parts[1].clone()))
            }
            _ => None,
        }
    }

    /// The deepest axis that encloses both.
    fn common(&self, one: AxisId, other: AxisId) -> AxisId {
        self.model.path(one).find(|&axis| self.model.encloses(axis, other)).unwrap_or(ROOT)
    }
}
