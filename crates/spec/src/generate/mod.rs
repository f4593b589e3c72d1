//! Random and extreme inputs. Each is a pure function of its request.

mod batch;
mod counts;
mod graph;
mod pattern;
mod shape;
mod source;

use std::hash::{BuildHasher, Hash};

use rand::{RngExt, SeedableRng};

use crate::input::Input;
use crate::mistake::{Fault, Mistake, Place};
use crate::model::{Interval, MOST_VALUES, Model, Rule, Usage};
use crate::solve::{Solver, build};
pub use graph::edge;
use shape::Shape;
pub use shape::{is_parent, shapes};
use source::Random;

/// A named generator, since `StdRng` may change between releases of `rand`.
type Rng = rand::rngs::Xoshiro256PlusPlus;

const MOST_EXTREMES: usize = 60;

/// What input to generate.
#[non_exhaustive]
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Decides every random choice. With a shape of a graph, an odd seed shuffles the labels.
    pub seed: u64,
    /// Aims at the largest input of at most this many values. Without it, a shape is as large as
    /// it can be, and any other input is mostly small.
    pub size: Option<u64>,
    /// Keeps numbers this near to zero, as far as the bounds and the structure allow.
    pub magnitude: Option<u128>,
    /// One of [`Spec::shapes`](crate::Spec::shapes). Without it, each list gets a random shape.
    pub shape: Option<String>,
    /// The position of a bound to reach.
    bound: Option<usize>,
}

/// A request, as one attempt understands it.
#[derive(Clone, Copy)]
struct Aim<'a> {
    size: u64,
    magnitude: Option<u128>,
    shape: Option<Shape>,
    tidy: bool,
    bound: Option<&'a Rule>,
}

pub fn largest_size(model: &Model) -> u64 {
    model.ranges[model.size].high.clamp(0, MOST_VALUES as i128) as u64
}

/// `smallest` is the smallest input known, and the answer if every attempt at a larger one fails.
pub fn generate(model: &Model, smallest: &Input, request: &Request) -> Result<Input, Mistake> {
    let shape = request.shape.as_ref().map(|name| {
        shapes(model).find(|shape| shape.0 == name).map(|shape| shape.1).ok_or_else(|| {
            let names = Vec::from_iter(shapes(model).map(|shape| shape.0)).join(", ");
            Mistake(format!(
                "this spec has no shape `{}`; its shapes are {names}",
                name.escape_debug()
            ))
        })
    });
    let shape = shape.transpose()?;
    let mut rng = Rng::seed_from_u64(request.seed);
    let (least, largest) = (smallest.size(), largest_size(model));
    let size = request.size.unwrap_or_else(|| match shape {
        Some(_) => largest,
        None => {
            let most = pattern::pick(&mut rng, &[8, 16, 16, 30, 30, 60, 200, 2000]);
            least + rng.random_range(0..=largest.saturating_sub(least).min(most))
        }
    });
    let bound = request.bound.and_then(|bound| model.bounds.get(bound)?.rules.first());
    let (size, tidy) = (size.min(largest).max(least), request.seed.is_multiple_of(2));
    let mut aim = Aim { size, magnitude: request.magnitude, shape, tidy, bound };
    // Rejection is the last resort. Each round lets go of more of the request.
    let mut fuel = 2_000_000 + 400 * size;
    for round in 0..200 {
        if let Ok(input) = attempt(model, aim, &mut rng, &mut fuel) {
            return Ok(input);
        }
        if round >= 1 {
            (aim.shape, aim.bound) = (None, None);
        }
        if round >= 3 && (aim.size > least + 50 || round % 16 == 0) {
            aim.size = least + (aim.size - least) / 2;
            aim.magnitude = aim.magnitude.map(|magnitude| magnitude.saturating_mul(2).max(1));
        }
    }
    Ok(smallest.clone())
}

/// Fails with the constraint to blame.
fn attempt(model: &Model, aim: Aim, rng: &mut Rng, fuel: &mut u64) -> Result<Input, Place> {
    let allowance = (*fuel).min(50_000 + 100 * aim.size);
    let mut solver = Solver::new(model, allowance);
    let fits = solver.assume(model.size, Interval::at_most(aim.size.into()));
    if let Some(rule) = aim.bound {
        solver.require(rule);
    }
    let input = fits.then(|| build(&mut solver, &mut Random::new(model, aim, rng))).flatten();
    *fuel -= allowance - solver.fuel;
    input.ok_or(solver.culprit)
}

/// A valid input that is as small as a short search finds.
pub fn smallest(model: &Model) -> Result<Input, Fault> {
    let first_line = model.slots[0].place;
    let least = model.ranges[model.size].low.max(0);
    if least > MOST_VALUES as i128 {
        let message = format!("every input has more than {MOST_VALUES} values, which is the limit");
        return Err(first_line.fault(message, "lower the bounds of the lengths"));
    }
    let (least, mut rng) = (least as u64, Rng::seed_from_u64(0));
    let (mut fuel, mut culprit) = (2_000_000 + 10 * least, first_line);
    for round in 0..2000_u32 {
        // Eight tries at each size, which rises slowly at first.
        let step = u64::from(round / 8 % 40);
        let size = (least + step + (1 << (step / 2)) - 1).min(largest_size(model));
        let magnitude = [Some(1), Some(10), None, None][round as usize % 4];
        match attempt(
            model,
            Aim { size, magnitude, shape: None, tidy: true, bound: None },
            &mut rng,
            &mut fuel,
        ) {
            Ok(input) => return Ok(input),
            Err(place) if place != Place::default() => culprit = place,
            Err(_) => {}
        }
        if fuel == 0 {
            break;
        }
    }
    let help =
        "check that some input meets it; if one does, leave it out and filter with `--validator`";
    Err(culprit.fault("cairn found no input that meets this constraint", help))
}

pub fn extremes(model: &Model, within: &Request) -> Vec<Request> {
    let size = within.size.unwrap_or(u64::MAX).min(largest_size(model));
    let request = |name: &str, variant: u64, bound| Request {
        seed: within.seed.wrapping_mul(4).wrapping_add(variant),
        size: Some(size),
        magnitude: within.magnitude,
        shape: Some(name.to_owned()),
        bound,
    };
    let mut requests = Vec::new();
    for (name, shape) in shapes(model) {
        let variants = match shape {
            Shape::Graph(graph::Topology::Path) => 0..2,
            Shape::Graph(_) => 1..2,
            _ => 0..1,
        };
        requests.extend(variants.map(|variant| request(name, variant, None)));
    }
    // The shapes bring the values of lists to their ends, but not each count or scalar on its own.
    let mut bounds = Vec::from_iter((0..model.bounds.len()).filter(|&bound| {
        let rule = &model.bounds[bound].rules[0];
        let slots = rule.expr.slots();
        let shaped = slots.len() == 1
            && !model.is_scalar(slots[0])
            && model.slots[slots[0]].usage != Usage::Count;
        let too_large = |&slot: &usize| {
            let about = &model.slots[slot];
            let most = about
                .unit()
                .zip(within.magnitude)
                .map(|(unit, most)| most.saturating_mul(unit as u128));
            about.usage == Usage::Plain
                && most.is_some_and(|most| rule.within.low.unsigned_abs() > most)
        };
        let mut solver = Solver::new(model, 10_000);
        !shaped
            && !slots.iter().any(too_large)
            && solver.assume(model.size, Interval::at_most(size.into()))
            && solver.require(rule)
    }));
    bounds.truncate(MOST_EXTREMES / 2);
    let at = requests.len().min(12);
    requests.splice(at..at, bounds.into_iter().map(|bound| request("random", 1, Some(bound))));
    requests.truncate(MOST_EXTREMES);
    requests
}

/// A number from 1 to `most`, with each doubling about as likely as the next.
fn log_uniform(rng: &mut Rng, most: u128) -> u128 {
    let bits = rng.random_range(0..=most.ilog2());
    rng.random_range(1 << bits..=most.min(u128::MAX >> (127 - bits)))
}

/// Two values that share a fingerprint only cost a needless retry.
fn fingerprint(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
