//! Which parts of a sequence an edit takes on, from the largest to the smallest.

use std::ops::Range;

/// How fine an edit is. The shrinker exhausts the coarse grains first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Grain(pub(super) usize);

impl Grain {
    /// Enough to halve any input down to single items.
    pub(super) const COUNT: usize = 32;
    pub const COARSEST: Self = Self(0);
    pub const FINEST: Self = Self(Self::COUNT - 1);

    /// The grain for the insides of `length` items, which starts once the items are taken singly.
    pub fn after(self, length: usize) -> Option<Self> {
        self.0.checked_sub(length.next_power_of_two().ilog2() as usize).map(Self)
    }

    /// The coarsest grain takes the whole, then ever less from either end, which bisects a bug
    /// that needs some length. The next ones take halves, quarters and so on.
    pub fn spans(self, length: usize) -> Vec<Range<usize>> {
        if self == Self::COARSEST {
            let mut ends: Vec<_> = steps(length as u128)
                .flat_map(|width| [length - width as usize..length, 0..width as usize])
                .collect();
            ends.dedup();
            return ends;
        }
        match length.next_power_of_two() >> self.0 {
            0 => Vec::new(),
            // Parity often matters, so pairs are tried at every offset.
            width @ 1..=2 => (width..=length).map(|end| end - width..end).collect(),
            width => {
                (0..length).step_by(width).map(|start| start..length.min(start + width)).collect()
            }
        }
    }
}

/// Amounts to take off `value`: all of it, then even amounts that about halve, then 3, 2 and 1.
/// Bugs often depend on a remainder by 2 or 3, and these leave one or the other alone.
pub fn steps(value: u128) -> impl Iterator<Item = u128> {
    let next =
        |&step: &u128| if step <= 4 { step.checked_sub(1) } else { Some((step / 4 * 2).max(4)) };
    std::iter::successors(Some(value), next).take_while(|&step| step > 0)
}
