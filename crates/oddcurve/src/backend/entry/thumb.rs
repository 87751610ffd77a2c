//! The guard on Cortex-M, whose instructions have no modes of timing. The library uses no FPU.

use core::arch::{asm, naked_asm};

use super::Depth;

/// What `clear` pushes, and what it stores in one turn of its loop.
const SAVED: usize = 16;
const TURN: usize = 56;

/// The bytes to clear below sp.
pub struct Guard(usize);

impl Guard {
    #[inline(always)]
    pub fn new<const NARROW: usize, const WIDE: usize>(depth: Depth<NARROW, WIDE>) -> Self {
        Self(depth.fitted.next_multiple_of(8).max(SAVED + TURN))
    }
}

impl Drop for Guard {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: a call by the AAPCS, with whole words for at least one turn. It is in assembly so
        // that it cannot become a tail call, which would start from a higher sp.
        unsafe {
            asm!(
                "bl {}", sym clear, inout("r0") self.0 - SAVED => _,
                out("r1") _, out("r2") _, out("r3") _, out("r12") _, out("lr") _,
            );
        }
    }
}

/// Clears r0 to r3 and r12, and the stack below sp: the `SAVED` bytes and `bytes` more.
///
/// An interrupt pushes registers below sp. So sp moves down only once they hold no secret, and
/// nothing that is needed again ever lies below it.
#[unsafe(naked)]
unsafe extern "C" fn clear(bytes: usize) {
    naked_asm!(
        "push {{r4-r7}}",
        "movs r2, #0; movs r3, #0; movs r4, #0; movs r5, #0; movs r6, #0; movs r7, #0",
        "mov r1, sp; subs r0, r1, r0; subs r1, #{turn}; mov r12, r1; movs r1, #0",
        "mov sp, r0",
        "2: stm r0!, {{r1-r7}}; stm r0!, {{r1-r7}}; cmp r0, r12; blo 2b",
        // The last turn overlaps the one before, and so ends at the saved registers.
        "mov r0, r12; stm r0!, {{r1-r7}}; stm r0!, {{r1-r7}}",
        "mov sp, r0; pop {{r4-r7}}",
        "movs r0, #0; mov r12, r0; push {{r0-r3}}; add sp, #{saved}",
        "bx lr",
        turn = const TURN,
        saved = const SAVED,
    )
}
