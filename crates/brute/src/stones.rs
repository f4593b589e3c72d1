//! Stones: remove one stone or merge two piles; whoever cannot move loses.

use std::collections::HashMap;

/// A search that remembers the positions it has decided.
#[derive(Debug, Default)]
pub struct Search {
    decided: HashMap<Vec<u64>, bool>,
}

impl Search {
    /// Whether the player to move can force a win.
    ///
    /// ```
    /// let mut search = brute::stones::Search::default();
    /// assert!(search.mover_wins(&[1, 1, 2]));
    /// assert!(!search.mover_wins(&[3, 4]));
    /// ```
    pub fn mover_wins(&mut self, piles: &[u64]) -> bool {
        // An emptied pile is gone, and the piles are in no order.
        let mut piles = piles.to_vec();
        piles.retain(|&pile| pile > 0);
        piles.sort_unstable();

        if let Some(&wins) = self.decided.get(&piles) {
            return wins;
        }
        let wins = takes(&piles).chain(merges(&piles)).any(|next| !self.mover_wins(&next));
        self.decided.insert(piles, wins);
        wins
    }
}

fn takes(piles: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    (0..piles.len()).map(|from| {
        let mut next = piles.to_vec();
        next[from] -= 1;
        next
    })
}

fn merges(piles: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    let pairs = (0..piles.len()).flat_map(|from| (0..from).map(move |onto| (from, onto)));
    pairs.map(|(from, onto)| {
        let mut next = piles.to_vec();
        next[onto] += next[from];
        next[from] = 0;
        next
    })
}
