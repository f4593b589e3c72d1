//! The inputs that a search tries for a spec, in order.

use std::sync::OnceLock;

use judge::Error;
use rand::RngExt;
use spec::Request;

use super::reach::{Extent, Reach};
use super::{SpecFormat, bad_spec};
use crate::problem::{Input, Lazy, Need, Part, Problem, Recipe, Source, Stage, Wish};
use crate::seed::{Seed, log_uniform};

/// Most overflows show on inputs that are only this much larger than the smallest one.
const SMALL_EXTREMES: u64 = 20;
/// How many of the extremes are tried where the reference is slow.
const SLOW_EXTREMES: usize = 4;
/// Random inputs are at most this much larger than the smallest one: each amount with its share
/// of a thousand inputs. The one input that is left over may have any size.
const RANDOM_SIZES: [(u64, u32); 4] = [(12, 400), (40, 400), (250, 170), (2_000, 29)];

pub struct SpecSource {
    format: SpecFormat,
    seed: Seed,
    whole: Extent,
    reach: OnceLock<Reach>,
}

impl SpecSource {
    pub fn new(format: SpecFormat, seed: Seed, max_size: Option<u64>) -> Self {
        let size = format.spec.largest_size().min(max_size.unwrap_or(u64::MAX));
        let whole = Extent { size, magnitude: format.spec.largest_magnitude() };
        Self { format, seed, whole, reach: OnceLock::new() }
    }

    fn least_size(&self) -> u64 {
        self.format.spec.tiny().next().map_or(0, |input| input.size())
    }

    fn make(&self, request: &Request, need: Need) -> Result<Input, Error> {
        let values = self.format.spec.generate(request).map_err(bad_spec)?;
        Ok(Input { need, ..self.format.input(&values) })
    }

    /// The recipes that `list` makes from the reference's reach. That is measured only when the
    /// first of them is needed, so a failure on a tiny input does not wait for it.
    fn within_reach<'a>(
        &'a self,
        problem: &'a Problem,
        list: fn(&'a Self, &'a Reach) -> Lazy<'a, Recipe<'a>>,
    ) -> impl Iterator<Item = Recipe<'a>> + Send {
        let measure = move || match self.reach.get() {
            Some(reach) => Ok(reach),
            None => Reach::measure(problem, &self.format, self.whole)
                .map(|reach| self.reach.get_or_init(|| reach)),
        };
        std::iter::once_with(measure).flat_map(move |reach| match reach {
            Ok(reach) => list(self, reach),
            Err(error) => Box::new(std::iter::once(Recipe::new(|| Err(error)))),
        })
    }

    /// The extremes of small inputs, of those that the reference can just answer, and then of all.
    fn bounds<'a>(&'a self, reach: &'a Reach) -> Lazy<'a, Recipe<'a>> {
        let first = reach.quick[0];
        let small = Some(self.least_size() + SMALL_EXTREMES).filter(|&size| 2 * size < first.size);
        let quick =
            small.map(|size| Extent { size, ..first }).into_iter().chain(reach.quick.clone());
        let quick = quick.map(|extent| (extent, usize::MAX, reach.need));
        let slow = reach.slow.iter().map(|&extent| (extent, SLOW_EXTREMES, reach.need));
        let beyond =
            (!reach.quick.contains(&self.whole)).then_some((self.whole, usize::MAX, Need::Skipped));
        Box::new(quick.chain(slow).chain(beyond).flat_map(move |(extent, count, need)| {
            let requests = self.format.spec.extremes(&extent.request(self.seed.0));
            requests
                .into_iter()
                .take(count)
                .map(move |request| Recipe::new(move || self.make(&request, need)))
        }))
    }

    fn random<'a>(&'a self, reach: &'a Reach) -> Lazy<'a, Recipe<'a>> {
        let least = self.least_size();
        Box::new((0..).map(move |index| {
            Recipe::new(move || {
                let rng = &mut self.seed.rng(index);
                let quick = reach.quick[rng.random_range(0..reach.quick.len())];
                let mut lot = rng.random_range(0..1000_u32);
                let class = RANDOM_SIZES
                    .iter()
                    .find(|(_, share)| lot.checked_sub(*share).map(|rest| lot = rest).is_none());
                let (extent, need) = match class {
                    Some(&(most, _)) => {
                        let most = least.saturating_add(most).min(quick.size);
                        let size = rng.random_range(least.min(most).midpoint(most) / 2..=most);
                        (Extent { size, ..quick }, reach.need)
                    }
                    None => {
                        let size = log_uniform(rng, self.whole.size.max(1));
                        let need = if quick == self.whole { reach.need } else { Need::Skipped };
                        (Extent { size, ..self.whole }, need)
                    }
                };
                self.make(&extent.request(rng.random()), need)
            })
        }))
    }
}

impl Source for SpecSource {
    fn stages<'a>(&'a self, problem: &'a Problem) -> Vec<Part<'a>> {
        let tiny = self.format.spec.tiny().filter(|values| values.size() <= self.whole.size);
        vec![
            Part::new(
                Stage::Tiny,
                tiny.map(move |values| Recipe::new(move || Ok(self.format.input(&values)))),
            ),
            Part::new(Stage::Bounds, self.within_reach(problem, Self::bounds)),
            Part::new(Stage::Random, self.within_reach(problem, Self::random)),
        ]
    }

    fn warnings(&self) -> Vec<String> {
        let answered =
            self.reach.get().into_iter().flat_map(|reach| reach.quick.iter().chain(&reach.slow));
        let largest =
            answered.map(|extent| extent.magnitude).max().filter(|&it| it < self.whole.magnitude);
        Vec::from_iter(largest.map(|largest| {
            format!(
                "the reference cannot answer when numbers are large, so answers were compared only with \
                 numbers up to {largest}. That would miss an overflow"
            )
        }))
    }

    fn generate(&self, index: u64, wish: &Wish) -> Result<Input, Error> {
        let shapes = self.format.spec.shapes();
        if wish.shape.as_deref().is_some_and(|shape| !shapes.contains(&shape)) {
            return Err(wish.unknown_shape("the spec", &shapes));
        }
        let mut request = Request::default();
        request.seed = self.seed.rng(index).random();
        (request.size, request.shape) = (wish.size, wish.shape.clone());
        self.make(&request, Need::Required)
    }
}
