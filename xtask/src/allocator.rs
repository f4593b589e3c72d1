//! Makes a lack of memory an error like any other, where Rust would abort with a backtrace.

#![expect(unsafe_code, reason = "it passes each call on to the system's allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use crate::exit::Exit;

const MESSAGE: &[u8] = b"error: cairn ran out of memory. Raise the limit (ulimit -v), or ask for \
    smaller inputs with --size, --max-size or --where\n";

#[global_allocator]
static ALLOCATOR: OrExit = OrExit;

struct OrExit;

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        let _ = std::io::stderr().write_all(MESSAGE);
        std::process::exit(Exit::BrokenSetup as i32);
    }
    block
}

// SAFETY: each method hands its arguments to `System`, and gives back the block that it got.
unsafe impl GlobalAlloc for OrExit {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`, and the block came from `System`.
        or_exit(unsafe { System.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}
