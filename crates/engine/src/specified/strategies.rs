//! The tiny, bounds and random strategies for a spec.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use rand::RngExt;
use spec::{Request, Spec};

use super::case_of;
use super::reach::{Extent, Reach, SMALL, Stopwatch, ladder};
use crate::seed::{Seed, log_uniform};
use crate::{
    Case, Corpus, Error, Generation, Listed, Observation, Outcome, Plan, Proposal, Stage, Strategy,
};

/// Most overflows show on inputs that are only this much larger than the smallest one.
const SMALL_EXTREMES: u64 = 20;
/// How many of the extremes are tried at an extent that is only sampled.
const SAMPLED_EXTREMES: usize = 4;
/// How often an extreme is made anew if the validator rejects it.
const RETRIES: u32 = 2;
/// Random inputs are at most this much larger than the smallest one. Each amount takes the lots below
/// its second number, out of a thousand. The last lot may have any size.
const RANDOM_SIZES: [(u64, u32); 4] = [(12, 400), (40, 800), (250, 970), (2_000, 999)];

/// The inputs that searches try for one spec.
pub struct Specified {
    spec: Arc<Spec>,
    seed: Seed,
    whole: Extent,
    is_repeatable: bool,
    /// It is measured when it is first needed, so a failure on a tiny input does not wait for it.
    reach: OnceLock<Reach>,
}

impl Specified {
    /// The inputs of a search that `is_repeatable` depend on the seed alone. In any other, they also
    /// follow the speed of the reference.
    pub fn new(spec: Arc<Spec>, seed: Seed, max_size: Option<u64>, is_repeatable: bool) -> Self {
        let size = spec.largest_size().min(max_size.unwrap_or(u64::MAX));
        let whole = Extent { size, magnitude: spec.largest_magnitude() };
        Self { spec, seed, whole, is_repeatable, reach: OnceLock::new() }
    }

    /// With no `stopwatch` for a reference, every input must be answered.
    pub fn plan<'a, E>(&'a self, stopwatch: Option<Arc<Stopwatch<'a>>>) -> Plan<'a, E> {
        let tiny = self.spec.tiny().filter(|input| input.size() <= self.whole.size);
        let tiny = tiny.map(|input| Proposal::new(|| Ok(case_of(&self.spec, input))));
        let bounds = Bounds {
            inputs: self,
            stopwatch: stopwatch.clone(),
            generations: 0,
            running: VecDeque::new(),
            rejected: Vec::new(),
        };
        vec![Listed::boxed(Stage::Tiny, tiny), Box::new(bounds), Box::new(Random(self, stopwatch))]
    }

    /// The largest number that the reference could answer for, if the spec allows larger ones.
    pub fn magnitude_answered(&self) -> Option<u128> {
        let largest = self.reach.get()?.answered().map(|extent| extent.magnitude).max();
        largest.filter(|&it| it < self.whole.magnitude)
    }

    fn reach(&self, stopwatch: Option<&Stopwatch>) -> Result<&Reach, Error> {
        let reach = match (self.reach.get(), stopwatch) {
            (Some(reach), _) => return Ok(reach),
            (None, Some(stopwatch)) => Reach::measure(&self.spec, self.whole, stopwatch)?,
            (None, None) => Reach::unlimited(self.whole),
        };
        Ok(self.reach.get_or_init(|| reach))
    }

    /// The extents that most inputs are taken from, and those that are only sampled.
    fn extents(&self, reach: &Reach) -> (Vec<Extent>, Vec<Extent>) {
        if !self.is_repeatable {
            return (reach.quick.clone(), reach.slow.clone());
        }
        let whole = self.whole;
        let sizes = ladder(250, whole.size, |size| size * 10).filter(|&size| size < whole.size);
        let plain = Extent { size: self.least_size() + 250, ..SMALL }.within(whole);
        let sampled = sizes.map(|size| Extent { size, ..whole });
        (vec![whole], sampled.chain((plain != whole).then_some(plain)).collect())
    }

    fn least_size(&self) -> u64 {
        self.spec.tiny().next().map_or(0, |input| input.size())
    }

    fn make(&self, request: &Request, reach: &Reach) -> Result<Case, Error> {
        let input = self.spec.generate(request).map_err(|it| Error::Usage(it.to_string()))?;
        // The spec may force more values, or larger ones, than were asked for. So it may in a probe.
        let asked = Extent {
            size: request.size.unwrap_or(u64::MAX),
            magnitude: request.magnitude.unwrap_or(u128::MAX),
        };
        let extent = Extent { size: input.size(), magnitude: input.magnitude() }.within(asked);
        let answer = reach.answer(extent);
        Ok(Case { answer, ..case_of(&self.spec, input) })
    }
}

/// The extremes of small inputs, of those that the reference can just answer, and of all.
struct Bounds<'a> {
    inputs: &'a Specified,
    stopwatch: Option<Arc<Stopwatch<'a>>>,
    generations: u32,
    /// The requests of this generation that have not been observed yet.
    running: VecDeque<Request>,
    rejected: Vec<Request>,
}

impl Bounds<'_> {
    fn extremes(&self, reach: &Reach) -> VecDeque<Request> {
        let Specified { spec, seed, whole, .. } = self.inputs;
        let (favoured, sampled) = self.inputs.extents(reach);
        let (first, size) = (favoured[0], self.inputs.least_size() + SMALL_EXTREMES);
        let small = (2 * size < first.size).then_some(Extent { size, ..first });
        let thorough = small.into_iter().chain(favoured).filter(|extent| extent != whole);
        let extents = thorough.map(|extent| (extent, usize::MAX));
        let extents = extents.chain(sampled.into_iter().map(|extent| (extent, SAMPLED_EXTREMES)));
        let extremes = |(extent, most): (Extent, _)| {
            spec.extremes(&extent.request(seed.0)).into_iter().take(most)
        };
        extents.chain([(*whole, usize::MAX)]).flat_map(extremes).collect()
    }
}

impl<'a, E> Strategy<'a, E> for Bounds<'a> {
    fn stage(&self) -> Stage {
        Stage::Bounds
    }

    fn propose(&mut self, _corpus: &Corpus) -> Result<Option<Generation<'a>>, Error> {
        let (inputs, reach) = (self.inputs, self.inputs.reach(self.stopwatch.as_deref())?);
        self.running = match self.generations {
            0 => self.extremes(reach),
            1..=RETRIES if !self.rejected.is_empty() => self.rejected.drain(..).collect(),
            _ => return Ok(None),
        };
        self.generations += 1;
        let propose = move |request| Proposal::new(move || inputs.make(&request, reach));
        Ok(Some(Box::new(self.running.clone().into_iter().map(propose))))
    }

    fn observe(&mut self, observation: &Observation<E>) {
        if let Some(mut request) = self.running.pop_front()
            && matches!(observation.outcome, Outcome::Invalid(_))
        {
            request.seed = Seed(request.seed).rng(0).random();
            self.rejected.push(request);
        }
    }
}

/// Endless random inputs, most of them small.
struct Random<'a>(&'a Specified, Option<Arc<Stopwatch<'a>>>);

impl<'a, E> Strategy<'a, E> for Random<'a> {
    fn stage(&self) -> Stage {
        Stage::Random
    }

    fn propose(&mut self, _corpus: &Corpus) -> Result<Option<Generation<'a>>, Error> {
        let (inputs, reach) = (self.0, self.0.reach(self.1.as_deref())?);
        let (least, whole, mut extents) =
            (inputs.least_size(), inputs.whole, inputs.extents(reach).0);
        if inputs.is_repeatable {
            // Nothing may be assumed of the reference, and some can answer only for small numbers.
            extents.extend([whole, Extent { size: whole.size, ..SMALL }.within(whole)]);
        }
        Ok(Some(Box::new((0..).map(move |index| {
            let rng = &mut inputs.seed.rng(index);
            let favoured = extents[rng.random_range(0..extents.len())];
            let lot = rng.random_range(0..1000_u32);
            let extent = match RANDOM_SIZES.iter().find(|&&(_, end)| lot < end) {
                Some(&(most, _)) => {
                    let most = least.saturating_add(most).min(favoured.size);
                    let size = rng.random_range(least.min(most).midpoint(most) / 2..=most);
                    Extent { size, ..favoured }
                }
                None => Extent { size: log_uniform(rng, whole.size.max(1)), ..whole },
            };
            let request = extent.request(rng.random());
            Proposal::new(move || inputs.make(&request, reach))
        }))))
    }
}
