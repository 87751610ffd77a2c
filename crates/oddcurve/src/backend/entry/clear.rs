//! The guard wherever the compiler's own code clears the stack.

use core::hint::black_box;
use core::mem::MaybeUninit;

use super::{Depth, processor};
use crate::backend::{Machine, dispatch, in_own_frame};

/// The bytes of stack that the guard's own functions may take, above the frame that they clear.
const GAP: usize = 128;
/// What else lies between the guard and the operation. On s390x every frame has 160 bytes more.
const BESIDE_GAP: usize = if cfg!(target_arch = "s390x") { 384 } else { 64 };

/// Keeps an operation out of those bytes, since the padding among them is never written.
#[inline(always)]
pub fn after_a_gap<R>(operation: impl FnOnce() -> R) -> R {
    let mut gap = MaybeUninit::<[u8; GAP]>::uninit();
    black_box(&mut gap);
    in_own_frame(operation)
}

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
    #[allow(dead_code)]
    struct Frame<const BYTES: usize>([u8; BYTES], [u8; GAP + BESIDE_GAP]);

    let mut frame = MaybeUninit::<Frame<BYTES>>::uninit();
    #[cfg(x86_64)]
    if processor::cleared_by_vectors(&mut frame) {
        return;
    }
    // SAFETY: the frame is ours, and is never read.
    unsafe { frame.as_mut_ptr().write_bytes(0, 1) };
    black_box(&mut frame);
}
