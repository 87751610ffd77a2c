//! The guard around each operation on secrets.
//!
//! On the way in, it sets the processor's modes for data-independent timing. On the way out, even by
//! a panic, it restores them, and clears the stack that was used and the registers that a call may
//! change. What remains of a secret is then in the caller's own variables.

#[cfg_attr(x86_64, path = "x86_64.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "aarch64.rs")]
mod processor;

use core::mem::MaybeUninit;

use super::{Machine, dispatch};

/// The bytes of stack that an operation uses, and those on a [wide](Machine::IS_WIDE) machine.
///
/// `WIDE` is 0 if the operation multiplies in no vector. If both are 0, there is no guard.
#[derive(Clone, Copy)]
pub struct Depth<const NARROW: usize, const WIDE: usize>;

/// Runs an operation on secrets, which must take them by reference.
#[inline(always)]
pub fn guarded<R, const NARROW: usize, const WIDE: usize>(
    _: Depth<NARROW, WIDE>,
    operation: impl FnOnce() -> R,
) -> R {
    /// Its frame starts where that of `clear_stack` will.
    #[inline(never)]
    fn below<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }

    if const { NARROW == 0 } {
        return operation();
    }
    // A guard that is dropped lets the result go straight to its place. A variable would be a copy.
    let _guard = Guard::<NARROW, WIDE>(processor::Modes::set(WIDE != 0));
    below(operation)
}

struct Guard<const NARROW: usize, const WIDE: usize>(processor::Modes);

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
    /// Aligned for the widest stores that need no realigned frame, which would have a gap.
    #[cfg_attr(words64, repr(align(16)))]
    #[cfg_attr(not(words64), repr(align(8)))]
    struct Frame<const BYTES: usize>(#[allow(dead_code)] [u8; BYTES]);

    let mut frame = MaybeUninit::<Frame<BYTES>>::uninit();
    // SAFETY: the frame is ours, and is never read.
    unsafe { frame.as_mut_ptr().write_bytes(0, 1) };
    core::hint::black_box(&mut frame);
}
