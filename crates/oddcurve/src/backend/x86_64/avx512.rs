//! The machine on AVX-512 with IFMA: Ice Lake, Zen 4 and later.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use super::Adx;
use crate::backend::Across;
use crate::backend::lanes::mul52::{Base51, Mul52, Vector52, Widest, Width};
use crate::backend::machine::machine;

cpufeatures::new!(cpuid_ifma, "avx512f", "avx512dq", "avx512vl", "avx512bw", "avx512ifma");

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

/// The same instructions on half of a register, which some processors run twice as fast.
#[derive(Clone, Copy)]
pub struct Half(__m256i);

/// Proof that the processor has AVX-512 with IFMA, and all that [`Adx`] needs.
#[derive(Clone, Copy)]
pub struct Ifma(Adx);

impl Ifma {
    #[inline]
    pub(in crate::backend) fn detect() -> Option<Self> {
        cpuid_ifma::get().then(Adx::detect)?.map(Self)
    }
}

machine! {
    Ifma, "ifma", wide: true, |machine|
    Adx = machine.0,
    Across<Mul52<Half, Base51>> = Across(Mul52::TOKEN),
    Mul52<Avx512> = Mul52::TOKEN,
    Mul52<Avx512> = Mul52::TOKEN,
}

#[target_feature(enable = "avx512f,avx512dq,avx512vl,avx512bw,avx512ifma,bmi2,adx")]
fn with_features<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// Defines methods that each run one instruction.
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty = $instruction:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: the token shows that the processor has the instruction.
            // A vector and its words are both bytes of any value.
            unsafe { $instruction }
        }
    )*};
}

/// Implements [`Vector52`] and [`Width`] from the names that the intrinsics have at one width.
macro_rules! vector {
    (
        $type:ident, $lanes:literal x $register:ident in $class:ident,
        $splat:ident $widen:ident $add:ident $sub:ident $and:ident $or:ident $shl:ident $shr:ident
        $low:ident $high:ident $equals:ident $permute:ident
    ) => {
        impl $type {
            /// In assembly, because the compiler would turn the intrinsic into a load under a
            /// secret mask.
            #[inline]
            #[target_feature(enable = "avx512f,avx512vl")]
            fn blend(mask: u8, a: $register, b: $register) -> $register {
                let result;
                // SAFETY: one instruction, from registers to a register.
                unsafe {
                    asm!(
                        "vpblendmq {result} {{{mask}}}, {b}, {a}",
                        result = lateout($class) result,
                        mask = in(kreg) mask, a = in($class) a, b = in($class) b,
                        options(pure, nomem, nostack, preserves_flags),
                    );
                }
                result
            }
        }

        impl Vector52 for $type {
            type Serial = Adx;

            #[inline(always)]
            fn routine<R>(body: impl FnOnce() -> R) -> R {
                // SAFETY: the token shows that the processor has these features.
                unsafe { with_features(body) }
            }

            #[cfg(not(debug_assertions))]
            #[inline(always)]
            fn long_operation<R>(body: impl FnOnce() -> R) -> R {
                body()
            }

            instructions! {
                fn splat(value: u64) -> Self = Self($splat(value as i64));
                fn widen(bytes: u64) -> Self = Self($widen(_mm_cvtsi64_si128(bytes as i64)));
                fn add(self, other: Self) -> Self = Self($add(self.0, other.0));
                fn sub(self, other: Self) -> Self = Self($sub(self.0, other.0));
                fn and(self, other: Self) -> Self = Self($and(self.0, other.0));
                fn or(self, other: Self) -> Self = Self($or(self.0, other.0));
                fn shl_each(self, counts: Self) -> Self = Self($shl(self.0, counts.0));
                fn shr_each(self, counts: Self) -> Self = Self($shr(self.0, counts.0));
                fn mul_add_low(self, a: Self, b: Self) -> Self = Self($low(self.0, a.0, b.0));
                fn mul_add_high(self, a: Self, b: Self) -> Self = Self($high(self.0, a.0, b.0));
                fn equals(self, other: Self) -> u8 = $equals(self.0, other.0);
                fn select(mask: u8, a: Self, b: Self) -> Self = Self(Self::blend(mask, a.0, b.0));
            }
        }

        impl Width<$lanes> for $type {
            instructions! {
                fn load(lanes: &[u64; $lanes]) -> Self =
                    Self(transmute::<[u64; $lanes], $register>(*lanes));
                fn store(self) -> [u64; $lanes] = transmute::<$register, [u64; $lanes]>(self.0);
                fn permute(low: Self, high: Self, from: Self) -> Self =
                    Self($permute(low.0, from.0, high.0));
            }
        }
    };
}

vector! {
    Avx512, 8 x __m512i in zmm_reg,
    _mm512_set1_epi64 _mm512_cvtepu8_epi64 _mm512_add_epi64 _mm512_sub_epi64
    _mm512_and_si512 _mm512_or_si512 _mm512_sllv_epi64 _mm512_srlv_epi64
    _mm512_madd52lo_epu64 _mm512_madd52hi_epu64 _mm512_cmpeq_epi64_mask _mm512_permutex2var_epi64
}

vector! {
    Half, 4 x __m256i in ymm_reg,
    _mm256_set1_epi64x _mm256_cvtepu8_epi64 _mm256_add_epi64 _mm256_sub_epi64
    _mm256_and_si256 _mm256_or_si256 _mm256_sllv_epi64 _mm256_srlv_epi64
    _mm256_madd52lo_epu64 _mm256_madd52hi_epu64 _mm256_cmpeq_epi64_mask _mm256_permutex2var_epi64
}

impl Widest for Avx512 {
    instructions! {
        fn xor(self, other: Self) -> Self = Self(_mm512_xor_si512(self.0, other.0));
        fn add32(self, other: Self) -> Self = Self(_mm512_add_epi32(self.0, other.0));
        fn rotate32(self, count: u32) -> Self =
            Self(_mm512_rorv_epi32(self.0, _mm512_set1_epi32(count as i32)));
    }
}
