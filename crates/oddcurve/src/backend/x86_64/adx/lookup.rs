//! Constant-time table scans with AVX2.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use crate::backend::U256;

/// `table[index]`, or zeros if there is no such entry.
#[target_feature(enable = "avx2")]
pub fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
    let index = _mm256_set1_epi32(index.into());
    let mut position = _mm256_setzero_si256();
    let mut found = [_mm256_setzero_si256(); K];
    for entry in table {
        let wanted = _mm256_cmpeq_epi32(position, index);
        for (kept, value) in found.iter_mut().zip(entry) {
            // SAFETY: one instruction on registers, and both types are 32 bytes of any value. The
            // compiler could turn the intrinsic into a load under a secret mask. Of the blends by
            // a vector, this is the one that Intel lists as taking data-independent time.
            unsafe {
                asm!(
                    "vpblendvb {kept}, {kept}, {value}, {wanted}",
                    kept = inout(ymm_reg) *kept,
                    value = in(ymm_reg) transmute::<U256, __m256i>(*value),
                    wanted = in(ymm_reg) wanted,
                    options(pure, nomem, nostack, preserves_flags),
                );
            }
        }
        position = _mm256_add_epi32(position, _mm256_set1_epi32(1));
    }
    // SAFETY: both types are 32 bytes of any value.
    found.map(|value| unsafe { transmute::<__m256i, U256>(value) })
}
