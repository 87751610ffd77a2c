//! Intervals, on which one run of the code stands for every input.
//!
//! Intervals show that no lane wraps. They cannot tell bits that the code drops by mistake from bits
//! that it carries elsewhere, so each also has a witness. The part of an integer above some bit is
//! treated as an unknown, and the part below as what remains. Code that loses no bits is then right
//! as a polynomial identity, whatever the unknowns are, and the witnesses test that identity at a
//! random point.

use num_bigint::BigInt;

/// The integers from `low` to `high`, which a lane holds modulo 2^64.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
    pub witness: i128,
}

impl Interval {
    pub fn exact(value: i128) -> Self {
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
    pub fn value(self) -> u64 {
        assert_eq!(self.low, self.high, "a lane that steers must be known");
        self.low as u64
    }

    /// The lane may be read as signed or as unsigned.
    pub fn fitting(self) -> Self {
        let signed = self.low >= i64::MIN.into() && self.high <= i64::MAX.into();
        if signed { self } else { self.unsigned() }
    }

    pub fn unsigned(self) -> Self {
        assert!(self.low >= 0 && self.high <= u64::MAX.into(), "a lane overflows: {self:x?}");
        self
    }

    pub fn add(self, other: Self) -> Self {
        let witness = self.witness.wrapping_add(other.witness);
        Self { low: self.low + other.low, high: self.high + other.high, witness }
    }

    pub fn sub(self, other: Self) -> Self {
        self.add(other.mul(Self::exact(-1)))
    }

    pub fn mul(self, other: Self) -> Self {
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
    pub fn above(self, bits: u64) -> Self {
        let name = self.witness.wrapping_mul(65).wrapping_add(bits.into());
        Self::unknown(self.low >> bits, self.high >> bits, name)
    }

    /// This modulo 2^`bits`.
    pub fn below(self, bits: u64) -> Self {
        let above = self.above(bits);
        let rest = self.add(above.mul(Self::exact(-1 << bits)));
        if above.low == above.high { rest } else { Self { low: 0, high: (1 << bits) - 1, ..rest } }
    }

    pub fn either(self, other: Self) -> Self {
        Self::unknown(self.low.min(other.low), self.high.max(other.high), self.witness)
    }

    /// The bits under a `mask` of low ones.
    pub fn and(self, mask: Self) -> Self {
        assert!((mask.value() + 1).is_power_of_two());
        self.below(mask.value().count_ones().into())
    }

    pub fn or(self, other: Self) -> Self {
        assert!(self.low >= 0 && other.low >= 0);
        let ones = ((self.high | other.high) as u128 + 1).next_power_of_two() - 1;
        Self::unknown(0, ones as i128, self.witness ^ other.witness)
    }

    /// Bits that leave the lane stay in the interval, until a mask removes them.
    pub fn shl(self, count: u32) -> Self {
        self.mul(Self::exact(1u64.unbounded_shl(count).into()))
    }

    #[track_caller]
    pub fn assert_below(self, bits: u32) {
        assert!(self.low >= 0 && self.high < 1 << bits, "not below 2^{bits}: {self:x?}");
    }
}

/// The integer that the witnesses of `limbs` make in base 2^`bits`.
pub fn witness(limbs: &[Interval], bits: u32) -> BigInt {
    limbs.iter().rfold(BigInt::ZERO, |value, limb| (value << bits) + limb.witness)
}
