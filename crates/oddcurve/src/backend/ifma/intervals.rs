//! Vectors of intervals, on which one run of the code stands for every input.
//!
//! Intervals show that no lane wraps. They cannot tell bits that the code drops by mistake from bits
//! that it carries elsewhere, so each also has a witness. The part of an integer above some bit is
//! treated as an unknown, and the part below as what remains. Code that loses no bits is then right
//! as a polynomial identity, whatever the unknowns are, and the witnesses test that identity at a
//! random point.

use core::array::from_fn;

use super::{Vector, Wide, Width};
use crate::backend::Portable;

/// The integers from `low` to `high`, which a lane holds modulo 2^64.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
    pub witness: i128,
}

impl Interval {
    fn exact(value: i128) -> Self {
        Self { low: value, high: value, witness: value }
    }

    /// The same `name` gets the same witness. It has 20 bits, so a product's witness cannot wrap.
    pub fn unknown(low: i128, high: i128, name: i128) -> Self {
        if low == high {
            return Self::exact(low);
        }
        let witness = fastrand::Rng::with_seed((name ^ (name >> 64)) as u64).u32(..1 << 20);
        Self { low, high, witness: witness.into() }
    }

    #[track_caller]
    fn value(self) -> u64 {
        assert_eq!(self.low, self.high, "a lane that steers must be known");
        self.low as u64
    }

    /// The lane may be read as signed or as unsigned.
    fn fitting(self) -> Self {
        let signed = self.low >= i64::MIN.into() && self.high <= i64::MAX.into();
        if signed { self } else { self.unsigned() }
    }

    fn unsigned(self) -> Self {
        assert!(self.low >= 0 && self.high <= u64::MAX.into(), "a lane overflows: {self:x?}");
        self
    }

    fn add(self, other: Self) -> Self {
        let witness = self.witness.wrapping_add(other.witness);
        Self { low: self.low + other.low, high: self.high + other.high, witness }
    }

    fn mul(self, other: Self) -> Self {
        let [a, b, c, d] = [
            self.low * other.low,
            self.low * other.high,
            self.high * other.low,
            self.high * other.high,
        ];
        let witness = self.witness.wrapping_mul(other.witness);
        Self { low: a.min(b).min(c).min(d), high: a.max(b).max(c).max(d), witness }
    }

    /// This divided by 2^`bits`, rounded down.
    fn above(self, bits: u64) -> Self {
        let name = self.witness.wrapping_mul(65).wrapping_add(bits.into());
        Self::unknown(self.low >> bits, self.high >> bits, name)
    }

    /// This modulo 2^`bits`.
    fn below(self, bits: u64) -> Self {
        let above = self.above(bits);
        let rest = self.add(above.mul(Self::exact(-1 << bits)));
        if above.low == above.high { rest } else { Self { low: 0, high: (1 << bits) - 1, ..rest } }
    }

    fn either(self, other: Self) -> Self {
        Self::unknown(self.low.min(other.low), self.high.max(other.high), self.witness)
    }
}

#[derive(Clone, Copy)]
pub struct Intervals<const N: usize>(pub [Interval; N]);

impl<const N: usize> Intervals<N> {
    /// Keeping each operation a call keeps the build time down.
    #[inline(never)]
    fn each(self, other: Self, operation: fn(Interval, Interval) -> Interval) -> Self {
        Self(from_fn(|i| operation(self.0[i], other.0[i])))
    }
}

impl<const N: usize> Vector for Intervals<N> {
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
        self.each(other, |a, b| a.add(b.mul(Interval::exact(-1))).fitting())
    }

    fn and(self, mask: Self) -> Self {
        self.each(mask, |a, mask| {
            assert!((mask.value() + 1).is_power_of_two());
            a.below(mask.value().count_ones().into())
        })
    }

    fn or(self, other: Self) -> Self {
        self.each(other, |a, b| {
            assert!(a.low >= 0 && b.low >= 0);
            let ones = ((a.high | b.high) as u128 + 1).next_power_of_two() - 1;
            Interval::unknown(0, ones as i128, a.witness ^ b.witness)
        })
    }

    /// Bits that leave the lane stay in the interval, until a mask removes them.
    fn shl_each(self, counts: Self) -> Self {
        self.each(counts, |a, count| {
            a.mul(Interval::exact(1u64.unbounded_shl(count.value() as u32).into()))
        })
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

impl Wide for Intervals<8> {
    type Half = Intervals<4>;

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
