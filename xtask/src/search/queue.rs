//! Finds the earliest hit in a stream on all threads, and can go on after it.
//!
//! Rayon's `find_map_first` needs to know the length, and starts its threads far apart. Here they
//! all work at the front, so a stream may be endless and an early hit ends the work at once.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Fuse};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A thread takes about this much work at a time: enough to make the lock's cost vanish.
const HELPING: Duration = Duration::from_micros(500);
const MOST_IN_A_HELPING: usize = 256;

pub(super) struct Queue<I: Iterator> {
    /// Taken, but not known to be a miss when an earlier hit ended the search.
    put_back: BTreeMap<usize, I::Item>,
    rest: Enumerate<Fuse<I>>,
}

impl<I: Iterator<Item: Send> + Send> Queue<I> {
    pub(super) fn new(items: I) -> Self {
        Self { put_back: BTreeMap::new(), rest: items.fuse().enumerate() }
    }

    /// The earliest item that `test` gives a result for. Every item before it has been tested.
    /// A result that `is_weak` yields to any other that a thread had found by then.
    pub(super) fn find_map<R: Send>(
        &mut self,
        test: impl Fn(&I::Item) -> Option<R> + Sync,
        is_weak: impl Fn(&R) -> bool,
    ) -> Option<(I::Item, R)> {
        let earliest_hit = AtomicUsize::new(usize::MAX);
        let shared = Mutex::new(&mut *self);
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);

        let hits = rayon::broadcast(|_| {
            let (mut hit, mut helping, mut size) = (None, Vec::new(), 1);
            while earliest_hit.load(Relaxed) == usize::MAX {
                lock().take(size, &mut helping);
                if helping.is_empty() {
                    break;
                }
                let started = Instant::now();
                for (index, item) in helping.drain(..) {
                    if index < earliest_hit.load(Relaxed) {
                        let Some(result) = test(&item) else { continue };
                        earliest_hit.fetch_min(index, Relaxed);
                        hit = Some((index, result));
                    }
                    lock().put_back.insert(index, item);
                }
                let quick = started.elapsed() < HELPING;
                size = if quick { MOST_IN_A_HELPING.min(2 * size) } else { size.div_ceil(4) };
            }
            hit
        });
        let hits = hits.into_iter().flatten();
        let (index, result) = hits.min_by_key(|(index, result)| (is_weak(result), *index))?;
        Some((self.put_back.remove(&index)?, result))
    }

    fn take(&mut self, count: usize, into: &mut Vec<(usize, I::Item)>) {
        let put_back = std::iter::from_fn(|| self.put_back.pop_first());
        into.extend(put_back.chain(&mut self.rest).take(count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_hit_comes_out_in_order_on_any_number_of_threads() {
        let is_hit = |item: &u32| (item * item % 1009 < 3 || item % 5000 < 4).then_some(());
        let expected: Vec<u32> = (0..50_000).filter(|item| is_hit(item).is_some()).collect();
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let mut queue = Queue::new(0..50_000);
            let hits = std::iter::from_fn(|| pool.install(|| queue.find_map(is_hit, |()| false)));
            assert_eq!(hits.map(|(item, ())| item).collect::<Vec<_>>(), expected);
        }
    }
}
