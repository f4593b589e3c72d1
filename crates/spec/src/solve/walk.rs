//! The walk that fills a table: in each pass, first its own values and then its lists.

use super::RangeSolver;
use crate::check::check;
use crate::input::{Cursor, Input, Table};
use crate::model::{AxisId, Combine, Fold, Interval, MOST_VALUES, Model, ROOT, Role, SlotId};

/// Proposes the values of an input.
pub trait Chooser {
    /// Narrows the slot to one value, or returns false.
    fn choose(&mut self, slot: SlotId, walk: &mut Walk) -> bool;

    /// A list is about to be filled. The ranges of its slots still cover all of its passes.
    fn begin(&mut self, _axis: AxisId, _walk: &Walk) {}

    /// A pass is about to be filled, after this many attempts failed. False gives up.
    fn enter(&mut self, _axis: AxisId, _walk: &Walk, failures: u32) -> bool {
        failures == 0
    }

    /// How much of a budget the pass may use, in sixteenths of an even share.
    fn share(&mut self, _axis: AxisId) -> Option<i128> {
        None
    }

    /// Whether to keep a pass that has been filled.
    fn accept(&mut self, _axis: AxisId, _walk: &Walk) -> bool {
        true
    }
}

/// Where the walk is in the current list of an axis.
#[derive(Clone, Copy, Default)]
pub struct Step {
    /// The number of the pass in the whole table.
    pub pass: usize,
    pub position: usize,
    pub length: usize,
}

pub struct Walk<'a, 'b> {
    pub solver: &'b mut RangeSolver<'a>,
    pub table: Table,
    pub steps: Vec<Step>,
    /// For each axis, the folds over it.
    folds: Vec<Vec<Running<'a>>>,
    /// For each axis, the slots whose values come from other passes.
    pub lookups: Vec<Vec<SlotId>>,
    /// For each axis, those of its `lookups` that the current pass has not found yet.
    awaited: Vec<Vec<SlotId>>,
    pub cursor: Cursor<'a>,
}

struct Running<'a> {
    slot: SlotId,
    fold: &'a Fold,
    so_far: Option<i128>,
    /// The value before the latest pass.
    before: Option<i128>,
    /// A value for the last pass that would mend the sum, after one that broke a rule.
    remedy: Option<i128>,
    /// Whether its range can hold a pass of the current list back.
    binds: bool,
}

impl Running<'_> {
    /// Forgets the last pass, and looks for the allowed sum that is nearest to the one it gave.
    fn take_back(&mut self, solver: &mut RangeSolver) {
        let (mark, refused) = (solver.mark(), std::mem::replace(&mut self.so_far, self.before));
        if let (Some(_), Some(before), Some(refused)) =
            (self.fold.how.start(), self.before, refused)
            && solver.assume(self.slot, Interval::point(before) + solver.ranges[self.fold.body])
            && solver.assign(self.slot, refused)
        {
            self.remedy = solver.ranges[self.slot].low.checked_sub(before);
        }
        solver.undo(mark);
    }
}

/// `None` at a dead end, for which the solver names a culprit.
pub fn build(solver: &mut RangeSolver, chooser: &mut impl Chooser) -> Option<Input> {
    let model = solver.model;
    let mut walk = Walk::new(model, solver);
    if !(chooser.enter(ROOT, &walk, 0) && walk.solver.settle() && walk.fill(ROOT, chooser)) {
        return None;
    }
    let table = walk.table;
    check(&table, &mut Cursor::new(model))
        .map_err(|breach| solver.culprit = breach.place())
        .ok()?;
    Some(Input::new(model, table))
}

impl<'a, 'b> Walk<'a, 'b> {
    fn new(model: &'a Model, solver: &'b mut RangeSolver<'a>) -> Self {
        let mut folds = Vec::from_iter(model.axes.iter().map(|_| Vec::new()));
        let mut lookups = vec![Vec::new(); model.axes.len()];
        for (slot, about) in model.slots.iter().enumerate() {
            lookups[about.axis].extend(about.is_looked_up().then_some(slot));
            if let Role::Fold(fold) = &about.role {
                let running =
                    Running { slot, fold, so_far: None, before: None, remedy: None, binds: true };
                folds[model.slots[fold.body].axis].push(running);
            }
        }
        let steps = vec![Step { length: 1, ..Step::default() }; model.axes.len()];
        let (table, awaited, cursor) = (Table::new(model), lookups.clone(), Cursor::new(model));
        Self { solver, table, steps, folds, lookups, awaited, cursor }
    }

    fn fill(&mut self, axis: AxisId, chooser: &mut impl Chooser) -> bool {
        let about = &self.solver.model.axes[axis];
        for &slot in &about.values {
            if !chooser.choose(slot, self) {
                return false;
            }
            self.table.columns[slot].push(self.solver.ranges[slot].low);
            if !self.awaited[axis].is_empty() && !self.narrow(axis, std::iter::empty()) {
                return false;
            }
        }
        about.children.iter().all(|&child| self.list(child, chooser).is_some())
    }

    /// Applies the `limits` together with what the table already holds. An element that is not
    /// there may still come.
    fn narrow(
        &mut self,
        axis: AxisId,
        mut limits: impl Iterator<Item = (SlotId, Interval)>,
    ) -> bool {
        let (mark, solver) = (self.solver.mark(), &mut *self.solver);
        solver.reach = 0;
        let mut is_possible = limits.all(|(slot, limit)| solver.restrict(slot, limit));
        let (awaited, mut next) = (&mut self.awaited[axis], 0);
        while let Some(&slot) = awaited.get(next) {
            let value = match solver.model.slots[slot].role {
                Role::Presence(element) => (!awaited.contains(&element)).then_some(1),
                _ => self.cursor.slot(&self.table, slot),
            };
            match value {
                Some(value) => {
                    is_possible &= solver.restrict(awaited.remove(next), Interval::point(value))
                }
                None => next += 1,
            }
        }
        is_possible && (solver.mark() == mark || solver.settle())
    }

    fn list(&mut self, axis: AxisId, chooser: &mut impl Chooser) -> Option<()> {
        let length = usize::try_from(self.solver.length(axis).single()?).ok()?;
        if length > MOST_VALUES - self.table.count(axis) {
            return None;
        }
        let passes = self.table.open(axis, length);
        for Running { slot, fold, so_far, remedy, binds, .. } in &mut self.folds[axis] {
            let any_sum = Interval::point(length as i128) * self.solver.ranges[fold.body];
            (*so_far, *remedy) = (fold.how.start(), None);
            *binds = so_far.is_none() || !self.solver.ranges[*slot].covers(any_sum);
        }
        if length == 0 {
            return self.conclude(axis).then_some(());
        }
        self.steps[axis] = Step { pass: passes.start, position: 0, length };
        chooser.begin(axis, self);
        self.solver.descend(axis);
        for (position, pass) in passes.enumerate() {
            (self.steps[axis], self.cursor.at[axis]) = (Step { pass, position, length }, pass);
            if !self.pass(axis, chooser) {
                self.solver.ascend();
                return None;
            }
        }
        Some(())
    }

    /// Fills a pass. If it is the last, this also leaves the list.
    fn pass(&mut self, axis: AxisId, chooser: &mut impl Chooser) -> bool {
        let (mark, Step { pass, position, length }) = (self.solver.mark(), self.steps[axis]);
        let cost = 1 + self.solver.model.axes[axis].values.len() as u64;
        let mut failures = 0;
        while self.solver.spend(cost) && chooser.enter(axis, self, failures) {
            let filled = self.prepare(axis, chooser)
                && self.fill(axis, chooser)
                && chooser.accept(axis, self);
            if filled {
                self.tally(axis);
            }
            self.solver.undo(mark);
            if filled && (position + 1 < length || self.leave(axis)) {
                return true;
            }
            self.table.truncate(self.solver.model, axis, pass);
            failures += 1;
        }
        false
    }

    /// If the folds break a rule, such as `sum(a) % 2 = 0`, the last pass can be tried again.
    fn leave(&mut self, axis: AxisId) -> bool {
        let mark = self.solver.mark();
        self.solver.ascend();
        let concluded = self.conclude(axis);
        if !concluded {
            self.solver.undo(mark);
            self.folds[axis].iter_mut().for_each(|running| running.take_back(self.solver));
            self.solver.descend(axis);
        }
        concluded
    }

    /// An element that is not there breaks only the rules that cannot do without it.
    fn conclude(&mut self, axis: AxisId) -> bool {
        self.folds[axis].iter().all(|Running { slot, fold, so_far, .. }| match *so_far {
            Some(value) => self.solver.assume(*slot, Interval::point(value)),
            None => matches!(fold.how, Combine::At(_)),
        })
    }

    /// Narrows a new pass by its index, by the passes before it, and by what later ones need.
    fn prepare(&mut self, axis: AxisId, chooser: &mut impl Chooser) -> bool {
        let Step { position, length, .. } = self.steps[axis];
        let model = self.solver.model;
        // These come from the ranges of the whole list, so none is applied until all are known.
        let mut limits = Vec::new();
        for clause in model.clauses.iter().filter(|clause| clause.rows == axis) {
            limits
                .extend(clause.property.limit.map(|limit| (clause.slots[0], limit(clause, self))));
        }
        let (solver, later) = (&mut *self.solver, (length - position - 1) as i128);
        let remedy = |sum: &mut Running| Some((sum.fold.body, Interval::point(sum.remedy.take()?)));
        let mut shares = Vec::from_iter(self.folds[axis].iter_mut().filter_map(remedy));
        for &Running { slot, fold, so_far, .. } in
            self.folds[axis].iter().filter(|running| running.binds)
        {
            let (whole, each) = (solver.ranges[slot], solver.ranges[fold.body]);
            let unmet = later == 0 && !so_far.is_some_and(|value| whole.contains(value));
            let limit = match &fold.how {
                Combine::Budget | Combine::Sum => {
                    let left = whole - Interval::point(so_far.unwrap_or(0));
                    let spare =
                        (left - Interval::point(later + 1) * Interval::point(each.low)).high;
                    if fold.how == Combine::Budget
                        && later > 0
                        && left.high < each.high.saturating_mul(later + 1)
                        && let Some(share) = chooser.share(axis)
                    {
                        let extra = spare.saturating_mul(share) / (16 * (later + 1));
                        shares.push((fold.body, Interval::at_most(each.low.saturating_add(extra))));
                    }
                    left - Interval::point(later) * each
                }
                Combine::Min | Combine::Max if unmet => whole,
                Combine::At(at) if at.range(&solver.ranges).single() == Some(position as i128) => {
                    whole
                }
                _ => Interval::ALL,
            };
            if !limit.covers(each) {
                limits.push((fold.body, limit));
            }
        }
        let index = Interval::point(model.axes[axis].first + position as i128);
        let limits = limits.into_iter().chain(model.axes[axis].index.map(|slot| (slot, index)));
        self.awaited[axis].clone_from(&self.lookups[axis]);
        if !self.narrow(axis, limits) {
            return false;
        }
        for (slot, share) in shares {
            // A share that is too small for any pass is passed over.
            self.solver.assume(slot, share);
        }
        true
    }

    fn tally(&mut self, axis: AxisId) {
        let (ranges, position) = (&self.solver.ranges, self.steps[axis].position as i128);
        for Running { fold, so_far, before, .. } in &mut self.folds[axis] {
            *before = *so_far;
            if !matches!(&fold.how, Combine::At(at) if at.range(ranges).single() != Some(position))
            {
                *so_far = fold.how.step(*so_far, ranges[fold.body].low);
            }
        }
    }
}
