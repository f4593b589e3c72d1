//! Finds a slip that leaves a value no room, so that hardly any input would be tested.
//!
//! A bound that no input reaches is no slip in itself, as statements are often loose.

use crate::generate::{Request, generate};
use crate::input::Input;
use crate::list::tiny;
use crate::mistake::{Diagnostic, Result};
use crate::model::{Axis, AxisKind, Bound, Expr, Interval, Model, Op, Rule, SlotId};
use crate::solve::RangeSolver;

const HELP: &str = "look for a slip, such as `p[n-1]` for `p[2..n]`, or a bound that is too tight; \
    if this is meant, lower the bound";

/// Refuses a spec in which a value has a range, but cannot vary. Warns of very short lists.
pub fn check(model: &Model, smallest: &Input) -> Result<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    for Bound { text, rules } in &model.bounds {
        let Some((slot, bound)) = extent(model, &rules[0]) else { continue };
        let (name, range, place) = (&model.slots[slot].name, model.ranges[slot], rules[0].place);
        if model.slots[slot].kind().is_none()
            || !model.occurs(slot)
            || follows_a_constant(model, slot)
        {
            continue;
        }
        let doubt = |why: String| place.diagnose(format!("no input reaches `{text}`: {why}"), HELP);
        if range.single().is_some_and(|only| has_room(model, slot, only, bound)) {
            return Err(doubt(format!("the other constraints leave `{name}` only one value")));
        }
        let Some(&least) = smallest.table.columns[slot].iter().max() else { continue };
        // Two elements are as good as none, where the bound promises thousands.
        let few = if bound >= 1000 { least.max(2) } else { least };
        if !model.decides_a_length(slot) || bound < few || !has_room(model, slot, few, bound) {
            continue;
        }
        if !can_exceed(model, smallest, slot, few) {
            return Err(doubt(format!("cairn finds none in which `{name}` is more than {few}")));
        }
        if range.high < 20 && bound >= 100 * range.high {
            warnings.push(doubt(format!("`{name}` is at most {}", range.high)));
        }
    }
    let is_lost = |axis: &&Axis| {
        axis.kind == AxisKind::Alternative && axis.length.range(&model.ranges).high == 0
    };
    match model.axes.iter().find(is_lost) {
        Some(axis) if !model.values().any(|slot| is_fixed(model, slot)) => {
            let help = "look for a slip in the constraints on its names, or take it out";
            axis.place.refuse("no input can hold this kind of line", help)
        }
        _ => Ok(warnings),
    }
}

/// The slot that a bound is on, and its value there. A length's bound may be like `m <= n`.
fn extent(model: &Model, tight: &Rule) -> Option<(SlotId, i128)> {
    match &tight.expr {
        &Expr::Slot(slot) => Some((slot, tight.within.low)),
        Expr::Binary(Op::Sub, parts)
            if let Expr::Slot(slot) = parts[0]
                && model.decides_a_length(slot) =>
        {
            Some((slot, (parts[1].range(&model.ranges) + tight.within).high))
        }
        _ => None,
    }
}

fn own_rules(model: &Model, slot: SlotId) -> impl Iterator<Item = &Rule> {
    let is_own = move |rule: &&Rule| {
        let slots = rule.expr.slots();
        !slots.is_empty() && slots.iter().all(|&other| other == slot)
    };
    model.rules[..model.stated].iter().filter(is_own)
}

/// Whether the constraints on the slot alone allow a value near the bound, and well away from
/// `only`.
fn has_room(model: &Model, slot: SlotId, only: i128, bound: i128) -> bool {
    let inward = if bound > only { -1 } else { 1 };
    let values = (0..100).map(|step| bound.saturating_add(inward * step));
    values.take_while(|value| value.abs_diff(only) > 1).any(|value| {
        own_rules(model, slot).all(|rule| {
            rule.expr.value(&mut |_| Some(value)).is_some_and(|it| rule.within.contains(it))
        })
    })
}

/// Whether the spec gives a value just one choice on purpose, as with `n = 1`.
fn is_fixed(model: &Model, slot: SlotId) -> bool {
    let bounds = own_rules(model, slot).filter(|rule| rule.expr == Expr::Slot(slot));
    let range = bounds.fold(Interval::ALL, |range, rule| range & rule.within);
    model.slots[slot].kind().is_some() && range.single().is_some()
}

fn follows_a_constant(model: &Model, slot: SlotId) -> bool {
    let mut tied = model.rules.iter().map(|rule| rule.expr.slots());
    tied.any(|slots| slots.contains(&slot) && slots.iter().any(|&other| is_fixed(model, other)))
}

/// Looks among small inputs. Where only large ones could do, it trusts that they do.
fn can_exceed(model: &Model, smallest: &Input, count: SlotId, few: i128) -> bool {
    const LARGE: u64 = 10_000;
    if model.ranges[count].high <= few {
        return false;
    }
    let mut solver = RangeSolver::new(model, 10_000);
    solver.assume(count, Interval::at_least(few + 1));
    let needed = smallest.size().max(solver.ranges[model.size].low.clamp(0, LARGE.into()) as u64);
    let exceeds = |input: Input| input.table.columns[count].iter().any(|&value| value > few);
    let mut requests = (0..12).map(|seed| Request {
        seed,
        size: Some(needed + (needed + 8) * (1 << (seed / 2))),
        shape: (seed % 2 == 0).then(|| "max".to_owned()),
        ..Request::default()
    });
    needed >= LARGE
        || requests.any(|request| generate(model, smallest, &request).is_ok_and(exceeds))
        || tiny(model, smallest).any(exceeds)
}
