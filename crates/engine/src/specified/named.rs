//! Gives each variable each large number of the source, while the others stay small.
//!
//! Such a number is often the size of an array, a modulus or a threshold. Mutation tries it too, but
//! does not wait for a reference that is slow there, and makes no long lists.

use spec::{Dictionary, Request, Variable};

use super::{LONG, Specified};
use crate::Proposal;

/// Random inputs come across smaller numbers often enough.
const LEAST_NUMBER: u128 = 32;
/// So many numbers are tried for each variable, each with its two neighbours.
const MOST_NUMBERS: usize = 6;

impl Specified {
    pub(super) fn named(
        &self,
        dictionary: &Dictionary,
    ) -> impl Iterator<Item = Proposal<'_>> + Send + use<'_> {
        let (variables, mut requests) = (self.spec.variables(), Vec::new());
        for (at, variable) in variables.iter().enumerate() {
            let numbers = dictionary.numbers.iter().rev().map(|number| number.unsigned_abs());
            let numbers = numbers.filter(|number| {
                (LEAST_NUMBER.max(variable.least + 1)..variable.most).contains(number)
            });
            for level in numbers.take(MOST_NUMBERS).flat_map(|number| number - 1..=number + 1) {
                // The other numbers are as small as can be, and then free.
                for are_free in [false, true] {
                    let other = |it: &Variable| match (are_free, it.is_count) {
                        (true, false) => it.most,
                        _ => it.least + 2 * u128::from(are_free),
                    };
                    let mut levels = Vec::from_iter(variables.iter().map(other));
                    levels[at] = level;
                    let (seed, size, shape) =
                        (self.seed.0, Some(self.most), Some("max".to_owned()));
                    requests.push((
                        (are_free, level),
                        Request { seed, size, shape, levels, ..Request::default() },
                    ));
                }
            }
        }
        // The cheap ones come first.
        requests.sort_by_key(|(order, _)| *order);
        let propose = move |(_, request)| {
            Proposal::new(move || Ok(self.case(self.generate(&request)?, LONG)))
        };
        requests.into_iter().map(propose)
    }
}
