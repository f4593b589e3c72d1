//! The cases that are worth another look.

use std::collections::{BTreeMap, HashMap};

use rand::seq::{IndexedRandom, IteratorRandom};

use crate::seed::Rng;
use crate::{Case, Feature};

/// A larger case would fill the memory, so only its features are kept.
pub(crate) const LARGEST_KEPT: u64 = 10_000;
/// The rarest of this many random features decides which case is mutated next.
const RIVALS: usize = 4;

/// Samples and saved failures; the shortest case with each feature; and the costliest of each size.
#[derive(Default)]
pub struct Corpus {
    given: Vec<Case>,
    /// In the order in which their features were first seen.
    records: Vec<Record>,
    positions: HashMap<Feature, usize>,
    /// How many cases have been kept for a feature, including those replaced since.
    admitted: u64,
    /// For each doubling of the size, the greatest effort and the case that took it.
    costliest: BTreeMap<u32, (u64, Case)>,
}

struct Record {
    feature: Feature,
    runs: u64,
    /// Whether some run with this feature had its output judged. The holder is then one of those.
    is_judged: bool,
    /// The case, and how many were admitted before it.
    holder: Option<(u64, Case)>,
}

/// What the corpus needs to know of a run.
#[derive(Clone, Copy)]
pub(crate) struct Sighting<'a> {
    pub(crate) features: &'a [Feature],
    pub(crate) is_judged: bool,
    /// Steps, or another measure that is the same for the whole search.
    pub(crate) effort: Option<u64>,
}

impl Record {
    fn prefers(&self, case: &Case, is_judged: bool) -> bool {
        let is_shorter = self.holder.as_ref().is_none_or(|it| case.text.len() < it.1.text.len());
        is_judged && !self.is_judged || is_judged == self.is_judged && is_shorter
    }

    fn case(&self) -> Option<&Case> {
        self.holder.as_ref().map(|(_, case)| case)
    }
}

impl Corpus {
    /// A corpus that starts with these samples and saved failures.
    pub fn new(given: Vec<Case>) -> Self {
        Self { given, ..Self::default() }
    }

    /// The cases that it started with.
    pub fn given(&self) -> &[Case] {
        &self.given
    }

    /// Every feature that some run has shown, and whether one that was judged did.
    pub fn features(&self) -> impl Iterator<Item = (Feature, bool)> {
        self.records.iter().map(|record| (record.feature, record.is_judged))
    }

    /// The shortest case with `feature`. It is one that was judged, if there is any such.
    pub fn holder(&self, feature: Feature) -> Option<&Case> {
        self.records[*self.positions.get(&feature)?].case()
    }

    /// The cases that hold a feature now, by how many were admitted before each.
    pub fn holders(&self) -> BTreeMap<u64, &Case> {
        let holders = self.records.iter().filter_map(|record| record.holder.as_ref());
        holders.map(|(serial, case)| (*serial, case)).collect()
    }

    /// A case with a feature that few runs have shown. One that was judged comes first.
    pub(crate) fn rare(&self, rng: &mut Rng) -> Option<&Case> {
        let rivals = self.records.sample(rng, RIVALS).filter(|record| record.holder.is_some());
        rivals.min_by_key(|record| (!record.is_judged, record.runs))?.case()
    }

    /// A case whose kind of output has never been judged.
    pub(crate) fn suspect(&self, rng: &mut Rng) -> Option<&Case> {
        let is_suspect = |it: &&Record| !it.is_judged && matches!(it.feature, Feature::Odd(_));
        self.records.iter().filter(is_suspect).filter_map(Record::case).choose(rng)
    }

    /// For each doubling of the size, the case that took the greatest effort.
    pub(crate) fn costliest(&self) -> impl DoubleEndedIterator<Item = &Case> {
        self.costliest.values().map(|(_, case)| case)
    }

    /// Whether it would keep `case`. Once that is false, it stays false.
    pub(crate) fn wants(&self, case: &Case, seen: Sighting) -> bool {
        let is_preferred = |feature| {
            let record = self.positions.get(feature).map(|&at| &self.records[at]);
            record.is_none_or(|record| record.prefers(case, seen.is_judged))
        };
        case.size <= LARGEST_KEPT
            && (seen.features.iter().any(is_preferred) || self.is_costliest(case, seen))
    }

    /// The `case` may be left out if it is not [wanted](Self::wants).
    pub(crate) fn observe(&mut self, case: Option<&Case>, seen: Sighting) {
        let case = case.filter(|case| self.wants(case, seen));
        for &feature in seen.features {
            let position = *self.positions.entry(feature).or_insert_with(|| {
                self.records.push(Record { feature, runs: 0, is_judged: false, holder: None });
                self.records.len() - 1
            });
            let record = &mut self.records[position];
            let better = case.filter(|case| record.prefers(case, seen.is_judged));
            if better.is_some() || seen.is_judged && !record.is_judged {
                record.holder = better.map(|case| (self.admitted, case.clone()));
            }
            (record.runs, record.is_judged) = (record.runs + 1, record.is_judged || seen.is_judged);
        }
        self.admitted += u64::from(case.is_some());
        if let Some((case, effort)) = case.filter(|it| self.is_costliest(it, seen)).zip(seen.effort)
        {
            self.costliest.insert(size_class(case), (effort, case.clone()));
        }
    }

    fn is_costliest(&self, case: &Case, seen: Sighting) -> bool {
        // An equal effort counts, so that the case can drift until a way up is near.
        let record = self.costliest.get(&size_class(case)).map_or(0, |(effort, _)| *effort);
        seen.effort >= Some(record)
    }
}

fn size_class(case: &Case) -> u32 {
    case.size.max(1).ilog2()
}
