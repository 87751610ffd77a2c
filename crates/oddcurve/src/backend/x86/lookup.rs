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
        let mut wanted = _mm256_cmpeq_epi32(position, index);
        // SAFETY: only a comment. It keeps the optimiser from masking the loads with a secret.
        unsafe {
            asm!("/* {0} */", inout(ymm_reg) wanted, options(pure, nomem, nostack, preserves_flags))
        };
        for (kept, value) in found.iter_mut().zip(entry) {
            // SAFETY: both types are 32 bytes in which every pattern is valid.
            let value = unsafe { transmute::<U256, __m256i>(*value) };
            *kept = _mm256_or_si256(*kept, _mm256_and_si256(value, wanted));
        }
        position = _mm256_add_epi32(position, _mm256_set1_epi32(1));
    }
    // SAFETY: as above.
    found.map(|value| unsafe { transmute::<__m256i, U256>(value) })
}
