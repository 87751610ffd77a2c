//! A software model of the vector instructions, for testing on processors without them.
//!
//! It takes constant time as they do, so Valgrind can check the code above it. It is slow.

use core::array::from_fn;

use super::Vector;
use crate::backend::{Mask, Portable};

#[derive(Clone, Copy)]
pub struct Model([u64; 8]);

impl Model {
    #[cfg(ifma_model)]
    pub(in crate::backend) fn detect() -> Option<super::Ifma<Self>> {
        Some(super::MODEL)
    }

    #[inline(always)]
    fn each(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|i| operation(self.0[i], other.0[i])))
    }

    #[inline(always)]
    fn each_half(self, other: Self, operation: impl Fn(u32, u32) -> u32) -> Self {
        let half =
            |a: u64, b: u64, at| u64::from(operation((a >> at) as u32, (b >> at) as u32)) << at;
        self.each(other, |a, b| half(a, b, 0) | half(a, b, 32))
    }

    /// Adds 52 bits of the product, from `position` up.
    #[inline(never)]
    fn mul_add(self, a: Self, b: Self, position: u32) -> Self {
        let low = |x: u128| x & ((1 << 52) - 1);
        let part = a.each(b, |a, b| low((low(a.into()) * low(b.into())) >> position) as u64);
        self.each(part, u64::wrapping_add)
    }
}

/// Keeping each operation a call keeps the model's build time down.
macro_rules! lanewise {
    ($($name:ident $operation:expr,)*) => {$(
        #[inline(never)]
        fn $name(self, other: Self) -> Self {
            self.each(other, $operation)
        }
    )*};
}

impl Vector for Model {
    type Serial = Portable;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    fn splat(value: u64) -> Self {
        Self([value; 8])
    }

    fn load(lanes: &[u64; 8]) -> Self {
        Self(*lanes)
    }

    fn widen(bytes: u64) -> Self {
        Self(bytes.to_le_bytes().map(u64::from))
    }

    fn store(self) -> [u64; 8] {
        self.0
    }

    lanewise! {
        add u64::wrapping_add,
        sub u64::wrapping_sub,
        and |a, b| a & b,
        or |a, b| a | b,
        xor |a, b| a ^ b,
        shl_each |a, count| a.unbounded_shl(count.min(64) as u32),
        shr_each |a, count| a.unbounded_shr(count.min(64) as u32),
    }

    fn mul_add_low(self, a: Self, b: Self) -> Self {
        self.mul_add(a, b, 0)
    }

    fn mul_add_high(self, a: Self, b: Self) -> Self {
        self.mul_add(a, b, 52)
    }

    #[inline(never)]
    fn equals(self, other: Self) -> u8 {
        let bit = |i: usize| Mask::from_zero(self.0[i] ^ other.0[i]).word() as u8 & (1 << i);
        (0..8).fold(0, |mask, i| mask | bit(i))
    }

    #[inline(never)]
    fn select(mask: u8, a: Self, b: Self) -> Self {
        Self(from_fn(|i| Mask::from_low_bit(u64::from(mask) >> i).select(a.0[i], b.0[i])))
    }

    fn permute(self, from: Self) -> Self {
        Self::permute2(self, self, from)
    }

    #[inline(never)]
    fn permute2(low: Self, high: Self, from: Self) -> Self {
        Self(from.0.map(|from| {
            let bit = |position| Mask::from_low_bit(from >> position);
            let (eights, fours, twos) = (bit(3), bit(2), bit(1));
            let kept: [u64; 8] = from_fn(|i| eights.select(high.0[i], low.0[i]));
            let kept: [u64; 4] = from_fn(|i| fours.select(kept[i + 4], kept[i]));
            bit(0).select(twos.select(kept[3], kept[1]), twos.select(kept[2], kept[0]))
        }))
    }

    #[inline(never)]
    fn add32(self, other: Self) -> Self {
        self.each_half(other, u32::wrapping_add)
    }

    #[inline(never)]
    fn rotate32(self, count: u32) -> Self {
        self.each_half(self, |half, _| half.rotate_right(count))
    }
}
