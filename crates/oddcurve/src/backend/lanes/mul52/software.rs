//! A software model of the vector instructions, for testing on processors without them.
//!
//! It takes constant time as they do, so Valgrind can check the code above it. It is slow.

use core::array::from_fn;

use super::{Base51, Mul52, Vector52, Widest, Width};
use crate::backend::machine::machine;
use crate::backend::{Across, Mask, Portable, Word};

/// The machine that runs the logic of `ifma` on any processor.
#[derive(Clone, Copy)]
pub struct Simulator;

machine! {
    Simulator, "ifma-model", wide: true, |machine|
    Portable = Portable,
    Across<Mul52<Software<4>, Base51>> = Across(Mul52::TOKEN),
    Mul52<Software<8>> = Mul52::TOKEN,
    Mul52<Software<8>> = Mul52::TOKEN,
}

#[derive(Clone, Copy)]
pub struct Software<const N: usize>([u64; N]);

/// `a` if the lowest bit of `bits` is set, else `b`, whatever the size of a word.
#[inline(always)]
fn choose(bits: u64, a: u64, b: u64) -> u64 {
    let mask = Mask::from_low_bit(bits as Word).word() as i32 as u64;
    b ^ (mask & (a ^ b))
}

impl<const N: usize> Software<N> {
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

impl<const N: usize> Vector52 for Software<N> {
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
        let is_zero = |x: u64| Mask::from_zero((x | x >> 32) as u32 as Word).word() as u8;
        let bit = |i: usize| is_zero(self.0[i] ^ other.0[i]) & (1 << i);
        (0..N).fold(0, |mask, i| mask | bit(i))
    }

    #[inline(never)]
    fn select(mask: u8, a: Self, b: Self) -> Self {
        Self(from_fn(|i| choose(u64::from(mask) >> i, a.0[i], b.0[i])))
    }
}

impl<const N: usize> Width<N> for Software<N> {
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
            let bit = |weight: usize| from >> weight.ilog2();
            let upper = bit(N);
            let mut kept: [u64; N] = from_fn(|i| choose(upper, high.0[i], low.0[i]));
            for half in (0..N.ilog2()).rev().map(|position| 1 << position) {
                let upper = bit(half);
                for i in 0..half {
                    kept[i] = choose(upper, kept[i + half], kept[i]);
                }
            }
            kept[0]
        }))
    }
}

impl Widest for Software<8> {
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
