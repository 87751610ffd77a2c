//! The guard wherever the compiler's own code clears the stack.

use core::mem::MaybeUninit;

use super::{Depth, processor};
use crate::backend::{Machine, dispatch};

pub struct Guard<const NARROW: usize, const WIDE: usize>(processor::Modes);

impl<const NARROW: usize, const WIDE: usize> Guard<NARROW, WIDE> {
    #[inline(always)]
    pub fn new(_: Depth<NARROW, WIDE>) -> Self {
        Self(processor::Modes::set(WIDE != 0))
    }
}

impl<const NARROW: usize, const WIDE: usize> Drop for Guard<NARROW, WIDE> {
    #[inline(always)]
    fn drop(&mut self) {
        fn is_wide<M: Machine>(_: M) -> bool {
            M::IS_WIDE
        }

        // Registers first, so that a signal or an interrupt cannot put them on the cleared stack.
        processor::clear_registers();
        if const { cfg!(lanes) && WIDE != 0 } && dispatch!(|machine| is_wide(machine)) {
            clear_stack::<WIDE>();
        } else {
            clear_stack::<NARROW>();
        }
        self.0.restore();
    }
}

#[inline(never)]
fn clear_stack<const BYTES: usize>() {
    /// Aligned for the widest stores that need no realigned frame, which would have a gap. In
    /// WebAssembly `black_box` puts a pointer above it, and more alignment would leave a gap there.
    #[cfg_attr(all(words64, not(target_arch = "s390x")), repr(align(16)))]
    #[cfg_attr(not(target_arch = "wasm32"), repr(align(8)))]
    struct Frame<const BYTES: usize>(#[allow(dead_code)] [u8; BYTES]);

    let mut frame = MaybeUninit::<Frame<BYTES>>::uninit();
    #[cfg(x86_64)]
    if processor::cleared_by_vectors(&mut frame) {
        return;
    }
    // SAFETY: the frame is ours, and is never read.
    unsafe { frame.as_mut_ptr().write_bytes(0, 1) };
    core::hint::black_box(&mut frame);
}
