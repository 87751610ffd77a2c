//! The machine for cores on which 32-bit products beat 64-bit ones.

use core::arch::aarch64::*;
use core::arch::asm;
use core::marker::PhantomData;
use core::mem::transmute;

use super::cores::multiplier_is_slow;
use super::products::Slow;
use super::words::Words;
use crate::backend::lanes::mul32::{Mul32, Register, Vector32};
use crate::backend::machine::machine;

#[derive(Clone, Copy)]
pub struct Neon;

impl Neon {
    /// The machine, if it is the faster one here or the build has named it.
    #[inline]
    pub(in crate::backend) fn detect() -> Option<Self> {
        (cfg!(neon_named) || multiplier_is_slow()).then_some(Self)
    }
}

machine! {
    Neon, "neon", |machine|
    Words<Slow> = Words(Slow),
    Words<Slow> = Words(Slow),
    Words<Slow> = Words(Slow),
    Mul32<Pair, 2> = Mul32(PhantomData),
}

/// Two 64-bit lanes.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Pair(uint64x2_t);

/// Defines methods that run NEON instructions.
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: the target has NEON. A vector and its words are both bytes of any value.
            unsafe { $body }
        }
    )*};
}

impl Vector32 for Pair {
    instructions! {
        fn splat(value: u64) -> Self = Self(vdupq_n_u64(value));
        fn add(self, other: Self) -> Self = Self(vaddq_u64(self.0, other.0));
        fn sub(self, other: Self) -> Self = Self(vsubq_u64(self.0, other.0));
        fn and(self, other: Self) -> Self = Self(vandq_u64(self.0, other.0));
        fn or(self, other: Self) -> Self = Self(vorrq_u64(self.0, other.0));
        fn shl(self, count: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(count.into())));
        fn shr(self, count: u32) -> Self = Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(count))));
        fn mul32(self, other: Self) -> Self = Self(vmull_u32(low_halves(self.0), low_halves(other.0)));
    }
}

impl Register<2> for Pair {
    type Serial = Words<Slow>;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    instructions! {
        fn widen([a, b]: [u8; 2]) -> Self = transmute::<[u64; 2], Self>([a.into(), b.into()]);
        fn equals(self, other: Self) -> Self = Self(opaque(vceqq_u64(self.0, other.0)));
        fn select(mask: Self, a: Self, b: Self) -> Self = Self(vbslq_u64(mask.0, a.0, b.0));
        fn to_lanes([a, b]: [[u64; 4]; 2]) -> [Self; 4] =
            transmute::<[u64; 8], [Self; 4]>([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]);
        fn from_lanes(words: [Self; 4]) -> [[u64; 4]; 2] = {
            let [a0, b0, a1, b1, a2, b2, a3, b3] = transmute::<[Self; 4], [u64; 8]>(words);
            [[a0, a1, a2, a3], [b0, b1, b2, b3]]
        };
    }
}

/// Hidden from the optimiser. Where that drops a narrowing which it knows to be idle, it is left
/// with a 64-bit product, which NEON lacks.
#[inline(always)]
fn low_halves(lanes: uint64x2_t) -> uint32x2_t {
    // SAFETY: the target has NEON, and the assembly is only a comment.
    unsafe {
        let mut halves = vmovn_u64(lanes);
        asm!("/* {0:d} */", inout(vreg) halves, options(pure, nomem, nostack, preserves_flags));
        halves
    }
}

/// Returns `mask`, of which the optimiser then knows nothing.
#[inline(always)]
fn opaque(mut mask: uint64x2_t) -> uint64x2_t {
    // SAFETY: the assembly is only a comment.
    unsafe {
        asm!("/* {0:v} */", inout(vreg) mask, options(pure, nomem, nostack, preserves_flags))
    };
    mask
}
