//! A software model of the vector instructions, for testing on processors without them.
//!
//! It takes constant time as they do, so Valgrind can check the code above it. It is slow.

use core::array::from_fn;

use super::{Vector, Wide, Width};
use crate::backend::{Mask, Portable};

#[derive(Clone, Copy)]
pub struct Model<const N: usize>([u64; N]);

#[cfg(ifma_model)]
impl Model<8> {
    pub(in crate::backend) fn detect() -> Option<super::Ifma<Self>> {
        Some(super::MODEL)
    }
}

impl<const N: usize> Model<N> {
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

impl<const N: usize> Vector for Model<N> {
    type Serial = Portable;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    fn splat(value: u64) -> Self {
        Self([value; N])
    }

    fn widen(bytes: u64) -> Self {
        Self(from_fn(|i| bytes.to_le_bytes()[i].into()))
    }

    lanewise! {
        add u64::wrapping_add,
        sub u64::wrapping_sub,
        and |a, b| a & b,
        or |a, b| a | b,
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
        (0..N).fold(0, |mask, i| mask | bit(i))
    }

    #[inline(never)]
    fn select(mask: u8, a: Self, b: Self) -> Self {
        Self(from_fn(|i| Mask::from_low_bit(u64::from(mask) >> i).select(a.0[i], b.0[i])))
    }
}

impl<const N: usize> Width<N> for Model<N> {
    fn load(lanes: &[u64; N]) -> Self {
        Self(*lanes)
    }

    fn store(self) -> [u64; N] {
        self.0
    }

    #[inline(never)]
    fn permute(low: Self, high: Self, from: Self) -> Self {
        Self(from.0.map(|from| {
            // Each bit of the index, from the top, halves the candidates.
            let bit = |weight: usize| Mask::from_low_bit(from >> weight.ilog2());
            let upper = bit(N);
            let mut kept: [u64; N] = from_fn(|i| upper.select(high.0[i], low.0[i]));
            for half in (0..N.ilog2()).rev().map(|position| 1 << position) {
                let upper = bit(half);
                for i in 0..half {
                    kept[i] = upper.select(kept[i + half], kept[i]);
                }
            }
            kept[0]
        }))
    }
}

impl Wide for Model<8> {
    type Half = Model<4>;

    lanewise! {
        xor |a, b| a ^ b,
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
