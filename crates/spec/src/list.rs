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
    /// Plain values keep this close to the one that is nearest to zero.
    radius: u128,
}

impl Source for Odometer {
    fn choose(&mut self, slot: SlotId, site: &mut Site) -> bool {
        if self.next == self.wheels.len() {
            let (model, range) = (site.solver.model, site.solver.ranges[slot]);
            let plain = model.slots[slot].usage == Usage::Plain && !model.is_tag(slot);
            let both_ways = range.low < 0 && range.high > 0;
            let near = range.around(
                range.nearest(0),
                self.radius >> u32::from(both_ways && self.radius < u128::MAX),
            );
            self.wheels.push(if plain { near } else { range });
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

/// The inputs whose size is in a range, up to one more than `most`, and whether those are all.
fn search(
    model: &Model,
    sizes: Interval,
    radius: u128,
    most: usize,
    fuel: u64,
) -> (Vec<Input>, bool) {
    let mut solver = Solver::new(model, fuel);
    let mut odometer = Odometer { wheels: Vec::new(), next: 0, radius };
    let mut inputs = Vec::new();
    let mut more = solver.assume(model.size, sizes);
    while more && solver.spend(model.slots.len() as u64) && inputs.len() <= most {
        let mark = solver.mark();
        inputs.extend(build(&mut solver, &mut odometer));
        solver.undo(mark);
        more = odometer.turn();
    }
    let complete = solver.fuel > 0 && inputs.len() <= most;
    (inputs, complete)
}

fn list(
    model: &Model,
    sizes: Interval,
    radius: u128,
    most: usize,
    fuel: u64,
) -> Option<Vec<Input>> {
    let (inputs, complete) = search(model, sizes, radius, most, fuel);
    complete.then_some(inputs)
}

/// Some small input with small values, for a spec that chance does not meet.
pub fn first(model: &Model) -> Option<Input> {
    let sizes = Interval::at_most(model.ranges[model.size].low + i128::from(TINY_SIZES));
    search(model, sizes, 10, 0, FUEL / 6).0.pop()
}

pub fn smaller(model: &Model, than: &Input, most: usize) -> Option<Vec<Input>> {
    let mut inputs =
        list(model, Interval::at_most(i128::from(than.size()) - 1), u128::MAX, most, FUEL)?;
    inputs.sort_by_key(|input| (input.size(), input.magnitude()));
    Some(inputs)
}

pub fn tiny(model: &Model, smallest: &Input) -> impl Iterator<Item = Input> + Send {
    let least = smallest.size();
    // Rows of several values make the first sizes sparse, so sizes that have no input do not count.
    let sizes = least..=largest_size(model).min(least + 3 * TINY_SIZES);
    let batches = sizes.map(move |size| of_size(model, smallest, size));
    batches.filter(|inputs| !inputs.is_empty()).take(TINY_SIZES as usize).flatten()
}

/// All the inputs of this size with as wide a choice of values as fits, or else a sample.
fn of_size(model: &Model, smallest: &Input, size: u64) -> Vec<Input> {
    // Where all inputs have one size, the values grow instead.
    let (radii, most): (&[u128], _) = match smallest.size() == largest_size(model) {
        true => (&[2, 4, 6, 10, 16, 30, 100, 1000], 10 * TINY_OF_EACH_SIZE),
        false => (&[2, 4, 6, 10], TINY_OF_EACH_SIZE),
    };
    // Where even the smallest input is large, a few have to do.
    let most = most * 100 / size.max(100) as usize;
    let exactly = Interval::point(size.into());
    let listed =
        radii.iter().map_while(|&radius| list(model, exactly, radius, most, 200 * most as u64));
    let mut inputs = listed.last().unwrap_or_else(|| sample(model, smallest, size, most));
    if inputs.is_empty() && size == smallest.size() {
        inputs.push(smallest.clone());
    }
    inputs.sort_by_cached_key(|input| (input.cases(), input.magnitude(), input.table.weight()));
    inputs
}

fn sample(model: &Model, smallest: &Input, size: u64, most: usize) -> Vec<Input> {
    /// A size that is missed this often in a row probably has no further input.
    const MOST_MISSES: usize = 40;
    let (mut seen, mut inputs, mut misses) = (HashSet::default(), Vec::new(), 0);
    let mut request = Request::default();
    (request.seed, request.size) = (size << 32, Some(size));
    while inputs.len() < most && misses < MOST_MISSES {
        request.seed += 1;
        request.magnitude = Some((2 + inputs.len() % 4 + misses) as u128);
        let input = generate(model, smallest, &request).ok();
        let fresh = input.filter(|input| input.size() == size && seen.insert(input.clone()));
        misses = if fresh.is_some() { 0 } else { misses + 1 };
        inputs.extend(fresh);
    }
    inputs
}
