//! Constant-time table scans with NEON.

use core::arch::aarch64::*;
use core::arch::asm;
use core::mem::transmute;

use crate::backend::U256;

/// `table[index]`, or zeros if there is no such entry.
#[inline]
pub fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
    // SAFETY: the target has NEON. The assembly is one instruction on registers, and a pair of
    // vectors and an integer are both 32 bytes of any value.
    unsafe {
        let (index, mut position) = (vdupq_n_u32(index.into()), vdupq_n_u32(0));
        let mut found = [[vdupq_n_u32(0); 2]; K];
        for entry in table {
            let wanted = vceqq_u32(position, index);
            for (kept, value) in found.iter_mut().zip(entry) {
                for (kept, half) in kept.iter_mut().zip(transmute::<U256, [uint32x4_t; 2]>(*value))
                {
                    // The compiler could turn the intrinsic into a branch.
                    asm!(
                        "bit {:v}.16b, {:v}.16b, {:v}.16b",
                        inout(vreg) *kept, in(vreg) half, in(vreg) wanted,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
            }
            position = vaddq_u32(position, vdupq_n_u32(1));
        }
        found.map(|halves| transmute::<[uint32x4_t; 2], U256>(halves))
    }
}
