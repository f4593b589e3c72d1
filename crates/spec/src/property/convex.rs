//! `convex(x, y)`: the points are the corners of a strictly convex polygon, counter-clockwise.

use foldhash::HashSet;
use num_integer::Integer;
use rand::RngExt;

use super::{Clause, Flaw, Property, Rows, Takes};
use crate::generate::{Batch, Columns, Pattern, RandomChooser, Rng};
use crate::lower::Lowering;
use crate::mistake::Result;
use crate::model::{Expr, Interval, Op};

pub const CONVEX: Property = Property {
    imply,
    draw,
    unique: true,
    ordered: true,
    ..Property::new("convex", Takes::Points, check)
};

type Vector = [i128; 2];

/// Larger polygons are made within this width, so that their arithmetic cannot overflow.
const WIDEST: u128 = 1 << 62;

fn cross([ax, ay]: Vector, [bx, by]: Vector) -> Option<i128> {
    ax.checked_mul(by)?.checked_sub(ay.checked_mul(bx)?)
}

/// Whether a side points into the upper half of the plane, which holds the positive x-axis.
fn rises([x, y]: Vector) -> bool {
    y > 0 || y == 0 && x > 0
}

/// Every turn is to the left, and all of them add up to one round.
fn check(rows: &Rows) -> Option<Flaw> {
    let (first, count) = (rows.passes.start, rows.passes.len());
    if count < 3 {
        return Some(Flaw {
            row: None,
            remark: "there are too few points".to_owned(),
            other: None,
        });
    }
    let side = |from: usize| {
        let [[ax, ay], [bx, by]] = [from, from + 1].map(|at| rows.pair(first + at % count));
        [bx.saturating_sub(ax), by.saturating_sub(ay)]
    };
    let mut rounds = 0;
    (0..count).find_map(|corner| {
        let (before, after) = (side(corner + count - 1), side(corner));
        rounds += u32::from(rises(after) && !rises(before));
        let remark = match cross(before, after) {
            None => "is too far from its neighbours for 128 bits",
            Some(..=0) => "is no turn to the left",
            _ if rounds > 1 => "starts a second round",
            _ => return None,
        };
        Some(Flaw::at(first + corner, remark))
    })
}

/// A polygon has three corners or more, and at most two of them on any line.
fn imply(clause: &mut Clause, lowering: &mut Lowering) -> Result<()> {
    lowering.limit_rows(clause, Expr::Const(3), Interval::at_least(0))?;
    clause.slots.iter().try_for_each(|&slot| {
        let most = lowering.choices(&[slot], clause.group).with(Op::Mul, Expr::Const(2));
        lowering.limit_rows(clause, most, Interval::at_most(0))
    })
}

/// Joins sides of different directions and their opposites, and then leaves some corners out.
fn draw(clause: &Clause, batch: &Batch, chooser: &mut RandomChooser) -> Option<Columns> {
    let (slots, count) = ([clause.slots[0], clause.slots[1]], batch.count);
    let pattern = chooser.styles[batch.slot].pattern;
    let is_largest = matches!(pattern, Pattern::Min | Pattern::Max);
    let frames = [
        slots.map(|slot| chooser.window(slot, batch.ranges[slot])),
        slots.map(|slot| chooser.allowed(slot, batch.ranges[slot])),
        slots.map(|slot| batch.ranges[slot]),
    ];
    let rng = &mut *chooser.rng;
    let (frame, sides) = frames.into_iter().find_map(|frame| {
        let room = frame.map(|range| range.width().min(WIDEST) as i128);
        let sides =
            random_sides(count, room, rng).unwrap_or_else(|| shortest_sides(count.div_ceil(2)));
        fits(&sides, room).then_some((frame, sides))
    })?;
    let mut corners = corners(sides);
    let mut left = corners.len();
    let mut spare = left - count;
    corners.retain(|_| {
        let goes = rng.random_range(0..left) < spare;
        (left, spare) = (left - 1, spare - usize::from(goes));
        !goes
    });
    corners.rotate_left(rng.random_range(0..count));
    let place = |axis: usize| {
        let values = || corners.iter().map(|corner| corner[axis]);
        let span = values().fold(Interval::EMPTY, |all, value| all | Interval::point(value));
        let (width, room) = (span.width() as i128, frame[axis].width().min(WIDEST) as i128);
        let most = room / width.max(1);
        let factor = if is_largest { most } else { rng.random_range(1..=most) };
        let spare = room - width * factor;
        let start = frame[axis].low
            + match pattern {
                Pattern::Min => 0,
                Pattern::Max => spare,
                _ => rng.random_range(0..=spare),
            };
        values().map(|value| start + (value - span.low) * factor).collect()
    };
    Some((0..2).map(place).collect())
}

fn fits(sides: &[Vector], room: Vector) -> bool {
    (0..2).all(|axis| sides.iter().map(|side| side[axis].abs()).sum::<i128>() <= room[axis])
}

/// Rising sides of different directions, if chance finds enough of them for `count` corners.
fn random_sides(count: usize, room: Vector, rng: &mut Rng) -> Option<Vec<Vector>> {
    let wanted = rng.random_range(count.div_ceil(2)..=count);
    let [width, height] = room.map(|room| room / wanted as i128);
    let mut directions = HashSet::default();
    let sides = (0..3 * wanted + 8)
        .map(|_| [rng.random_range(-width..=width), rng.random_range(0..=height)])
        .filter(|&side| {
            rises(side) && directions.insert(side.map(|it| it / side[0].gcd(&side[1])))
        });
    Some(Vec::from_iter(sides.take(wanted))).filter(|sides| 2 * sides.len() >= count)
}

/// The rising sides that take the least room.
fn shortest_sides(count: usize) -> Vec<Vector> {
    let of_length = |length: i128| (1 - length..=length).map(move |x| [x, length - x.abs()]);
    (1..).flat_map(of_length).filter(|[x, y]| x.gcd(y) == 1).take(count).collect()
}

fn corners(mut sides: Vec<Vector>) -> Vec<Vector> {
    sides.sort_unstable_by(|&one, &other| Some(0).cmp(&cross(one, other)));
    let round = sides.iter().copied().chain(sides.iter().map(|side| side.map(|it| -it)));
    let corners = round.scan([0, 0], |at, [x, y]| {
        *at = [at[0] + x, at[1] + y];
        Some(*at)
    });
    corners.collect()
}
