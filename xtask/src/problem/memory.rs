//! What a helper has said about recent inputs. Small inputs often repeat, and so does a failing one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Past this many bytes, everything is forgotten.
const MOST_BYTES: usize = 8 << 20;
/// About what one reply takes, besides its text.
const ENTRY_BYTES: usize = 128;

/// Replies by the fingerprint of their input, and the bytes that they take.
#[derive(Default)]
pub struct Memory(Mutex<(HashMap<String, Reply>, usize)>);

#[derive(Clone)]
pub struct Reply {
    /// `None` if the helper gave no answer.
    pub text: Option<Arc<[u8]>>,
    /// The time that it took, or that it had if it gave no answer.
    pub cpu: Duration,
    pub has_crashed: bool,
    pub is_warm: bool,
}

impl Memory {
    pub fn get(&self, key: &str) -> Option<Reply> {
        self.lock().0.get(key).cloned()
    }

    pub fn insert(&self, key: String, reply: Reply) {
        let (replies, bytes) = &mut *self.lock();
        if *bytes > MOST_BYTES {
            (*replies, *bytes) = Default::default();
        }
        *bytes += ENTRY_BYTES + reply.text.as_ref().map_or(0, |text| text.len());
        replies.insert(key, reply);
    }

    pub fn forget(&self, key: &str) {
        self.lock().0.remove(key);
    }

    fn lock(&self) -> MutexGuard<'_, (HashMap<String, Reply>, usize)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
