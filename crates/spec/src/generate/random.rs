//! The chooser of random values. Each case gives each of its slots a style of its own.

use foldhash::HashSet;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::counts::{Counts, within_reach};
use super::pattern::{Pattern, Style, pick};
use super::scale::Scale;
use super::shape::Shape;
use super::{Rng, Target, fingerprint};
use crate::model::{AxisId, AxisKind, Interval, Model, Purpose, ROOT, Role, SlotId};
use crate::multiset::Stock;
use crate::solve::{Chooser, RangeSolver, Walk};

const MOST_FAILURES: u32 = 40;
/// A query that a multiset keeps refusing soon gives way to another kind.
const MOST_REFUSALS: u32 = 4;

pub struct RandomChooser<'a> {
    pub model: &'a Model,
    pub rng: &'a mut Rng,
    pub target: Target<'a>,
    pub counts: Counts,
    pub styles: Vec<Style>,
    pub scales: Vec<Scale<'a>>,
    /// For each slot, values that were made ahead, last first, and the axis within whose pass they
    /// hold.
    pub batches: Vec<(Vec<i128>, AxisId)>,
    /// For each clause, fingerprints of the rows of its current group.
    seen: Vec<HashSet<u64>>,
    /// For each slot, whether its current list holds a value that its batch did not.
    strayed: Vec<bool>,
    /// For each slot, a value that is taken from an earlier pass for the current one.
    copied: Vec<Option<i128>>,
    /// The axis whose current pass has failed, and so is tried with no style.
    retried: Option<AxisId>,
    /// By how many sixteenths a pass's share of a budget may be uneven. Or it takes all it wants.
    unevenness: Option<i128>,
    earlier: i128,
}

impl<'a> RandomChooser<'a> {
    pub fn new(model: &'a Model, target: Target<'a>, rng: &'a mut Rng) -> Self {
        let unevenness = match target.shape {
            Some(Shape::LongThenShort) => None,
            Some(_) => Some(0),
            None => pick(rng, &[Some(16), Some(16), Some(16), Some(0), None]),
        };
        Self {
            model,
            target,
            counts: Counts::new(model, &target),
            styles: vec![Style::whole(Pattern::Random, 0); model.slots.len()],
            batches: vec![(Vec::new(), ROOT); model.slots.len()],
            seen: vec![HashSet::default(); model.clauses.len()],
            strayed: vec![false; model.slots.len()],
            copied: vec![None; model.slots.len()],
            scales: (0..model.slots.len()).map(|slot| Scale::of(model, slot)).collect(),
            retried: None,
            unevenness,
            earlier: 0,
            rng,
        }
    }

    /// A distinct value that the rules refuse here, as under `p != i`, changes places with a later
    /// one.
    fn next_of_batch(&mut self, slot: SlotId, solver: &mut RangeSolver) -> Option<i128> {
        const LOOK_AHEAD: usize = 8;
        let batch = &mut self.batches[slot].0;
        let last = batch.len().checked_sub(1)?;
        let mut fits = |at: &usize| solver.assume(slot, Interval::point(batch[*at]));
        if !fits(&last)
            && self.model.has(slot, |property| property.unique)
            && !self.model.has(slot, |property| property.ordered)
            && let Some(later) = (0..last).rev().take(LOOK_AHEAD).find(fits)
        {
            batch.swap(later, last);
        }
        batch.pop()
    }

    /// Copies what chance would hardly find: an entry of a multiset for a query that needs one, and
    /// an earlier row for one that keeps failing.
    fn copy_earlier(&mut self, axis: AxisId, walk: &Walk, failures: u32) {
        let (model, pass) = (self.model, walk.steps[axis].pass);
        let case = if model.encloses(model.case(), axis) { model.case() } else { ROOT };
        let first = || walk.table.under(model, case, walk.steps[case].pass, axis).start;
        if failures > MOST_FAILURES / 2 && first() < pass && self.rng.random() {
            let earlier = self.rng.random_range(first()..pass);
            for &slot in &model.axes[axis].values {
                self.copied[slot] = Some(walk.table.columns[slot][earlier]);
            }
        }
        for &slot in walk.lookups[axis].iter().filter(|&&slot| model.ranges[slot].low > 0) {
            let Role::Stock(Stock { multiset, entry }) = &model.slots[slot].role else { continue };
            let copies = &walk.cursor.contents[*multiset].copies;
            let chosen = copies.get_index(self.rng.random_range(0..copies.len().max(1)));
            for (&slot, &value) in entry.iter().zip(chosen.into_iter().flat_map(|it| it.0)) {
                self.copied[slot] = Some(value);
            }
        }
    }

    /// In `l < r`, the magnitude of `r` limits `l` too.
    fn leave_room(&self, slot: SlotId, solver: &mut RangeSolver) {
        let model = self.model;
        let later = model.axes[model.slots[slot].axis].values.iter().filter(|&&other| other > slot);
        for &other in later.filter(|&&other| model.closes_range(other)) {
            solver.assume(other, self.allowed(other, solver.ranges[other]));
        }
    }

    /// The value before this one, or a recent value of some slot of the same kind.
    fn echo(&mut self, slot: SlotId, walk: &Walk) -> i128 {
        const RECENT: usize = 20;
        let other = self.rng.random_range(0..self.model.slots.len());
        let alike = self.model.slots[other].kind() == self.model.slots[slot].kind();
        let column = &walk.table.columns[if alike { other } else { slot }];
        let recent = column[column.len().saturating_sub(RECENT)..].choose(self.rng);
        recent.copied().filter(|_| self.rng.random_ratio(2, 3)).unwrap_or(self.earlier)
    }

    /// The part of a range that keeps to the magnitude. Pointers follow their count instead.
    pub fn allowed(&self, slot: SlotId, range: Interval) -> Interval {
        let Some(unit) = self.model.slots[slot].unit().filter(|_| self.model.is_plain_number(slot))
        else {
            return range;
        };
        let of_all = self.target.magnitude.map(|most| most.saturating_mul(unit.unsigned_abs()));
        let own = self.target.limits.get(slot).map(|limit| limit.magnitude);
        let within =
            Interval::ALL.around(0, of_all.into_iter().chain(own).min().unwrap_or(u128::MAX));
        Interval::new(range.nearest(within.low), range.nearest(within.high))
    }

    pub fn window(&self, slot: SlotId, range: Interval) -> Interval {
        self.styles[slot].window.of(self.allowed(slot, range))
    }

    /// The position of the current pass among all those in a pass of `group`, and their number.
    /// Lists of uneven length make this an estimate.
    pub fn position(&self, walk: &Walk, axis: AxisId, group: AxisId) -> (usize, usize) {
        let steps =
            self.model.path(axis).take_while(|&axis| axis != group).map(|axis| walk.steps[axis]);
        steps.fold((0, 1), |(position, count), step| match count * step.length {
            all @ ..=crate::model::MOST_VALUES => (position + count * step.position, all),
            _ => (position, count),
        })
    }
}

impl Chooser for RandomChooser<'_> {
    fn choose(&mut self, slot: SlotId, walk: &mut Walk) -> bool {
        if self.target.magnitude.is_some()
            && self.batches[slot].0.is_empty()
            && self.retried.is_none()
        {
            self.leave_room(slot, walk.solver);
        }
        let (model, range) = (self.model, walk.solver.ranges[slot]);
        let about = &model.slots[slot];
        let retried = self.retried.is_some_and(|axis| {
            let in_word = about.alphabet().is_some() && model.axes[about.axis].parent == axis;
            about.axis == axis || in_word && model.axes[axis].kind != AxisKind::Cases
        });
        let copied = self.copied[slot].take();
        let made = copied.or_else(|| (!retried).then(|| self.next_of_batch(slot, walk.solver))?);
        let scale = self.scales[slot];
        let wish = match made {
            Some(value) => value,
            None if range.low == range.high => range.low,
            None if retried => {
                let range =
                    if self.rng.random_ratio(3, 4) { self.allowed(slot, range) } else { range };
                let Interval { low, high } = scale.numbers(range);
                scale.value(self.rng.random_range(low..=high))
            }
            None if about.purpose == Purpose::Count => self.count(slot, walk.solver),
            None => {
                let (position, count) = self.position(walk, about.axis, model.case());
                // The left end of a range is known by now, and the right end starts there.
                let distance = self.target.limits.get(slot).map_or(u128::MAX, |it| it.distance);
                let range = range.around(range.low, distance);
                let (style, numbers) = (self.styles[slot], scale.numbers(self.window(slot, range)));
                let earlier =
                    if style.pattern == Pattern::Echo { self.echo(slot, walk) } else { 0 };
                let wish = scale.value(style.draw(numbers, position, count, earlier, self.rng));
                if self.target.caution == 0 { within_reach(slot, wish, walk.solver) } else { wish }
            }
        };
        let chosen = walk.solver.assign(slot, wish);
        self.earlier = walk.solver.ranges[slot].low;
        self.strayed[slot] |= copied.is_some() || made != Some(self.earlier);
        chosen
    }

    fn begin(&mut self, axis: AxisId, walk: &Walk) {
        for &slot in &self.model.axes[axis].values {
            self.strayed[slot] = false;
            if self.batches[slot].0.is_empty() {
                self.prepare(slot, walk);
            }
        }
    }

    fn enter(&mut self, axis: AxisId, walk: &Walk, failures: u32) -> bool {
        let model = self.model;
        if failures > 0 {
            self.retried = Some(axis);
        } else if self
            .retried
            .is_some_and(|retried| !model.encloses(retried, model.axes[axis].parent))
        {
            self.retried = None;
        }
        if model.axes[axis].children.is_empty() && axis != ROOT && axis != model.case() {
            self.copy_earlier(axis, walk, failures);
            let asks = |&slot: &SlotId| matches!(model.slots[slot].role, Role::Stock(_));
            let is_asking = walk.lookups[axis].iter().any(asks);
            return failures < if is_asking { MOST_REFUSALS } else { MOST_FAILURES };
        }
        if axis == ROOT || axis == model.case() {
            self.restyle(axis);
        }
        self.batches.iter_mut().filter(|batch| batch.1 == axis).for_each(|batch| batch.0.clear());
        for (seen, _) in self.seen.iter_mut().zip(&model.clauses).filter(|(_, p)| p.group == axis) {
            *seen = HashSet::default();
        }
        failures < MOST_FAILURES
    }

    fn share(&mut self, axis: AxisId) -> Option<i128> {
        let is_free = self.retried == Some(axis) && self.rng.random();
        let most = self.unevenness.filter(|_| !is_free)?;
        Some(if most == 0 { 16 } else { self.rng.random_range(16 - most..=16 + most) })
    }

    /// Refuses a row that `distinct` has seen. Rows are compared only once one has left its batch.
    fn accept(&mut self, axis: AxisId, walk: &Walk) -> bool {
        let (model, pass) = (self.model, walk.steps[axis].pass);
        self.seen.iter_mut().zip(&model.clauses).all(|(seen, clause)| {
            let kept = |&slot: &SlotId| model.slots[slot].axis == axis && !self.strayed[slot];
            let one_batch =
                clause.group == model.axes[axis].parent && clause.slots.iter().all(kept);
            if clause.rows != axis || !clause.property.unique || one_batch {
                return true;
            }
            let of_row = |pass| {
                clause.row(model, &walk.table, pass).fold(0, |all, next| fingerprint((all, next)))
            };
            if seen.is_empty() {
                let group =
                    walk.table.under(model, clause.group, walk.steps[clause.group].pass, axis);
                seen.extend((group.start..pass).map(of_row));
            }
            seen.insert(of_row(pass))
        })
    }
}
