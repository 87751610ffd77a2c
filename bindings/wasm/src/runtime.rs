//! What the standard library would supply: the end of a panic, and a heap.

use core::alloc::{GlobalAlloc, Layout};

use dlmalloc::GlobalDlmalloc;

/// JavaScript gets a `RuntimeError`. A module has nowhere to print a message.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}

/// A heap that wipes what it frees. wasm-bindgen passes every argument and result through it.
struct Wiping;

#[global_allocator]
static HEAP: Wiping = Wiping;

// SAFETY: `GlobalDlmalloc` does the allocating. The default `realloc` goes through these two methods.
unsafe impl GlobalAlloc for Wiping {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise is passed on.
        unsafe { GlobalDlmalloc.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up a block of this layout, which came from `GlobalDlmalloc`.
        unsafe {
            block.write_bytes(0, layout.size());
            // Without this, the compiler may drop a write to memory that is about to be freed.
            GlobalDlmalloc.dealloc(core::hint::black_box(block), layout);
        }
    }
}
