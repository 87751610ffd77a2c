//! The vector layer on AVX-512 with IFMA: Ice Lake, Zen 4 and later.

use core::arch::asm;
use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::transmute;

use super::Adx;
use crate::backend::ifma::{Ifma, Vector};

cpufeatures::new!(cpuid_ifma, "avx512f", "avx512dq", "avx512vl", "avx512bw", "avx512ifma");

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

impl Avx512 {
    #[inline]
    pub(in crate::backend) fn detect() -> Option<Ifma<Self>> {
        (cpuid_ifma::get() && Adx::detect().is_some()).then_some(Ifma(PhantomData))
    }
}

#[target_feature(enable = "avx512f,avx512dq,avx512vl,avx512bw,avx512ifma,bmi2,adx")]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// In assembly, because the compiler would turn the intrinsic into a load under a secret mask.
#[inline]
#[target_feature(enable = "avx512f")]
fn blend(mask: u8, a: __m512i, b: __m512i) -> __m512i {
    let result;
    // SAFETY: one instruction, from registers to a register.
    unsafe {
        asm!(
            "vpblendmq {result} {{{mask}}}, {b}, {a}",
            result = lateout(zmm_reg) result, mask = in(kreg) mask, a = in(zmm_reg) a, b = in(zmm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    result
}

/// Defines methods that each run one instruction.
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty = $instruction:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: this type is only reached through a token from `detect`, so the processor
            // has the instruction. A vector and eight words are both 64 bytes of any value.
            unsafe { $instruction }
        }
    )*};
}

impl Vector for Avx512 {
    type Serial = Adx;

    #[inline(always)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        // SAFETY: this type is only reached through a token from `detect`, which saw the features.
        unsafe { with_features(body) }
    }

    #[cfg(not(debug_assertions))]
    #[inline(always)]
    fn long_operation<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    instructions! {
        fn splat(value: u64) -> Self = Self(_mm512_set1_epi64(value as i64));
        fn load(lanes: &[u64; 8]) -> Self = Self(transmute::<[u64; 8], __m512i>(*lanes));
        fn widen(bytes: u64) -> Self = Self(_mm512_cvtepu8_epi64(_mm_cvtsi64_si128(bytes as i64)));
        fn store(self) -> [u64; 8] = transmute::<__m512i, [u64; 8]>(self.0);

        fn add(self, other: Self) -> Self = Self(_mm512_add_epi64(self.0, other.0));
        fn sub(self, other: Self) -> Self = Self(_mm512_sub_epi64(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
        fn xor(self, other: Self) -> Self = Self(_mm512_xor_si512(self.0, other.0));
        fn shl_each(self, counts: Self) -> Self = Self(_mm512_sllv_epi64(self.0, counts.0));
        fn shr_each(self, counts: Self) -> Self = Self(_mm512_srlv_epi64(self.0, counts.0));

        fn mul_add_low(self, a: Self, b: Self) -> Self = Self(_mm512_madd52lo_epu64(self.0, a.0, b.0));
        fn mul_add_high(self, a: Self, b: Self) -> Self = Self(_mm512_madd52hi_epu64(self.0, a.0, b.0));

        fn equals(self, other: Self) -> u8 = _mm512_cmpeq_epi64_mask(self.0, other.0);
        fn select(mask: u8, a: Self, b: Self) -> Self = Self(blend(mask, a.0, b.0));
        fn permute(self, from: Self) -> Self = Self(_mm512_permutexvar_epi64(from.0, self.0));
        fn permute2(low: Self, high: Self, from: Self) -> Self =
            Self(_mm512_permutex2var_epi64(low.0, from.0, high.0));

        fn add32(self, other: Self) -> Self = Self(_mm512_add_epi32(self.0, other.0));
        fn rotate32(self, count: u32) -> Self =
            Self(_mm512_rorv_epi32(self.0, _mm512_set1_epi32(count as i32)));
    }
}
