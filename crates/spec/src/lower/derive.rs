//! What follows from the constraints: each value's range and purpose, and the size of an input.

use super::{Inequality, Lowering};
use crate::mistake::{Place, Result};
use crate::model::{
    AxisId, Combine, ENDLESS, Expr, Interval, Kind, MOST_VALUES, Op, Purpose, Role, SlotId,
};
use crate::solve::RangeSolver;

/// Steps of the solver. Ranges are sound wherever it stops, and real specs need a few hundred.
const FUEL: u64 = 200_000;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Low,
    High,
}

impl Lowering<'_> {
    pub fn finish(&mut self) -> Result<()> {
        self.limit_frequencies()?;
        self.add_size()?;
        self.model.values().try_for_each(|slot| self.demand_bounds(slot))?;
        self.assign_purposes();
        Ok(())
    }

    /// Narrows the range of every slot as far as the rules so far allow.
    pub fn propagate(&mut self) -> Result<()> {
        let help = "compare the bounds with the statement";
        let contradiction =
            |place: Place| place.refuse("this contradicts the other constraints", help);
        let model = &mut self.model;
        let start = |role: &Role| match role {
            Role::Value(Kind::Letter(alphabet)) => Interval::new(0, alphabet.len() as i128 - 1),
            Role::Value(Kind::Choice(words)) => Interval::new(0, words.len() as i128 - 1),
            Role::Presence(_) => Interval::new(0, 1),
            Role::Stock(_) => Interval::new(0, MOST_VALUES as i128),
            _ => Interval::ALL,
        };
        model.ranges = model.slots.iter().map(|slot| start(&slot.role)).collect();
        // The solver would answer a slip such as `9 <= a <= 1` by leaving the array empty.
        for rule in &model.rules {
            if let Expr::Slot(slot) = rule.expr
                && model.slots[slot].axis == rule.axis
            {
                model.ranges[slot] = model.ranges[slot] & rule.within;
                if model.ranges[slot].is_empty() {
                    return contradiction(rule.place);
                }
            }
        }
        let mut solver = RangeSolver::new(model, FUEL);
        loop {
            let mark = solver.mark();
            if !solver.settle() && solver.fuel > 0 {
                return contradiction(solver.culprit);
            }
            for (slot, about) in model.slots.iter().enumerate() {
                if let Role::Element(element) = &about.role {
                    solver.assume(slot, solver.ranges[element.of]);
                }
            }
            if solver.mark() == mark {
                model.ranges = solver.ranges;
                return Ok(());
            }
        }
    }

    fn demand_bounds(&self, slot: SlotId) -> Result<()> {
        let (about, Interval { low, high }) = (&self.model.slots[slot], self.model.ranges[slot]);
        let name = &about.name;
        let (missing, help) = match (low == -ENDLESS, high == ENDLESS) {
            _ if !self.model.occurs(slot) => return Ok(()),
            (false, false) => return Ok(()),
            (true, true) => {
                ("bounds", format!("`1 <= {name} <= 100`, or `{name} in \"a-z\"` for a word"))
            }
            (true, false) => ("lower bound", format!("`{name} >= 1`")),
            (false, true) => ("upper bound", format!("`{name} <= 100`")),
        };
        about.place.refuse(format!("`{name}` has no {missing}"), format!("add a line like {help}"))
    }

    /// Counts of different letters in one word cannot add up to more than its length.
    fn limit_frequencies(&mut self) -> Result<()> {
        for slot in Vec::from_iter(self.model.values()) {
            let mut frequencies =
                self.model.frequencies.iter().filter(|frequency| frequency.of == slot);
            let Some(first) = frequencies.next() else { continue };
            let (axis, group) = (self.model.slots[slot].axis, self.model.slots[first.total].axis);
            let (mut sum, mut counted) = (Expr::Slot(first.total), first.values.clone());
            for frequency in
                frequencies.filter(|frequency| self.model.slots[frequency.total].axis == group)
            {
                if frequency.values.iter().all(|value| !counted.contains(value)) {
                    counted.extend(&frequency.values);
                    sum = sum.with(Op::Add, Expr::Slot(frequency.total));
                    self.place = self.model.slots[frequency.total].place;
                }
            }
            if sum != Expr::Slot(first.total) {
                let all = self.fold(&Combine::Sum, Expr::Const(1), axis, group)?;
                self.require_at_most(group, sum, all)?;
            }
        }
        Ok(())
    }

    fn assign_purposes(&mut self) {
        for slot in Vec::from_iter(self.model.axes.iter().flat_map(|axis| axis.length.slots())) {
            if !self.model.is_tag(slot) {
                self.model.slots[slot].purpose = Purpose::Count;
            }
        }
        let pointers = self.model.values().filter_map(|slot| Some((slot, self.pointer(slot)?)));
        for (slot, purpose) in Vec::from_iter(pointers) {
            self.model.slots[slot].purpose = purpose;
        }
        // The vertices of a graph keep in step with its edges, even if no property names it.
        let edges = self.model.values().filter(|&slot| self.model.edge(slot).is_some());
        for count in Vec::from_iter(edges.filter_map(|slot| self.model.pointee(slot))) {
            if self.model.ranges[count].high <= MOST_VALUES as i128 {
                self.model.slots[count].purpose = Purpose::Count;
            }
        }
    }

    /// An integer that a count bounds is taken to name one of the counted things.
    fn pointer(&self, slot: SlotId) -> Option<Purpose> {
        let (model, low) = (&self.model, self.model.ranges[slot].low);
        let is_count = |slot: SlotId| model.slots[slot].purpose == Purpose::Count;
        let counts = |(count, offset): (SlotId, i128)| {
            let outer = model.depth(count) < model.depth(slot);
            model.slots[count].kind().is_some() && offset.abs() <= 1 && (is_count(count) || outer)
        };
        let ends = self.limits(slot, End::High, &|end| end.shifted_slot().is_some_and(counts));
        let (count, offset) =
            ends.iter().filter_map(Expr::shifted_slot).min_by_key(|end| !is_count(end.0))?;
        let points = model.slots[slot].unit() == Some(1) && !is_count(slot) && low >= 0;
        points.then(|| Purpose::Pointer { count, base: (low > 0 || offset >= 0).into() })
    }

    /// A bound of the slot that has one value in each pass of `group`.
    pub fn end(&self, slot: SlotId, side: End, group: AxisId) -> Expr {
        let is_outer = |&slot: &SlotId| self.model.encloses(self.model.slots[slot].axis, group);
        let limits = self.limits(slot, side, &|end| end.slots().iter().all(is_outer));
        let range = self.model.ranges[slot];
        let (op, known) =
            if side == End::Low { (Op::Max, range.low) } else { (Op::Min, range.high) };
        limits.into_iter().reduce(|a, b| a.with(op, b)).unwrap_or(Expr::Const(known))
    }

    /// The `wanted` expressions that bound a slot, directly or through a chain such as `l <= r <=
    /// n`.
    pub fn limits(&self, slot: SlotId, side: End, wanted: &dyn Fn(&Expr) -> bool) -> Vec<Expr> {
        const MOST: usize = 4;
        let (mut reached, mut found, mut next) = (vec![slot], Vec::new(), 0);
        while let Some(&from) = reached.get(next) {
            next += 1;
            for Inequality { axis, low, gap, high } in &self.inequalities {
                let (near, far, gap) =
                    if side == End::High { (low, high, -gap) } else { (high, low, *gap) };
                if *near != Expr::Slot(from)
                    || !self.model.encloses(*axis, self.model.slots[from].axis)
                {
                    continue;
                }
                match *far {
                    _ if wanted(far) => {
                        let limit = far.clone().plus(gap);
                        if found.len() < MOST && !found.contains(&limit) {
                            found.push(limit);
                        }
                    }
                    Expr::Slot(other) if !reached.contains(&other) => reached.push(other),
                    _ => {}
                }
            }
        }
        found
    }
}
