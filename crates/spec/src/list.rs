//! Lists inputs in order: all those below a size, or a systematic few of each tiny size.

use foldhash::HashSet;

use crate::generate::{Request, generate, largest_size};
use crate::input::Input;
use crate::model::{AxisId, Interval, Model, ROOT, SlotId, Usage};
use crate::solve::{Site, Solver, Source, build};

/// Steps of the solver that one listing may take.
const FUEL: u64 = 3_000_000;
const TINY_SIZES: u64 = 12;
const TINY_OF_EACH_SIZE: usize = 150;

/// Walks through every sequence of choices, as an odometer does.
struct Odometer {
    /// Each choice so far: its value, and the last value that it may take.
    wheels: Vec<Interval>,
    next: usize,
    /// Whether plain values keep to the few that are nearest to zero.
    few: bool,
}

impl Source for Odometer {
    fn choose(&mut self, slot: SlotId, site: &mut Site) -> bool {
        if self.next == self.wheels.len() {
            let (range, about) = (site.solver.ranges[slot], &site.solver.model.slots[slot]);
            let radius = if range.low < 0 && range.high > 0 { 1 } else { 2 };
            let few = self.few && about.usage == Usage::Plain && !site.solver.model.is_tag(slot);
            self.wheels.push(if few { range.around(range.nearest(0), radius) } else { range });
        }
        self.next += 1;
        site.solver.assume(slot, Interval::point(self.wheels[self.next - 1].low))
    }

    fn enter(&mut self, axis: AxisId, _: &Site, failures: u32) -> bool {
        if axis == ROOT {
            self.next = 0;
        }
        failures == 0
    }
}

impl Odometer {
    /// Returns false after the last sequence.
    fn turn(&mut self) -> bool {
        while self.wheels.pop_if(|wheel| wheel.low == wheel.high).is_some() {}
        self.wheels.last_mut().map(|wheel| wheel.low += 1).is_some()
    }
}

/// The inputs whose size is in a range, or `None` if they are more than `most` or the fuel ends.
fn list(model: &Model, sizes: Interval, few: bool, most: usize, fuel: u64) -> Option<Vec<Input>> {
    let mut solver = Solver::new(model, fuel);
    let mut odometer = Odometer { wheels: Vec::new(), next: 0, few };
    let mut inputs = Vec::new();
    let mut more = solver.assume(model.size, sizes);
    while more && solver.fuel > 0 && inputs.len() <= most {
        let mark = solver.mark();
        inputs.extend(build(&mut solver, &mut odometer));
        solver.undo(mark);
        more = odometer.turn();
    }
    (solver.fuel > 0 && inputs.len() <= most).then_some(inputs)
}

pub fn smaller(model: &Model, than: &Input, most: usize) -> Option<Vec<Input>> {
    let mut inputs =
        list(model, Interval::at_most(i128::from(than.size()) - 1), false, most, FUEL)?;
    inputs.sort_by_key(|input| (input.size(), input.magnitude()));
    Some(inputs)
}

pub fn tiny(model: &Model, smallest: &Input) -> impl Iterator<Item = Input> + Send {
    let least = smallest.size();
    // Rows of several values make the first sizes sparse, so sizes that have no input do not count.
    let sizes = least..=largest_size(model).min(least + 3 * TINY_SIZES);
    let most = TINY_OF_EACH_SIZE * 30 / least.max(30) as usize;
    let batches = sizes.map(move |size| of_size(model, smallest, size, most));
    let batches = batches.filter(|inputs| !inputs.is_empty()).take(TINY_SIZES as usize);
    std::iter::once(smallest.clone())
        .chain(batches.flatten().filter(move |input| input != smallest))
}

/// All the inputs of this size with few small values, or a sample if they are too many.
fn of_size(model: &Model, smallest: &Input, size: u64, most: usize) -> Vec<Input> {
    let mut inputs = list(model, Interval::point(size.into()), true, most, FUEL / 100)
        .unwrap_or_else(|| {
            let mut seen = HashSet::default();
            let sample = (0..2 * most as u64).filter_map(|draw| {
                let mut request = Request::default();
                (request.seed, request.size) = (size << 32 | draw, Some(size));
                request.magnitude = Some([2, 3, 4, 6][draw as usize % 4]);
                generate(model, smallest, &request).ok()
            });
            sample
                .filter(|input| input.size() == size && seen.insert(input.clone()))
                .take(most)
                .collect()
        });
    inputs.sort_by_key(|input| (input.cases(), input.magnitude()));
    inputs
}
