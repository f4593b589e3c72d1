//! Works through a stream on all threads, and gives the results in the stream's order.
//!
//! Rayon's own iterators need to know the length, and start their threads far apart. Here they all
//! work at the front, so a stream may be endless and an early failure ends the work at once.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::Fuse;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A thread takes about this much work at a time, which makes the cost of the lock vanish.
const CHUNK_TIME: Duration = Duration::from_micros(500);
const LONGEST_CHUNK: usize = 256;

/// The work happens in rounds, inside `next`. So nothing is running while the caller looks at a
/// result. A round ends early at an urgent result, since the caller may want no more after it.
pub struct Ordered<I: Iterator, R, Work> {
    work: Work,
    is_urgent: fn(&R) -> bool,
    round_length: usize,
    chunks: Chunks<I, R>,
    ready: std::vec::IntoIter<R>,
    /// The index of the next result.
    position: usize,
}

/// Runs of consecutive items and results, each under the index of its first.
struct Chunks<I: Iterator, R> {
    stream: Fuse<I>,
    taken: usize,
    put_back: BTreeMap<usize, Vec<I::Item>>,
    finished: BTreeMap<usize, Vec<R>>,
    urgent: BTreeSet<usize>,
}

impl<I, R, Work> Ordered<I, R, Work>
where
    I: Iterator<Item: Send> + Send,
    R: Send,
    Work: Fn(I::Item) -> R + Sync,
{
    /// At most `round_length` items are worked on ahead of the caller.
    pub fn new(items: I, round_length: usize, work: Work, is_urgent: fn(&R) -> bool) -> Self {
        let chunks = Chunks {
            stream: items.fuse(),
            taken: 0,
            put_back: BTreeMap::new(),
            finished: BTreeMap::new(),
            urgent: BTreeSet::new(),
        };
        let ready = Vec::new().into_iter();
        Self { work, is_urgent, round_length: round_length.max(1), chunks, ready, position: 0 }
    }

    /// The later results that happen to be known already.
    pub fn into_finished(self) -> impl Iterator<Item = R> {
        self.ready.chain(self.chunks.finished.into_values().flatten())
    }

    fn run_round(&mut self) {
        let first_urgent = self.chunks.urgent.range(self.position..).next().copied();
        let round_end = self.position.saturating_add(self.round_length);
        let end = AtomicUsize::new(round_end.min(first_urgent.unwrap_or(usize::MAX)));
        let (work, is_urgent) = (&self.work, self.is_urgent);
        let shared = Mutex::new(&mut self.chunks);
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);

        rayon::broadcast(|_| {
            let mut length = 1;
            loop {
                let Some((start, items)) = lock().take(length, end.load(Relaxed)) else { break };
                let (mut results, started) = (Vec::with_capacity(items.len()), Instant::now());
                let (mut items, mut urgent, mut is_slow) = (items.into_iter(), None, false);
                while start + results.len() < end.load(Relaxed) && urgent.is_none() && !is_slow {
                    let Some(result) = items.next().map(work) else { break };
                    urgent = is_urgent(&result).then_some(start + results.len());
                    results.push(result);
                    is_slow = started.elapsed() > CHUNK_TIME;
                }
                if let Some(index) = urgent {
                    end.fetch_min(index, Relaxed);
                }
                length = if is_slow { results.len() } else { LONGEST_CHUNK.min(2 * length) };
                lock().give_back(start, results, items.collect(), urgent);
            }
        });
    }
}

impl<I: Iterator, R> Chunks<I, R> {
    /// The earliest items that nobody is working on, at most `length` of them and before `end`.
    fn take(&mut self, length: usize, end: usize) -> Option<(usize, Vec<I::Item>)> {
        if let Some(entry) = self.put_back.first_entry().filter(|entry| *entry.key() < end) {
            let (start, mut items) = entry.remove_entry();
            if items.len() > length {
                self.put_back.insert(start + length, items.split_off(length));
            }
            return Some((start, items));
        }
        let start = self.taken;
        let items =
            Vec::from_iter(self.stream.by_ref().take(length.min(end.saturating_sub(start))));
        self.taken += items.len();
        (!items.is_empty()).then_some((start, items))
    }

    fn give_back(&mut self, start: usize, done: Vec<R>, rest: Vec<I::Item>, urgent: Option<usize>) {
        self.urgent.extend(urgent);
        if !rest.is_empty() {
            self.put_back.insert(start + done.len(), rest);
        }
        if !done.is_empty() {
            self.finished.insert(start, done);
        }
    }
}

impl<I, R, Work> Iterator for Ordered<I, R, Work>
where
    I: Iterator<Item: Send> + Send,
    R: Send,
    Work: Fn(I::Item) -> R + Sync,
{
    type Item = R;

    fn next(&mut self) -> Option<R> {
        if self.ready.len() == 0 {
            if !self.chunks.finished.contains_key(&self.position) {
                self.run_round();
            }
            self.ready = self.chunks.finished.remove(&self.position)?.into_iter();
        }
        self.position += 1;
        self.ready.next()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
    }

    fn is_rare(item: &u32) -> bool {
        item * item % 1009 < 3 || item % 5000 < 4
    }

    #[test]
    fn every_item_is_worked_on_once_and_comes_out_in_order() {
        for (threads, round_length) in [(1, 1000), (2, 77), (7, usize::MAX)] {
            let calls = AtomicUsize::new(0);
            let work = |item| (item, calls.fetch_add(1, Relaxed)).0;
            let results: Vec<u32> = on_threads(threads, || {
                Ordered::new(0..20_000, round_length, work, is_rare).collect()
            });
            assert_eq!((results, calls.into_inner()), (Vec::from_iter(0..20_000), 20_000));
        }
    }

    #[test]
    fn an_urgent_result_ends_the_work_on_an_endless_stream() {
        let found =
            on_threads(3, || Ordered::new(4.., usize::MAX, |item| item, is_rare).find(is_rare));
        assert_eq!(found, (4..).find(is_rare));
    }
}
