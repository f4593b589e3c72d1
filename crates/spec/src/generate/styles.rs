//! Gives each slot its style for one case: the one that the shape asks for, or a random one.

use rand::RngExt;

use super::Topology;
use super::pattern::{Pattern, Style, Window};
use super::random::RandomChooser;
use super::shape::Shape;
use crate::model::{AxisId, SlotId};

impl RandomChooser<'_> {
    /// Styles the slots in and below an axis.
    pub(super) fn restyle(&mut self, axis: AxisId) {
        let model = self.model;
        let narrow = self.rng.random_ratio(1, 3).then(|| Window::narrow(self.rng, 1));
        for slot in model.values().filter(|&slot| model.encloses(axis, model.slots[slot].axis)) {
            self.styles[slot] = match self.target.shape {
                Some(shape) => self.shaped_style(shape, slot),
                None => self.random_style(slot, narrow),
            };
        }
    }

    fn shaped_style(&mut self, shape: Shape, slot: SlotId) -> Style {
        let model = self.model;
        let pattern = shape.pattern(model, slot).unwrap_or(match shape {
            Shape::Random | Shape::ManyCases => Pattern::Random,
            _ if model.is_scalar(slot) && model.pointee(slot).is_some() => Pattern::Middle,
            _ if model.is_scalar(slot) => Pattern::Max,
            // A long range, or one list far longer than another, may matter only with large values.
            Shape::Ranges(..) | Shape::Wide | Shape::Tall
                if self.target.variant == 1 && model.is_plain_number(slot) =>
            {
                Pattern::Max
            }
            _ => Pattern::Random,
        });
        let has_variants = matches!(pattern, Pattern::Salted | Pattern::Colliding);
        let salt = if has_variants { self.target.variant } else { self.rng.random() };
        Style::whole(pattern, salt)
    }

    /// `narrow` is a window that all the values of a case share, so that equal ones are common.
    fn random_style(&mut self, slot: SlotId, narrow: Option<Window>) -> Style {
        let (model, unit) = (self.model, self.model.slots[slot].unit().unwrap_or(1));
        let range = self.allowed(slot, model.ranges[slot]);
        let (picks, rng) = (model.pointee(slot).is_some() || model.is_tag(slot), &mut *self.rng);
        if model.is_parent(slot) {
            return Style::whole(Pattern::Parents(Topology::random(rng)), 0);
        }
        let pattern = if model.is_scalar(slot) {
            Pattern::for_scalar(rng)
        } else if picks && rng.random() {
            Pattern::Random
        } else {
            Pattern::for_list(rng)
        };
        let window = match narrow {
            _ if picks && rng.random_ratio(3, 4) => Window::WHOLE,
            Some(window) => Window { radius: window.radius * unit.unsigned_abs(), ..window },
            None => Window::random(rng, range, unit),
        };
        let grain = if rng.random() { 1 } else { 10_i128.pow(rng.random_range(0..=unit.ilog10())) };
        Style { pattern, window, grain, salt: rng.random() }
    }
}
