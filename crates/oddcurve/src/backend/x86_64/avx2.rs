//! The machine with four lanes on AVX2's 32-bit multiplier, for processors that lack IFMA.
//!
//! Only long runs of products gain from the lanes. Sums and table scans cost more than on one lane.

use core::arch::asm;
use core::arch::x86_64::*;
use core::marker::PhantomData;
use core::mem::transmute;
use core::sync::atomic::{AtomicU8, Ordering};

use super::Adx;
use crate::backend::lanes::mul32::{Mul32, Register, Shuffle, Vector32};
use crate::backend::machine::machine;

/// Proof that the processor has AVX2, and all that [`Adx`] needs.
#[derive(Clone, Copy)]
pub struct Avx2(Adx);

impl Avx2 {
    /// The token, if four lanes can run.
    #[inline]
    pub(in crate::backend) fn supported() -> Option<Self> {
        Adx::detect().map(Self)
    }

    /// The token, if four lanes are worth using or the build has named them.
    #[inline]
    pub(in crate::backend) fn detect() -> Option<Self> {
        const UNKNOWN: u8 = 2;
        static SPLITS: AtomicU8 = AtomicU8::new(UNKNOWN);
        let token = Self::supported()?;
        if SPLITS.load(Ordering::Relaxed) == UNKNOWN {
            SPLITS.store((!cfg!(avx2_named) && splits_vectors()).into(), Ordering::Relaxed);
        }
        (SPLITS.load(Ordering::Relaxed) == 0).then_some(token)
    }
}

machine! {
    Avx2, "avx2", |machine|
    Adx = machine.0,
    Adx = machine.0,
    Adx = machine.0,
    Mul32<Ymm, 4> = Mul32(PhantomData),
}

/// Whether the processor says that its vector units have 128 bits, as AMD's Zen 1 does. Four
/// lanes are slower than one there.
#[cold]
#[allow(unused_unsafe, reason = "newer versions of Rust call `__cpuid` safe")]
fn splits_vectors() -> bool {
    const HIGHEST_LEAF: u32 = 0x8000_0000;
    const PERFORMANCE_HINTS: u32 = 0x8000_001a;
    // SAFETY: every x86-64 processor has the instruction, though an SGX enclave may not run it.
    let eax = |leaf| unsafe { __cpuid(leaf) }.eax;
    !cfg!(target_env = "sgx")
        && eax(HIGHEST_LEAF) >= PERFORMANCE_HINTS
        && eax(PERFORMANCE_HINTS) & 1 == 1
}

#[target_feature(enable = "avx2")]
fn with_avx2<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[target_feature(enable = "avx2")]
fn with_avx2_on<T>(a: &T, b: &T, body: impl FnOnce(&T, &T) -> T) -> T {
    body(a, b)
}

/// Four 64-bit lanes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Ymm(__m256i);

/// Defines methods that run AVX2 instructions.
macro_rules! instructions {
    ($($(#[$doc:meta])* fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: the token shows that the processor has AVX2. A vector and its words are both
            // bytes of any value.
            unsafe { $body }
        }
    )*};
}

impl Vector32 for Ymm {
    instructions! {
        fn splat(value: u64) -> Self = Self(_mm256_set1_epi64x(value as i64));
        fn add(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        fn sub(self, other: Self) -> Self = Self(_mm256_sub_epi64(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn shl(self, count: u32) -> Self = Self(_mm256_sllv_epi64(self.0, Self::splat(count.into()).0));
        fn shr(self, count: u32) -> Self = Self(_mm256_srlv_epi64(self.0, Self::splat(count.into()).0));
        fn mul32(self, other: Self) -> Self = Self(mul32(self.0, other.0));
        fn mul32_from(self, other: &Self) -> Self = Self(mul32_from(self.0, &other.0));
    }
}

impl Register<4> for Ymm {
    type Serial = Adx;

    // The compiler ignores this attribute on `with_avx2`, and inlines it into other AVX2 code.
    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        // SAFETY: the token shows that the processor has AVX2.
        unsafe { with_avx2(body) }
    }

    #[inline(never)]
    fn operation<T>(a: &T, b: &T, body: impl FnOnce(&T, &T) -> T) -> T {
        // SAFETY: likewise.
        unsafe { with_avx2_on(a, b, body) }
    }

    instructions! {
        fn widen(bytes: [u8; 4]) -> Self =
            Self(_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(i32::from_le_bytes(bytes))));
        fn equals(self, other: Self) -> Self = Self(opaque(_mm256_cmpeq_epi64(self.0, other.0)));
        fn select(mask: Self, a: Self, b: Self) -> Self =
            a.and(mask).or(Self(_mm256_andnot_si256(mask.0, b.0)));
        fn to_lanes(records: [[u64; 4]; 4]) -> [Self; 4] =
            Self::transpose(transmute::<[[u64; 4]; 4], [Self; 4]>(records));
        fn from_lanes(words: [Self; 4]) -> [[u64; 4]; 4] =
            transmute::<[Self; 4], [[u64; 4]; 4]>(Self::transpose(words));
    }
}

impl Shuffle for Ymm {
    instructions! {
        // With a constant pattern, the compiler finds the cheapest instructions for this.
        fn permute(a: Self, b: Self, from: [u8; 4]) -> Self = {
            let from = Self::widen(from);
            let halves = from.shl(1).or(from.shl(33)).or(Self::splat(1 << 32)).0;
            let (a, b) = (_mm256_permutevar8x32_epi32(a.0, halves), _mm256_permutevar8x32_epi32(b.0, halves));
            Self(_mm256_blendv_epi8(a, b, _mm256_cmpgt_epi64(from.0, Self::splat(3).0)))
        };
        fn shl_each(self, counts: [u8; 4]) -> Self = Self(_mm256_sllv_epi64(self.0, Self::widen(counts).0));
    }
}

impl Ymm {
    instructions! {
        /// Exchanges lane j of vector i with lane i of vector j.
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] = {
            let even = [_mm256_unpacklo_epi64(a.0, b.0), _mm256_unpacklo_epi64(c.0, d.0)];
            let odd = [_mm256_unpackhi_epi64(a.0, b.0), _mm256_unpackhi_epi64(c.0, d.0)];
            [
                Self(_mm256_permute2x128_si256::<0x20>(even[0], even[1])),
                Self(_mm256_permute2x128_si256::<0x20>(odd[0], odd[1])),
                Self(_mm256_permute2x128_si256::<0x31>(even[0], even[1])),
                Self(_mm256_permute2x128_si256::<0x31>(odd[0], odd[1])),
            ]
        };
    }
}

/// Returns `mask`, of which the optimiser then knows nothing. It could otherwise turn a selection
/// into a load under a secret mask.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut mask: __m256i) -> __m256i {
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags))
    };
    mask
}

/// The intrinsic is a 64-bit product of masked operands to the optimiser. Where that drops a mask
/// which it knows to be idle, one instruction can become three products.
#[inline]
#[target_feature(enable = "avx2")]
fn mul32(a: __m256i, b: __m256i) -> __m256i {
    let product;
    // SAFETY: the assembly uses only the registers that it declares.
    unsafe {
        asm!(
            "vpmuludq {0}, {1}, {2}",
            lateout(ymm_reg) product, in(ymm_reg) a, in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    product
}

#[inline]
#[target_feature(enable = "avx2")]
fn mul32_from(a: __m256i, b: &__m256i) -> __m256i {
    let product;
    // SAFETY: the assembly reads `b`, and uses only the registers that it declares.
    unsafe {
        asm!(
            "vpmuludq {0}, {1}, [{2}]",
            lateout(ymm_reg) product, in(ymm_reg) a, in(reg) b,
            options(pure, readonly, nostack, preserves_flags),
        );
    }
    product
}
