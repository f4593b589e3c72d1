//! Random and extreme inputs. Each is a pure function of its request.

mod batch;
mod collide;
mod counts;
mod extremes;
mod pattern;
mod random;
mod scale;
mod shape;
mod styles;
mod topology;

use std::hash::{BuildHasher, Hash};

use rand::{RngExt, SeedableRng};

use crate::input::Input;
use crate::mistake::{Mistake, Place, Result};
use crate::model::{Interval, MOST_VALUES, Model, Purpose, Rule};
use crate::solve::{RangeSolver, build};
use crate::variable::{self, Limit};

pub use batch::{Batch, Columns};
pub use extremes::extremes;
pub use pattern::{Pattern, Style, pick};
pub use random::RandomChooser;
pub use shape::Shape;
use shape::VARIANTS;
pub use topology::Topology;

/// A named generator, since `StdRng` may change between releases of `rand`.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;

/// What input to generate.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Decides every random choice. It also picks among the variants of a shape.
    pub seed: u64,
    /// Aims at the largest input of at most this many values. Without it, a shape is as large as
    /// it can be, and any other input is mostly small.
    pub size: Option<u64>,
    /// Keeps numbers this near to zero, as far as the bounds and the structure allow.
    pub magnitude: Option<u128>,
    /// Keeps each of the [`Spec::variables`](crate::Spec::variables) to this level, as far as the
    /// constraints allow. Those that have none here are free.
    pub levels: Vec<u128>,
    /// A shape that means something for the spec. Without it, each list gets a random shape.
    pub shape: Option<String>,
    /// The position in [`Spec::bounds`](crate::Spec::bounds) of a bound to reach.
    pub bound: Option<usize>,
}

impl Request {
    /// The same request, and the same variant of its shape, with other random choices.
    #[must_use]
    pub fn reseeded(self, seed: u64) -> Self {
        Self { seed: seed - seed % VARIANTS + self.seed % VARIANTS, ..self }
    }
}

/// A request, as one attempt understands it.
#[derive(Clone, Copy, Default)]
pub struct Target<'a> {
    size: u64,
    magnitude: Option<u128>,
    /// One for each slot, or none.
    limits: &'a [Limit],
    pub shape: Option<Shape>,
    pub variant: u64,
    /// Counts are halved this many times.
    caution: u32,
    bound: Option<&'a Rule>,
}

pub fn largest_size(model: &Model) -> u64 {
    model.ranges[model.size].high.clamp(0, MOST_VALUES as i128) as u64
}

/// `smallest` is the smallest input known. It is the answer only if ever smaller sizes all fail.
pub fn generate(model: &Model, smallest: &Input, request: &Request) -> Result<Input, Mistake> {
    let shape = request.shape.as_ref().map(|name| shape::named(model, name)).transpose()?;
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
    let (size, variant) = (size.min(largest).max(least), request.seed % VARIANTS);
    let limits = &variable::limits(model, &request.levels);
    let mut target =
        Target { size, magnitude: request.magnitude, limits, shape, variant, caution: 0, bound };
    // Rejection is the last resort. Each round lets go of more of the request.
    let mut fuel = 600_000 + 300 * size;
    for round in 0..200 {
        match attempt(model, target, &mut rng, &mut fuel) {
            Ok(input) => return Ok(input),
            Err(_) if fuel == 0 => break,
            Err(_) if round == 0 => {}
            Err(_) => (target.shape, target.bound) = (None, None),
        }
        if round >= 3 && (size >> target.caution.min(63) > 50 || round % 16 == 0) {
            target.caution += 1;
            target.magnitude = target.magnitude.map(|magnitude| magnitude.saturating_mul(2).max(1));
        }
    }
    match (size - least) / 16 {
        0..4 => Ok(smallest.clone()),
        less => generate(model, smallest, &Request { size: Some(least + less), ..request.clone() }),
    }
}

/// Fails with the constraint to blame.
fn attempt(model: &Model, target: Target, rng: &mut Rng, fuel: &mut u64) -> Result<Input, Place> {
    let allowance = (*fuel).min(200_000 + ((100 * target.size) >> target.caution.min(63)));
    let mut solver = RangeSolver::new(model, allowance);
    // Setting out costs time too.
    solver.spend((model.slots.len().pow(2) + model.rules.len()) as u64);
    let fits = solver.assume(model.size, Interval::at_most(target.size.into()));
    for (slot, limit) in target.limits.iter().enumerate() {
        if model.slots[slot].purpose == Purpose::Count
            && let Ok(most) = limit.magnitude.try_into()
        {
            solver.assume(slot, Interval::at_most(most));
        }
    }
    if let Some(rule) = target.bound {
        solver.require(rule);
    }
    let input =
        fits.then(|| build(&mut solver, &mut RandomChooser::new(model, target, rng))).flatten();
    *fuel -= allowance - solver.fuel;
    input.ok_or(solver.culprit)
}

/// A valid input that is as small as a short search finds.
pub fn smallest(model: &Model) -> Result<Input> {
    let first_line = model.slots[0].place;
    let least = model.ranges[model.size].low.max(0);
    if least > MOST_VALUES as i128 {
        let message = format!("every input has more than {MOST_VALUES} values, which is the limit");
        return first_line.refuse(message, "lower the bounds of the lengths");
    }
    let (least, mut rng) = (least as u64, Rng::seed_from_u64(0));
    let (mut fuel, mut culprit) = (1_200_000 + 10 * least, first_line);
    for round in 0..2000_u32 {
        // Eight tries at each size, which rises slowly at first.
        let step = u64::from(round / 8 % 40);
        let size = (least + step + (1 << (step / 2)) - 1).min(largest_size(model));
        let magnitude = [Some(1), Some(10), None, None][round as usize % 4];
        let target = Target { size, magnitude, caution: round / 320, ..Target::default() };
        match attempt(model, target, &mut rng, &mut fuel) {
            Ok(input) => return Ok(input),
            Err(place) if place != Place::NOWHERE => culprit = place,
            Err(_) => {}
        }
        if fuel == 0 {
            break;
        }
    }
    let help =
        "check that some input meets it; if one does, leave it out and filter with `--validator`";
    culprit.refuse("cairn found no input that meets this constraint", help)
}

/// A number from 1 to `most`, with each doubling about as likely as the next.
pub fn log_uniform(rng: &mut Rng, most: u128) -> u128 {
    let bits = rng.random_range(0..=most.ilog2());
    rng.random_range(1 << bits..=most.min(u128::MAX >> (127 - bits)))
}

/// Two values that share a fingerprint only cost a needless retry.
pub fn fingerprint(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}
