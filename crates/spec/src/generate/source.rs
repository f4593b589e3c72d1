//! The source of random values. Each case gives each of its slots a style of its own.

use foldhash::HashSet;
use rand::RngExt;

use super::counts::Counts;
use super::graph::{self, Graph, Topology};
use super::pattern::{Pattern, Style, Window, pick};
use super::shape::{Shape, is_parent};
use super::{Aim, Rng, batch, fingerprint};
use crate::check::row;
use crate::model::{AxisId, AxisKind, Interval, Kind, Model, ROOT, SlotId, Test, Usage};
use crate::solve::{Site, Source};

const MOST_FAILURES: u32 = 40;

pub struct Random<'a> {
    model: &'a Model,
    rng: &'a mut Rng,
    aim: Aim<'a>,
    counts: Counts,
    styles: Vec<Style>,
    /// For each slot, values that were made ahead, last first, and the axis within whose pass they hold.
    batches: Vec<(Vec<i128>, AxisId)>,
    /// For each property, fingerprints of the rows of its current group.
    seen: Vec<HashSet<u64>>,
    /// The axis whose current pass has failed, and so is tried with no style.
    retried: Option<AxisId>,
    /// Whether the passes of a list get even shares of a budget, or whatever they take.
    shares: Shares,
    earlier: i128,
}

#[derive(Clone, Copy)]
enum Shares {
    Even,
    Uneven,
    FirstTakesAll,
}

impl<'a> Random<'a> {
    pub fn new(model: &'a Model, aim: Aim<'a>, rng: &'a mut Rng) -> Self {
        let shares = match aim.shape {
            Some(Shape::LongThenShort) => Shares::FirstTakesAll,
            Some(_) => Shares::Even,
            None => pick(
                rng,
                &[
                    Shares::Uneven,
                    Shares::Uneven,
                    Shares::Uneven,
                    Shares::Even,
                    Shares::FirstTakesAll,
                ],
            ),
        };
        Self {
            model,
            aim,
            counts: Counts::new(model, aim.shape, aim.size),
            styles: vec![Style::whole(Pattern::Random, rng); model.slots.len()],
            batches: vec![(Vec::new(), ROOT); model.slots.len()],
            seen: vec![HashSet::default(); model.properties.len()],
            retried: None,
            shares,
            earlier: 0,
            rng,
        }
    }

    fn style(&mut self, slot: SlotId) -> Style {
        let (model, about) = (self.model, &self.model.slots[slot]);
        let pointer = matches!(about.usage, Usage::Pointer { .. });
        if let Some(shape) = self.aim.shape {
            let plain = match shape {
                Shape::Random => Pattern::Random,
                _ if model.is_scalar(slot) => {
                    if pointer {
                        Pattern::Middle
                    } else {
                        Pattern::Max
                    }
                }
                _ => Pattern::Random,
            };
            return Style::whole(shape.pattern(model, slot).unwrap_or(plain), self.rng);
        }
        let (range, unit) = (self.allowed(slot, model.ranges[slot]), about.unit().unwrap_or(1));
        let rng = &mut *self.rng;
        let pattern = match () {
            () if model.is_scalar(slot) => Pattern::for_scalar(rng),
            () if is_parent(model, slot) => Pattern::Parents(Topology::random(rng)),
            () if (pointer || model.is_tag(slot)) && rng.random() => Pattern::Random,
            () => Pattern::for_list(rng),
        };
        let whole = matches!(pattern, Pattern::Parents(_))
            || (pointer || model.is_tag(slot)) && rng.random_ratio(3, 4);
        let window = if whole { Window::WHOLE } else { Window::random(rng, range, unit) };
        let grain =
            10_i128.pow(rng.random_range(0..=unit.ilog10()) * u32::from(rng.random::<bool>()));
        Style { pattern, window, grain, salt: rng.random() }
    }

    /// The part of a range that keeps to the magnitude. Pointers follow their count instead.
    fn allowed(&self, slot: SlotId, range: Interval) -> Interval {
        match (self.aim.magnitude, self.model.slots[slot].unit(), self.model.slots[slot].usage) {
            (Some(magnitude), Some(unit), Usage::Plain) => {
                let within = Interval::ALL.around(0, magnitude.saturating_mul(unit.unsigned_abs()));
                Interval::new(range.nearest(within.low), range.nearest(within.high))
            }
            _ => range,
        }
    }

    fn window(&self, slot: SlotId, range: Interval) -> Interval {
        self.styles[slot].window.of(self.allowed(slot, range))
    }

    /// The position of the current pass among all those in a pass of `group`, and their number.
    /// Lists of uneven length make this an estimate.
    fn position(&self, site: &Site, axis: AxisId, group: AxisId) -> (usize, usize) {
        let steps =
            self.model.path(axis).take_while(|&axis| axis != group).map(|axis| site.steps[axis]);
        steps.fold((0, 1), |(position, count), step| match count * step.length {
            all @ ..=crate::model::MOST_VALUES => (position + count * step.position, all),
            _ => (position, count),
        })
    }

    /// Makes the values of a slot ahead, with those of its partners, if a property ties them together.
    fn prepare(&mut self, slot: SlotId, site: &Site) {
        let (model, ranges) = (self.model, &site.solver.ranges);
        let axis = model.slots[slot].axis;
        let properties = || model.properties_of(slot).filter(|property| property.rows == axis);
        let tallies = || model.tallies.iter().filter(|tally| tally.of == slot);
        let groups =
            properties().map(|p| p.group).chain(tallies().map(|t| model.slots[t.total].axis));
        let edge = graph::edge(model, slot);
        let Some(group) = groups.max().or(edge.map(|_| model.axes[axis].parent)) else { return };
        let (done, all) = self.position(site, axis, group);
        let (count, style, range) = (all - done, self.styles[slot], ranges[slot]);
        let window = self.window(slot, range);
        let tuple = properties().find(|p| p.test == Test::Distinct && p.slots.len() > 1);
        let tuple = tuple.filter(|p| p.slots.iter().all(|&slot| model.slots[slot].axis == axis));

        let (slots, columns) = match (edge, tuple) {
            (Some(ends), _) if properties().next().is_some() || self.wants_graph() => {
                (ends.to_vec(), self.edges(ends, ranges[ends[0]] | ranges[ends[1]], count))
            }
            (_, Some(tuple)) if !model.has(slot, &Test::Distinct) => {
                (tuple.slots.clone(), self.tuples(&tuple.slots, ranges, count))
            }
            (Some(_), _) => return,
            _ if let Some(Kind::Letter(alphabet)) = model.slots[slot].kind()
                && model.has(slot, &Test::Balanced) =>
            {
                (vec![slot], vec![batch::balanced(alphabet, style.pattern, count, self.rng)])
            }
            _ if model.has(slot, &Test::Distinct) => (
                vec![slot],
                vec![batch::distinct(
                    &style,
                    batch::widened(window, range, count),
                    count,
                    self.rng,
                )],
            ),
            _ => {
                let mut values = batch::plain(&style, window, count, self.rng);
                let in_group = tallies().filter(|tally| model.slots[tally.total].axis == group);
                let counts =
                    Vec::from_iter(in_group.map(|tally| (&tally.values[..], ranges[tally.total])));
                if !counts.is_empty() {
                    batch::meet_counts(&mut values, range, &counts, self.rng);
                }
                (vec![slot], vec![values])
            }
        };
        let mut columns = columns;
        if let Some(key) = slots.iter().position(|&slot| model.has(slot, &Test::Sorted)) {
            let mut order = Vec::from_iter(0..columns[key].len());
            order.sort_by_key(|&row| columns[key][row]);
            columns
                .iter_mut()
                .for_each(|column| *column = order.iter().map(|&row| column[row]).collect());
        }
        for (slot, mut column) in slots.into_iter().zip(columns) {
            column.reverse();
            if self.batches[slot].0.is_empty() {
                self.batches[slot] = (column, group);
            }
        }
    }

    /// Whether two values that could be an edge, but have no property, are made as one.
    fn wants_graph(&mut self) -> bool {
        self.aim
            .shape
            .map_or_else(|| self.rng.random_ratio(1, 3), |shape| matches!(shape, Shape::Graph(_)))
    }

    fn edges(&mut self, ends: [SlotId; 2], labels: Interval, count: usize) -> Vec<Vec<i128>> {
        let (topology, tidy) = match self.aim.shape {
            Some(Shape::Graph(topology)) => (topology, self.aim.tidy),
            Some(Shape::Everything(_)) => (Topology::Path, false),
            Some(_) => (Topology::Random, false),
            None => (Topology::random(self.rng), self.rng.random_ratio(1, 6)),
        };
        let edges = Graph::new(self.model, ends).edges(labels, count, topology, tidy, self.rng);
        Vec::from([0, 1].map(|end| edges.iter().map(|edge| edge[end]).collect()))
    }

    fn tuples(&mut self, slots: &[SlotId], ranges: &[Interval], count: usize) -> Vec<Vec<i128>> {
        let position = |slot| slots.iter().position(|&other| other == slot);
        let links = self
            .model
            .links
            .iter()
            .filter_map(|link| Some((position(link.left)?, position(link.right)?, link)));
        let links = Vec::from_iter(links);
        let fit = |row: &[i128]| {
            links.iter().all(|&(a, b, link)| {
                !(link.ordered && row[a] > row[b] || link.unequal && row[a] == row[b])
            })
        };
        // The windows grow until they hold enough rows.
        let mut side = 1;
        loop {
            let grown = |&slot: &SlotId| {
                batch::widened(self.window(slot, ranges[slot]), ranges[slot], side)
            };
            let windows = Vec::from_iter(slots.iter().map(grown));
            let columns = batch::tuples(&windows, count, fit, self.rng);
            if columns[0].len() == count || side > count {
                return columns;
            }
            side = if side == 1 { count.isqrt() + 1 } else { side * 4 };
        }
    }
}

impl Source for Random<'_> {
    fn choose(&mut self, slot: SlotId, site: &mut Site) -> bool {
        let (model, range) = (self.model, site.solver.ranges[slot]);
        let about = &model.slots[slot];
        let retried = self.retried.is_some_and(|axis| {
            let in_word = matches!(about.kind(), Some(Kind::Letter(_)))
                && model.axes[about.axis].parent == axis;
            about.axis == axis || in_word && model.axes[axis].kind != AxisKind::Cases
        });
        let made = if retried { None } else { self.batches[slot].0.pop() };
        let wish = match made {
            Some(value) => value,
            None if range.low == range.high => range.low,
            None if retried => {
                let range =
                    if self.rng.random_ratio(3, 4) { self.allowed(slot, range) } else { range };
                self.rng.random_range(range.low..=range.high)
            }
            None if about.usage == Usage::Count => self.counts.wish(slot, site.solver, self.rng),
            None => {
                let (position, count) = self.position(site, about.axis, model.case());
                self.styles[slot].draw(
                    self.window(slot, range),
                    position,
                    count,
                    self.earlier,
                    self.rng,
                )
            }
        };
        let chosen = site.solver.assign(slot, wish);
        self.earlier = site.solver.ranges[slot].low;
        chosen
    }

    fn begin(&mut self, axis: AxisId, site: &Site) {
        for &slot in &self.model.axes[axis].values {
            if self.batches[slot].0.is_empty() {
                self.prepare(slot, site);
            }
        }
    }

    fn enter(&mut self, axis: AxisId, _: &Site, failures: u32) -> bool {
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
            return failures < MOST_FAILURES;
        }
        if axis == ROOT || axis == model.case() {
            for slot in model.values().filter(|&slot| model.encloses(axis, model.slots[slot].axis))
            {
                self.styles[slot] = self.style(slot);
            }
        }
        self.batches.iter_mut().filter(|batch| batch.1 == axis).for_each(|batch| batch.0.clear());
        for (seen, _) in
            self.seen.iter_mut().zip(&model.properties).filter(|(_, p)| p.group == axis)
        {
            *seen = HashSet::default();
        }
        failures < MOST_FAILURES
    }

    fn share(&mut self, axis: AxisId) -> Option<i128> {
        match self.shares {
            _ if self.retried == Some(axis) && self.rng.random() => None,
            Shares::Even => Some(16),
            Shares::Uneven => Some(self.rng.random_range(0..=32)),
            Shares::FirstTakesAll => None,
        }
    }

    /// Refuses a row that `distinct` has seen. Batches avoid those, but the rules may move a value.
    fn accept(&mut self, axis: AxisId, site: &Site) -> bool {
        let model = self.model;
        let distinct = self
            .seen
            .iter_mut()
            .zip(&model.properties)
            .filter(|(_, p)| p.rows == axis && p.test == Test::Distinct);
        distinct.into_iter().all(|(seen, property)| {
            let values = row(model, &site.table, property, site.steps[axis].pass);
            seen.insert(values.fold(0, |so_far, values| fingerprint((so_far, values))))
        })
    }
}
