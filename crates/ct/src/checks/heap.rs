//! An allocator that can keep a copy of all that is freed.

#![allow(unsafe_code)]

#[cfg(not(all(traces_x86_64, target_env = "gnu")))]
use std::alloc::System;
use std::alloc::{GlobalAlloc, Layout};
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
        // SAFETY: the caller's promise.
        unsafe {
            note(block, layout.size());
            System.dealloc(block, layout);
        }
    }
}

/// glibc's heap, by names that a driver does not replace. The tracer allocates while a traced call
/// is halfway through `malloc`, so the two cannot share one.
#[cfg(all(traces_x86_64, target_env = "gnu"))]
struct System;

#[cfg(all(traces_x86_64, target_env = "gnu"))]
// SAFETY: glibc does the work.
unsafe impl GlobalAlloc for System {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe extern "C" {
            safe fn __libc_memalign(alignment: usize, size: usize) -> *mut u8;
        }
        __libc_memalign(layout.align(), layout.size())
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        unsafe extern "C" {
            fn __libc_free(block: *mut u8);
        }
        // SAFETY: the caller's promise.
        unsafe { __libc_free(block) }
    }
}

/// Keeps a copy of a block that is about to be freed, and so must still be readable.
pub unsafe fn note(block: *mut u8, size: usize) {
    if WATCHING.load(SeqCst) {
        let start = LENGTH.fetch_add(size, SeqCst);
        for (i, place) in FREED.iter().skip(start).take(size).enumerate() {
            // SAFETY: within the block.
            place.store(unsafe { block.add(i).read_volatile() }, SeqCst);
        }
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
