//! The range that each slot can still take, narrowed by the rules and restored by a trail.
//!
//! The range of a slot below the current pass covers all of that slot's passes in there. Narrowing
//! never drops a value that a valid input has, which is what makes listing complete.

use crate::mistake::Place;
use crate::model::{AxisId, Expr, Fold, Interval, Model, ROOT, Role, Rule, SlotId};

/// A cycle such as `a < b < a` narrows by one step a round, so rounds are limited.
const MOST_ROUNDS: usize = 12;
/// How many parts of a range are tried on each side of a value that is not allowed.
const MOST_PARTS: u32 = 300;

#[derive(Clone, Copy)]
struct Law<'a> {
    kind: LawKind<'a>,
    axis: AxisId,
    place: Place,
    /// The fuel for applying it once.
    cost: u64,
}

#[derive(Clone, Copy)]
enum LawKind<'a> {
    Rule(&'a Rule),
    Formula(SlotId, &'a Expr),
    Fold(SlotId, &'a Fold),
}

impl<'a> Law<'a> {
    /// Narrowing takes time that grows with the square of an expression.
    fn new(kind: LawKind<'a>, axis: AxisId, place: Place, expr: &Expr) -> Self {
        Self { kind, axis, place, cost: 1 + expr.nodes().pow(2) as u64 / 64 }
    }

    fn of_rule(rule: &'a Rule) -> Self {
        Self::new(LawKind::Rule(rule), rule.axis, rule.place, &rule.expr)
    }

    fn of_slot(model: &'a Model, slot: SlotId) -> Option<Self> {
        let about = &model.slots[slot];
        let (kind, expr) = match &about.role {
            Role::Formula(expr) => (LawKind::Formula(slot, expr), expr),
            Role::Fold(fold) => {
                (LawKind::Fold(slot, fold), &model.axes[model.slots[fold.body].axis].length)
            }
            _ => return None,
        };
        Some(Self::new(kind, about.axis, about.place, expr))
    }

    fn can_fail(&self, ranges: &[Interval]) -> bool {
        !matches!(self.kind, LawKind::Rule(rule) if rule.within.covers(rule.expr.range(ranges)))
    }
}

pub struct RangeSolver<'a> {
    pub model: &'a Model,
    pub ranges: Vec<Interval>,
    trail: Vec<(SlotId, Interval)>,
    /// For each axis that is being built, the laws in and below it that can still fail.
    laws: Vec<Vec<Law<'a>>>,
    current: AxisId,
    /// A slot above this depth is left alone, as the law at work may have no pass to hold in.
    pub(super) reach: usize,
    /// The constraint that failed last.
    pub culprit: Place,
    /// The steps left before every assumption fails.
    pub fuel: u64,
}

impl<'a> RangeSolver<'a> {
    pub fn new(model: &'a Model, fuel: u64) -> Self {
        let mut laws = vec![Vec::new(); model.axes.len()];
        laws[ROOT]
            .extend(model.rules.iter().map(Law::of_rule).filter(|law| law.can_fail(&model.ranges)));
        laws[ROOT].extend((0..model.slots.len()).filter_map(|slot| Law::of_slot(model, slot)));
        let (ranges, culprit) = (model.ranges.clone(), Place::NOWHERE);
        Self { model, ranges, trail: Vec::new(), laws, current: ROOT, reach: 0, culprit, fuel }
    }

    /// Adds a rule, unless that shows it cannot hold.
    pub fn require(&mut self, rule: &'a Rule) -> bool {
        let mark = self.mark();
        self.laws[ROOT].push(Law::of_rule(rule));
        let has_pass =
            |solver: &Self| solver.model.path(rule.axis).all(|a| solver.length(a).high > 0);
        let possible = self.settle() && has_pass(self);
        if !possible {
            self.laws[ROOT].pop();
            self.undo(mark);
        }
        possible
    }

    pub fn length(&self, axis: AxisId) -> Interval {
        self.model.axes[axis].length.range(&self.ranges)
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// The slots that were narrowed after `mark`, each with its range.
    pub(super) fn narrowed_since(&self, mark: usize) -> Vec<(SlotId, Interval)> {
        self.trail[mark..].iter().map(|&(slot, _)| (slot, self.ranges[slot])).collect()
    }

    pub fn undo(&mut self, mark: usize) {
        for (slot, range) in self.trail.drain(mark..).rev() {
            self.ranges[slot] = range;
        }
    }

    /// Turns to the passes of a child of the current axis.
    pub(super) fn descend(&mut self, axis: AxisId) {
        let mut laws = std::mem::take(&mut self.laws[axis]);
        laws.clear();
        let inside =
            self.laws[self.current].iter().filter(|law| self.model.encloses(axis, law.axis));
        laws.extend(inside.filter(|law| law.can_fail(&self.ranges)));
        self.spend(self.laws[self.current].len() as u64 / 8);
        self.laws[axis] = laws;
        self.current = axis;
    }

    pub(super) fn ascend(&mut self) {
        self.current = self.model.axes[self.current].parent;
    }

    /// Keeps a slot in a range and draws the consequences. If that fails, nothing changes.
    pub fn assume(&mut self, slot: SlotId, range: Interval) -> bool {
        let mark = self.mark();
        self.reach = 0;
        let possible = self.restrict(slot, range) && (self.mark() == mark || self.settle());
        if !possible {
            self.undo(mark);
        }
        possible
    }

    /// Gives the slot the allowed value nearest to `wish`, looking toward zero first.
    pub fn assign(&mut self, slot: SlotId, wish: i128) -> bool {
        let range = self.ranges[slot];
        let wish = range.nearest(wish);
        let side = |solver: &mut Self, down: bool| {
            let part =
                if down { Interval::at_most(wish - 1) } else { Interval::at_least(wish + 1) };
            solver.search(slot, range & part, down, &mut { MOST_PARTS })
        };
        self.assume(slot, Interval::point(wish))
            || side(self, wish > 0)
            || side(self, wish <= 0)
            || self.assume(slot, Interval::point(range.nearest(1)))
    }

    /// Gives the slot the highest or the lowest allowed value in `part`.
    fn search(&mut self, slot: SlotId, part: Interval, highest: bool, tries: &mut u32) -> bool {
        let mark = self.mark();
        if *tries == 0 || !self.assume(slot, part) {
            return false;
        }
        *tries -= 1;
        let range @ Interval { low, high } = self.ranges[slot];
        let middle = range.middle();
        let (edge, near, far) = if highest {
            (high, Interval::new(middle + 1, high - 1), Interval::new(low, middle))
        } else {
            (low, Interval::new(low + 1, middle), Interval::new(middle + 1, high))
        };
        let found = self.assume(slot, Interval::point(edge))
            || self.search(slot, near, highest, tries)
            || self.search(slot, far, highest, tries);
        if !found {
            self.undo(mark);
        }
        found
    }

    pub(super) fn restrict(&mut self, slot: SlotId, range: Interval) -> bool {
        let (old, new) = (self.ranges[slot], self.ranges[slot] & range);
        if new != old
            && !new.is_empty()
            && (self.reach == 0 || self.model.depth(slot) >= self.reach)
        {
            self.trail.push((slot, old));
            self.ranges[slot] = new;
        }
        !new.is_empty()
    }

    /// Applies the laws until they change nothing more. Returns false if one cannot hold.
    pub fn settle(&mut self) -> bool {
        let count = self.laws[self.current].len();
        let mut quiet = 0;
        for position in (0..count).cycle().take(count * MOST_ROUNDS) {
            let (law, mark) = (self.laws[self.current][position], self.mark());
            if !self.spend(law.cost) || !self.enforce(law) {
                return false;
            }
            quiet = if self.mark() == mark { quiet + 1 } else { 0 };
            if quiet == count {
                break;
            }
        }
        true
    }

    /// Returns false once the fuel has run out.
    pub fn spend(&mut self, cost: u64) -> bool {
        self.fuel = self.fuel.saturating_sub(cost);
        self.fuel > 0
    }

    fn enforce(&mut self, Law { kind, axis, place, .. }: Law) -> bool {
        let doubtful = self.aim_at(axis);
        if doubtful.is_some_and(|axis| self.length(axis).high <= 0) {
            return true;
        }
        let holds = match kind {
            LawKind::Rule(rule) => self.narrow(&rule.expr, rule.within),
            LawKind::Formula(slot, expr) => self.equate(slot, expr),
            LawKind::Fold(slot, fold) => self.narrow_fold(slot, fold),
        };
        if !holds && place != Place::NOWHERE {
            self.culprit = place;
        }
        holds || doubtful.is_some_and(|axis| self.empty(axis))
    }

    fn equate(&mut self, slot: SlotId, expr: &Expr) -> bool {
        self.restrict(slot, expr.range(&self.ranges)) && self.narrow(expr, self.ranges[slot])
    }

    /// Sets the reach for a law of `axis`. Returns the nearest axis that may have no pass.
    fn aim_at(&mut self, axis: AxisId) -> Option<AxisId> {
        let mut below = self.model.path(axis).take_while(|&axis| axis != self.current);
        let doubtful = below.find(|&axis| self.length(axis).low < 1);
        self.reach = doubtful.map_or(0, |axis| self.model.axes[axis].depth);
        doubtful
    }

    /// No pass of this axis can keep the rules, so it must have none.
    fn empty(&mut self, axis: AxisId) -> bool {
        let axis = &self.model.axes[axis];
        let doubtful = self.aim_at(axis.parent);
        self.narrow(&axis.length, Interval::at_most(0)) || doubtful.is_some_and(|a| self.empty(a))
    }
}
