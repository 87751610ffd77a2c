//! The guard around each operation on secrets.
//!
//! On the way in, it sets the processor's modes for data-independent timing. On the way out, even by
//! a panic, it restores them, and clears the stack that was used and the registers that a call may
//! change. What remains of a secret is then in the caller's own variables.

#[cfg(not(exact_guard))]
mod clear;
#[cfg(exact_guard)]
#[cfg_attr(thumb, path = "thumb.rs")]
#[cfg_attr(riscv32, path = "riscv32.rs")]
mod exact;
#[cfg(not(exact_guard))]
#[cfg_attr(x86_64, path = "x86_64.rs")]
#[cfg_attr(all(target_arch = "aarch64", target_feature = "neon"), path = "aarch64.rs")]
mod processor;

use core::hint::black_box;

#[cfg(not(exact_guard))]
use clear::Guard;
#[cfg(exact_guard)]
use exact::Guard;

/// The bytes of stack that an operation uses, and those on a [wide](super::Machine::IS_WIDE) machine.
///
/// `WIDE` is 0 if the operation multiplies in no vector. If both are 0, there is no guard.
#[derive(Clone, Copy)]
pub struct Depth<const NARROW: usize, const WIDE: usize> {
    /// At most `NARROW`. Only assembly can clear a depth that is not part of a type.
    #[cfg(exact_guard)]
    fitted: usize,
}

impl<const NARROW: usize, const WIDE: usize> Depth<NARROW, WIDE> {
    /// The depth of an operation that needs only `fitted` of the `NARROW` bytes.
    #[inline(always)]
    pub const fn new(#[allow(unused_variables)] fitted: usize) -> Self {
        Self {
            #[cfg(exact_guard)]
            fitted,
        }
    }
}

/// Runs an operation on secrets, which must take them by reference.
#[inline(always)]
pub fn guarded<R, const NARROW: usize, const WIDE: usize>(
    depth: Depth<NARROW, WIDE>,
    operation: impl FnOnce() -> R,
) -> R {
    /// Its frame starts where the clearing will.
    #[inline(never)]
    fn below<R>(operation: impl FnOnce() -> R) -> R {
        operation()
    }

    if const { NARROW == 0 } {
        return operation();
    }
    #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), all(x86_64, windows)))]
    let _top = processor::TopOfStack;
    // A guard that is dropped lets the result go straight to its place. A variable would be a copy.
    let _guard = Guard::new(depth);
    #[cfg(not(exact_guard))]
    let operation = || clear::after_a_gap(operation);
    below(operation)
}

/// Runs the caller's code from within a guard. It may go deeper than the guard clears, and save there
/// the registers that a call must keep. So their secrets go into this frame, and they get zeros.
#[inline(never)]
pub fn calling_out<R>(code: impl FnOnce() -> R) -> R {
    /// The compiler has those registers hold the variables that outlive a call.
    macro_rules! keeping_zeros {
        ($($zero:ident)*) => {{
            $(let $zero = black_box(0usize);)*
            let result = code();
            $(black_box($zero);)*
            result
        }};
    }

    #[cfg(any(all(target_arch = "aarch64", target_feature = "neon"), all(x86_64, windows)))]
    processor::clear_saved_registers();
    // RISC-V has twelve of them, and x86, Arm and s390x fewer.
    keeping_zeros!(a b c d e f g h i j k l)
}
