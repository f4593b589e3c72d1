//! Lists inputs in order: all those that are simpler than one, or a few of each tiny size.

use foldhash::HashSet;

use crate::generate::{Request, generate, largest_size};
use crate::input::Input;
use crate::model::{Interval, Model, Purpose, SlotId};
use crate::solve::{Chooser, RangeSolver, Walk, build};

/// Steps of the solver that one listing may take.
const FUEL: u64 = 3_000_000;
const TINY_SIZES: u64 = 12;
const TINY_OF_EACH_SIZE: usize = 150;

/// Which inputs of some size a listing is after.
#[derive(Clone, Copy)]
enum Wanted<'a> {
    All,
    /// Those whose plain values keep this close to the one that is nearest to zero.
    Within(u128),
    SimplerThan(&'a Input),
}

/// Walks through every sequence of choices, as an odometer does.
struct Odometer<'a> {
    /// Each choice so far: its value, and the last value that it may take.
    wheels: Vec<Interval>,
    next: usize,
    wanted: Wanted<'a>,
}

impl Chooser for Odometer<'_> {
    fn choose(&mut self, slot: SlotId, walk: &mut Walk) -> bool {
        if self.next == self.wheels.len() {
            let wheel = self.wheel(slot, walk);
            if wheel.is_empty() {
                return false;
            }
            self.wheels.push(wheel);
        }
        self.next += 1;
        walk.solver.assume(slot, Interval::point(self.wheels[self.next - 1].low))
    }
}

impl Odometer<'_> {
    /// The values to try for the next choice.
    fn wheel(&self, slot: SlotId, walk: &mut Walk) -> Interval {
        let (model, range) = (walk.solver.model, walk.solver.ranges[slot]);
        match self.wanted {
            Wanted::Within(radius)
                if model.slots[slot].purpose == Purpose::Plain && !model.is_tag(slot) =>
            {
                range.around(range.nearest(0), radius >> u32::from(range.low < 0 && range.high > 0))
            }
            Wanted::SimplerThan(than) if range.single().is_none() => {
                walk.solver.spend(than.size() / 8);
                let spare = spare_weight(slot, walk, than);
                spare.map_or(Interval::EMPTY, |spare| range.around(0, spare))
            }
            _ => range,
        }
    }

    /// Returns false after the last sequence.
    fn turn(&mut self) -> bool {
        self.next = 0;
        while self.wheels.pop_if(|wheel| wheel.low == wheel.high).is_some() {}
        self.wheels.last_mut().map(|wheel| wheel.low += 1).is_some()
    }
}

/// The most that the next value of a slot may weigh, in an input of the size of `than` that is no
/// heavier. Every other value that is still to come weighs at least what its bounds demand.
fn spare_weight(next: SlotId, walk: &Walk, than: &Input) -> Option<u128> {
    let (model, table) = (walk.solver.model, &walk.table);
    let limit = than.table.weight();
    if limit == u128::MAX {
        return Some(limit);
    }
    let least = |slot: SlotId| model.ranges[slot].abs().low.unsigned_abs();
    let (mut used, mut unplaced, mut lightest) = (table.weight(), than.size() as usize, u128::MAX);
    for slot in model.values() {
        let about = &model.slots[slot];
        let placed = table.count(about.axis);
        let awaited = placed - table.columns[slot].len() - usize::from(slot == next);
        used = used.saturating_add(least(slot).saturating_mul(awaited as u128));
        if about.is_written() {
            unplaced = unplaced.checked_sub(placed)?;
            lightest = lightest.min(least(slot));
        }
    }
    limit.checked_sub(used.saturating_add(lightest.saturating_mul(unplaced as u128)))
}

/// The wanted inputs of these sizes. If there are more than `most`, or if the fuel runs out, the
/// error holds those that were found.
fn list(
    model: &Model,
    sizes: Interval,
    wanted: Wanted,
    most: usize,
    fuel: u64,
) -> Result<Vec<Input>, Vec<Input>> {
    let mut solver = RangeSolver::new(model, fuel);
    let mut odometer = Odometer { wheels: Vec::new(), next: 0, wanted };
    let is_wanted = |input: &Input| !matches!(wanted, Wanted::SimplerThan(than) if input >= than);
    let mut inputs = Vec::new();
    let mut more = solver.assume(model.size, sizes);
    while more && solver.spend(model.slots.len() as u64) && inputs.len() <= most {
        let mark = solver.mark();
        inputs.extend(build(&mut solver, &mut odometer).filter(is_wanted));
        solver.undo(mark);
        more = odometer.turn();
    }
    if solver.fuel == 0 || inputs.len() > most {
        return Err(inputs);
    }
    inputs.sort_unstable();
    Ok(inputs)
}

/// Some small input with small values, for a spec that chance does not meet.
pub fn first(model: &Model) -> Option<Input> {
    let sizes = Interval::at_most(model.ranges[model.size].low + i128::from(TINY_SIZES));
    list(model, sizes, Wanted::Within(10), 0, FUEL / 6).err()?.pop()
}

pub fn shorter(model: &Model, than: &Input, most: usize) -> Option<Vec<Input>> {
    list(model, Interval::at_most(i128::from(than.size()) - 1), Wanted::All, most, FUEL).ok()
}

pub fn lighter(model: &Model, than: &Input, most: usize) -> Option<Vec<Input>> {
    list(model, Interval::point(than.size().into()), Wanted::SimplerThan(than), most, FUEL).ok()
}

pub fn tiny(model: &Model, smallest: &Input) -> impl Iterator<Item = Input> + Send {
    let least = smallest.size();
    // The smallest input known was found by chance, so there may be some below it.
    let first = least.saturating_sub(TINY_SIZES).max(model.ranges[model.size].low.max(0) as u64);
    // Rows of several values make the first sizes sparse, so sizes that have no input do not count.
    let sizes = first..=largest_size(model).min(least + 3 * TINY_SIZES);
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
    let listed = radii.iter().map_while(|&radius| {
        list(model, exactly, Wanted::Within(radius), most, 200 * most as u64).ok()
    });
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
    let mut request = Request { seed: size << 32, size: Some(size), ..Request::default() };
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
