//! An allocator that can keep a copy of all that is freed.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::SeqCst};

static WATCHING: AtomicBool = AtomicBool::new(false);
static FREED: [AtomicU8; 1 << 20] = [const { AtomicU8::new(0) }; 1 << 20];
static LENGTH: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static WATCHER: Watcher = Watcher;

struct Watcher;

// SAFETY: the system's allocator does the work. The default `realloc` goes through these two.
unsafe impl GlobalAlloc for Watcher {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise. Zeros keep older contents out of the copy.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if WATCHING.load(SeqCst) {
            let start = LENGTH.fetch_add(layout.size(), SeqCst);
            for (i, place) in FREED.iter().skip(start).take(layout.size()).enumerate() {
                // SAFETY: within the block, which is not yet freed.
                place.store(unsafe { block.add(i).read_volatile() }, SeqCst);
            }
        }
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

/// The result of `work`, and the contents of the blocks that any thread freed meanwhile.
pub fn freed_during<R>(work: impl FnOnce() -> R) -> (R, Vec<u8>) {
    LENGTH.store(0, SeqCst);
    WATCHING.store(true, SeqCst);
    let result = work();
    WATCHING.store(false, SeqCst);
    (result, FREED[..LENGTH.load(SeqCst)].iter().map(|byte| byte.load(SeqCst)).collect())
}
