//! Vectors with an [`Interval`] in each lane.

use core::array::from_fn;

use super::{Vector52, Widest, Width};
use crate::backend::Portable;
use crate::backend::testing::interval::Interval;

#[derive(Clone, Copy)]
pub struct Intervals<const N: usize>(pub [Interval; N]);

impl<const N: usize> Intervals<N> {
    /// Keeping each operation a call keeps the build time down.
    #[inline(never)]
    fn each(self, other: Self, operation: fn(Interval, Interval) -> Interval) -> Self {
        Self(from_fn(|i| operation(self.0[i], other.0[i])))
    }
}

impl<const N: usize> Vector52 for Intervals<N> {
    type Serial = Portable;

    #[inline(never)]
    fn routine<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn splat(value: u64) -> Self {
        Self::load(&[value; N])
    }

    fn widen(bytes: u64) -> Self {
        Self::load(&from_fn(|i| bytes.to_le_bytes()[i].into()))
    }

    fn add(self, other: Self) -> Self {
        self.each(other, |a, b| a.add(b).fitting())
    }

    fn sub(self, other: Self) -> Self {
        self.each(other, |a, b| a.sub(b).fitting())
    }

    fn and(self, mask: Self) -> Self {
        self.each(mask, Interval::and)
    }

    fn or(self, other: Self) -> Self {
        self.each(other, Interval::or)
    }

    fn shl_each(self, counts: Self) -> Self {
        self.each(counts, |a, count| a.shl(count.value() as u32))
    }

    fn shr_each(self, counts: Self) -> Self {
        self.each(counts, |a, count| a.unsigned().above(count.value()))
    }

    fn mul_add_low(self, a: Self, b: Self) -> Self {
        self.add(a.each(b, |a, b| a.below(52).mul(b.below(52)).below(52)))
    }

    fn mul_add_high(self, a: Self, b: Self) -> Self {
        self.add(a.each(b, |a, b| a.below(52).mul(b.below(52)).above(52)))
    }

    /// The lanes that are equal for certain, so that a debug assertion holds for every input.
    #[inline(never)]
    fn equals(self, other: Self) -> u8 {
        let both = self.each(other, Interval::either).0;
        (0..N).map(|i| u8::from(both[i].low == both[i].high) << i).sum()
    }

    fn select(_: u8, a: Self, b: Self) -> Self {
        a.each(b, Interval::either)
    }
}

impl<const N: usize> Width<N> for Intervals<N> {
    #[inline(never)]
    fn load(lanes: &[u64; N]) -> Self {
        Self(lanes.map(|lane| Interval::exact(lane.into())))
    }

    fn store(self) -> [u64; N] {
        self.0.map(Interval::value)
    }

    #[inline(never)]
    fn permute(low: Self, high: Self, from: Self) -> Self {
        Self(from.0.map(|from| [low.0, high.0].as_flattened()[from.value() as usize % (2 * N)]))
    }
}

impl Widest for Intervals<8> {
    fn xor(self, _: Self) -> Self {
        unreachable!("only for hashing")
    }

    fn add32(self, _: Self) -> Self {
        unreachable!("only for hashing")
    }

    fn rotate32(self, _: u32) -> Self {
        unreachable!("only for hashing")
    }
}
