//! The AVX2 instructions that the backend uses.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use super::limbs::Vector;

/// Four 64-bit lanes.
#[derive(Clone, Copy)]
pub struct Ymm(__m256i);

/// Defines methods that run AVX2 instructions.
macro_rules! instructions {
    ($($(#[$doc:meta])* $public:vis fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        $public fn $name($($parameters)*) -> $output {
            // SAFETY: this type is only reached through a token, so the processor has AVX2. A vector
            // and its words are both bytes of any value.
            unsafe { $body }
        }
    )*};
}

impl Vector for Ymm {
    instructions! {
        fn splat(value: u64) -> Self = Self(_mm256_set1_epi64x(value as i64));
        fn add(self, other: Self) -> Self = Self(_mm256_add_epi64(self.0, other.0));
        fn sub(self, other: Self) -> Self = Self(_mm256_sub_epi64(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
        fn shl(self, count: u32) -> Self = Self(_mm256_sllv_epi64(self.0, Self::splat(count.into()).0));
        fn shr(self, count: u32) -> Self = Self(_mm256_srlv_epi64(self.0, Self::splat(count.into()).0));
        fn mul32(self, other: Self) -> Self = Self(mul32(self.0, other.0));
    }
}

impl Ymm {
    instructions! {
        pub fn load(lanes: [u64; 4]) -> Self = Self(transmute::<[u64; 4], __m256i>(lanes));
        pub fn store(self) -> [u64; 4] = transmute::<__m256i, [u64; 4]>(self.0);
        /// Lane i is byte i of `bytes`.
        pub fn widen(bytes: u32) -> Self = Self(_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(bytes as i32)));
        /// All ones in the lanes that are equal, and zeros in the others.
        pub fn equals(self, other: Self) -> Self = Self(opaque(_mm256_cmpeq_epi64(self.0, other.0)));
        /// Exchanges lane j of vector i with lane i of vector j.
        pub fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] = {
            let even = [_mm256_unpacklo_epi64(a.0, b.0), _mm256_unpacklo_epi64(c.0, d.0)];
            let odd = [_mm256_unpackhi_epi64(a.0, b.0), _mm256_unpackhi_epi64(c.0, d.0)];
            [
                Self(_mm256_permute2x128_si256::<0x20>(even[0], even[1])),
                Self(_mm256_permute2x128_si256::<0x20>(odd[0], odd[1])),
                Self(_mm256_permute2x128_si256::<0x31>(even[0], even[1])),
                Self(_mm256_permute2x128_si256::<0x31>(odd[0], odd[1])),
            ]
        };
        /// `a` where the bits of `mask` are set, and `b` elsewhere.
        pub fn select(mask: Self, a: Self, b: Self) -> Self =
            a.and(mask).or(Self(_mm256_andnot_si256(mask.0, b.0)));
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
