//! The guard on RV32 microcontrollers, which have no modes of timing. The library uses no FPU.

use core::arch::{asm, naked_asm};

use super::Depth;

/// What `clear` stores in one turn of its loop, and the alignment of sp.
const TURN: usize = 16;

/// The bytes to clear below sp.
pub struct Guard(usize);

impl Guard {
    #[inline(always)]
    pub fn new<const NARROW: usize, const WIDE: usize>(depth: Depth<NARROW, WIDE>) -> Self {
        Self(depth.fitted.next_multiple_of(TURN).max(TURN))
    }
}

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: a call by the C convention, for one or more whole turns. It is in assembly so that it
        // cannot become a tail call, which would start from a higher sp.
        unsafe { asm!("call {}", sym clear, in("a0") self.0, clobber_abi("C")) }
    }
}

/// Clears a0 to a7, t0 to t6, and `bytes` of the stack below sp.
///
/// An interrupt's handler saves registers below sp. So sp moves down only once they hold no secret.
#[unsafe(naked)]
unsafe extern "C" fn clear(bytes: usize) {
    naked_asm!(
        ".irp register, a2, a3, a4, a5, a6, a7, t0, t1, t2, t3, t4, t5, t6; li \\register, 0; .endr",
        "mv a1, sp; sub sp, sp, a0; mv a0, sp",
        "2: sw zero, 0(a0); sw zero, 4(a0); sw zero, 8(a0); sw zero, 12(a0)",
        "addi a0, a0, {turn}; bne a0, a1, 2b",
        "mv sp, a1; li a0, 0; li a1, 0; ret",
        turn = const TURN,
    )
}
