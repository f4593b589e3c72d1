//! Does two things at once, even if the system has no thread to give.

use std::sync::{Mutex, PoisonError};
use std::thread::Builder;

/// The results of both. With no thread to be had, `aside` runs after `main`.
pub fn both<A: Send, M>(aside: impl FnOnce() -> A + Send, main: impl FnOnce() -> M) -> (A, M) {
    let aside = Mutex::new(Some(aside));
    let run = || aside.lock().unwrap_or_else(PoisonError::into_inner).take().map(|work| work());
    let (started, main) = std::thread::scope(|scope| {
        let (thread, main) = (Builder::new().spawn_scoped(scope, run), main());
        let resume = |panic| std::panic::resume_unwind(panic);
        (thread.ok().and_then(|thread| thread.join().unwrap_or_else(resume)), main)
    });
    (started.or_else(run).expect("it has run in one of the two places"), main)
}
