//! The requests that go to the corners of a spec: each shape, and each bound that no shape reaches.

use super::shape::{VARIANTS, shapes};
use super::{Request, largest_size};
use crate::model::{Interval, Model, Purpose, Role, Rule};
use crate::solve::RangeSolver;

const MOST_REQUESTS: usize = 60;
/// This many shapes come before the bounds.
const LEADING_SHAPES: usize = 12;

pub fn extremes(model: &Model, within: &Request) -> Vec<Request> {
    let size = within.size.unwrap_or(u64::MAX).min(largest_size(model));
    let shaped = shapes(model)
        .flat_map(|(name, shape)| shape.variants(model).map(move |variant| (name, variant, None)));
    let mut all = Vec::from_iter(shaped);
    let bounds = (0..model.bounds.len()).filter(|&bound| {
        let rule = &model.bounds[bound].rules[0];
        !is_shaped(model, rule) && fits(model, rule, size, within.magnitude)
    });
    let at = all.len().min(LEADING_SHAPES);
    all.splice(at..at, bounds.take(MOST_REQUESTS / 2).map(|bound| ("random", 0, Some(bound))));
    let first_seed = within.seed.wrapping_mul(MOST_REQUESTS as u64);
    let request = |(position, (name, variant, bound)): (u64, (&str, u64, _))| Request {
        seed: first_seed.wrapping_add(position).wrapping_mul(VARIANTS) + variant,
        size: Some(size),
        magnitude: within.magnitude,
        levels: within.levels.clone(),
        shape: Some(name.to_owned()),
        bound,
    };
    (0..).zip(all).take(MOST_REQUESTS).map(request).collect()
}

/// The shapes bring the values of lists to their ends, unless a sum holds them back. They do not
/// bring each count or scalar to its ends.
fn is_shaped(model: &Model, rule: &Rule) -> bool {
    let slots = rule.expr.slots();
    let listed = |&slot: &_| !model.is_scalar(slot) && model.slots[slot].purpose != Purpose::Count;
    let is_summed = |slot| {
        model.slots.iter().any(|sum| matches!(&sum.role, Role::Fold(fold) if fold.body == slot))
    };
    match slots[..] {
        [only] => listed(&only) && model.slots[only].kind().is_some() && !is_summed(only),
        [one, other] if model.links_between([one, other]).next().is_some() => true,
        _ => slots.iter().any(|slot| listed(slot) && model.pointee(*slot).is_some()),
    }
}

fn fits(model: &Model, rule: &Rule, size: u64, magnitude: Option<u128>) -> bool {
    let mut solver = RangeSolver::new(model, 10_000);
    let possible =
        solver.assume(model.size, Interval::at_most(size.into())) && solver.require(rule);
    let small = |slot: usize| {
        let Some((unit, most)) = model.slots[slot].unit().zip(magnitude) else { return true };
        let most = if model.is_plain_number(slot) { most } else { most.max(size.into()) };
        solver.ranges[slot].abs().low.unsigned_abs() <= most.saturating_mul(unit.unsigned_abs())
    };
    possible && rule.expr.slots().into_iter().all(small)
}
