//! The cases that are worth another look.

use std::collections::BTreeSet;

use crate::Case;

/// A larger case would fill the memory, so only its features are kept.
const LARGEST_KEPT: u64 = 10_000;

/// Something that a run can show for the first time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// The input reaches the problem's bound with this index.
    Bound(usize),
}

/// Saved failures and samples, and then the cases that showed something new.
#[derive(Default)]
pub struct Corpus {
    cases: Vec<Case>,
    features: BTreeSet<Feature>,
}

impl Corpus {
    /// A corpus that starts with these saved failures and samples.
    pub fn new(cases: Vec<Case>) -> Self {
        Self { cases, features: BTreeSet::new() }
    }

    /// Its cases, the oldest first.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Whether some run has shown `feature`.
    pub fn has_seen(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }

    /// Whether it would keep `case`, which showed these `features`.
    pub(crate) fn wants(&self, case: &Case, features: &[Feature]) -> bool {
        case.size <= LARGEST_KEPT && !features.iter().all(|&feature| self.has_seen(feature))
    }

    pub(crate) fn observe(&mut self, case: Option<&Case>, features: &[Feature]) {
        let is_known = |case: &Case| self.cases.iter().any(|known| known.text == case.text);
        let new = case.filter(|case| self.wants(case, features) && !is_known(case));
        self.cases.extend(new.cloned());
        self.features.extend(features);
    }
}
