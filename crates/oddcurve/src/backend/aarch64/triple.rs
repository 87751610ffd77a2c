//! Three lanes: two in a NEON vector, and one in a general register.
//!
//! Each of the two multipliers starts one instruction of 32-bit products in a cycle, so the third
//! lane is nearly free.

use core::arch::aarch64::*;

use super::instructions::{alone, mul_halves, registers};
use super::products::Slow;
use super::words::Words;
use crate::backend::lanes::mul32::{Register, ThreeLanes, Vector32};
use crate::backend::{Mask, per_lane};

#[derive(Clone, Copy)]
pub struct Triple(uint64x2_t, u64);

/// Defines methods that run NEON instructions.
macro_rules! instructions {
    ($(fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $output {
            // SAFETY: the target has NEON.
            unsafe { $body }
        }
    )*};
}

impl Triple {
    instructions! {
        fn new([a, b, c]: [u64; 3]) -> Self = Self(vsetq_lane_u64(b, vdupq_n_u64(a), 1), c);
        fn lanes(self) -> [u64; 3] = [vgetq_lane_u64(self.0, 0), vgetq_lane_u64(self.0, 1), self.1];
        fn low_halves(self) -> uint32x2_t = vmovn_u64(self.0);
        fn vector_equals(self, other: Self) -> uint64x2_t = vceqq_u64(self.0, other.0);
    }
}

impl Vector32 for Triple {
    instructions! {
        fn splat(value: u64) -> Self = Self(vdupq_n_u64(value), value);
        fn add(self, b: Self) -> Self = Self(vaddq_u64(self.0, b.0), self.1.wrapping_add(b.1));
        fn sub(self, b: Self) -> Self = Self(vsubq_u64(self.0, b.0), self.1.wrapping_sub(b.1));
        fn and(self, b: Self) -> Self = Self(vandq_u64(self.0, b.0), self.1 & b.1);
        fn or(self, b: Self) -> Self = Self(vorrq_u64(self.0, b.0), self.1 | b.1);
        fn shl(self, count: u32) -> Self =
            Self(vshlq_u64(self.0, vdupq_n_s64(count.into())), self.1 << count);
        fn shr(self, count: u32) -> Self =
            Self(vshlq_u64(self.0, vdupq_n_s64(-i64::from(count))), alone(self.1 >> count));
    }

    /// The intrinsic can become a 64-bit product, which NEON lacks.
    #[inline(always)]
    fn mul32(self, other: Self) -> Self {
        let pair;
        registers!(
            "umull {:v}.2d, {:v}.2s, {:v}.2s",
            lateout(vreg) pair, in(vreg) self.low_halves(), in(vreg) other.low_halves(),
        );
        Self(pair, mul_halves(self.1, other.1))
    }

    /// One block, or the compiler would part the lanes by more than the processor can look ahead.
    #[inline(always)]
    fn add_mul32(self, a: Self, b: Self) -> Self {
        let mut pair = self.0;
        let word;
        registers!(
            "umlal {:v}.2d, {:v}.2s, {:v}.2s", "umaddl {}, {:w}, {:w}, {}",
            inout(vreg) pair, in(vreg) a.low_halves(), in(vreg) b.low_halves(),
            lateout(reg) word, in(reg) a.1, in(reg) b.1, in(reg) self.1,
        );
        Self(pair, word)
    }

    #[inline(always)]
    fn add_mul32_from(self, a: Self, b: &Self) -> Self {
        self.add_mul32(a, *b)
    }
}

impl Register<3> for Triple {
    type Serial = Words<Slow>;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn widen([a, b, c]: [u8; 3]) -> Self {
        Self::new([a.into(), b.into(), c.into()])
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        let mut pair = self.vector_equals(other);
        registers!("/* {:v} */", inout(vreg) pair,);
        Self(pair, Mask::from_zero(self.1 ^ other.1).word())
    }

    instructions! {
        fn select(mask: Self, a: Self, b: Self) -> Self =
            Self(vbslq_u64(mask.0, a.0, b.0), b.1 ^ (mask.1 & (a.1 ^ b.1)));
    }

    #[inline(always)]
    fn to_lanes([a, b, c]: [[u64; 4]; 3]) -> [Self; 4] {
        per_lane(|word| Self::new([a[word], b[word], c[word]]))
    }

    #[inline(always)]
    fn from_lanes(words: [Self; 4]) -> [[u64; 4]; 3] {
        per_lane(|lane| per_lane(|word| words[word].lanes()[lane]))
    }
}

impl ThreeLanes for Triple {
    #[inline(always)]
    fn permute(a: Self, b: Self, from: [u8; 3]) -> Self {
        let ([a0, a1, a2], [b0, b1, b2]) = (a.lanes(), b.lanes());
        let [x, y, z] = [from[0] as usize, from[1] as usize, from[2] as usize];
        let lanes = [a0, a1, a2, b0, b1, b2];
        Self::new([lanes[x], lanes[y], lanes[z]])
    }
}
