//! Chooses which batch makes the values of a list ahead, where a property ties them together.

use rand::RngExt;

use super::batch;
use super::graph::{Graph, Topology};
use super::pattern::Pattern;
use super::random::RandomChooser;
use super::shape::Shape;
use crate::model::{Interval, Kind, SlotId, Test};
use crate::solve::Walk;

impl RandomChooser<'_> {
    /// Makes the values of a slot ahead, with those of its partners, if a property ties them together.
    pub(super) fn prepare(&mut self, slot: SlotId, walk: &Walk) {
        let (model, ranges) = (self.model, &walk.solver.ranges);
        let axis = model.slots[slot].axis;
        let properties = || model.properties_of(slot).filter(|property| property.rows == axis);
        let frequencies = || model.frequencies.iter().filter(|frequency| frequency.of == slot);
        let groups =
            properties().map(|p| p.group).chain(frequencies().map(|t| model.slots[t.total].axis));
        let edge = model.edge(slot);
        let Some(group) = groups.max().or(edge.map(|_| model.axes[axis].parent)) else { return };
        let (done, all) = self.position(walk, axis, group);
        let (count, style, range) = (all - done, self.styles[slot], ranges[slot]);
        let (window, scale) = (self.window(slot, range), self.scales[slot]);
        let scaled = |numbers: Vec<i128>| {
            Vec::from_iter(numbers.into_iter().map(|number| scale.value(number)))
        };
        let tuple = properties().find(|p| p.test == Test::Distinct && p.slots.len() > 1);
        let tuple = tuple.filter(|p| p.slots.iter().all(|&slot| model.slots[slot].axis == axis));

        let (slots, mut columns) = match (edge, tuple) {
            (Some(ends), _) if model.is_vertex(slot) || self.wants_graph() => {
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
            _ if model.has(slot, &Test::Distinct) => {
                let numbers =
                    [window, self.allowed(slot, range), range].map(|range| scale.numbers(range));
                let numbers = batch::widened(numbers[0], numbers[1], numbers[2], count);
                (vec![slot], vec![scaled(batch::distinct(&style, numbers, count, self.rng))])
            }
            _ => {
                let mut values =
                    scaled(batch::plain(&style, scale.numbers(window), count, self.rng));
                let in_group =
                    frequencies().filter(|frequency| model.slots[frequency.total].axis == group);
                let counts = Vec::from_iter(
                    in_group.map(|frequency| (&frequency.values[..], ranges[frequency.total])),
                );
                if !counts.is_empty() {
                    batch::meet_counts(&mut values, range, &counts, self.rng);
                }
                (vec![slot], vec![values])
            }
        };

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
        self.target
            .shape
            .map_or_else(|| self.rng.random_ratio(1, 3), |shape| matches!(shape, Shape::Graph(_)))
    }

    fn edges(&mut self, ends: [SlotId; 2], labels: Interval, count: usize) -> Vec<Vec<i128>> {
        let (topology, tidy) = match self.target.shape {
            Some(Shape::Graph(topology)) => (topology, self.target.variant == 0),
            Some(Shape::Everything(_)) => (Topology::Path, true),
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
                let (style, mut window) = (self.styles[slot], self.window(slot, ranges[slot]));
                match style.pattern {
                    Pattern::Min => window.high = window.low,
                    Pattern::Max => window.low = window.high,
                    _ => {}
                }
                (
                    style,
                    batch::widened(window, self.allowed(slot, ranges[slot]), ranges[slot], side),
                )
            };
            let columns =
                batch::tuples(&Vec::from_iter(slots.iter().map(grown)), count, fit, self.rng);
            if columns[0].len() == count || side > count {
                return columns;
            }
            side = if side == 1 { count.isqrt() + 1 } else { side * 4 };
        }
    }
}
