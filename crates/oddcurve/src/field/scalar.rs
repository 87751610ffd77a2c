//! Integers modulo a group's order.

use core::marker::PhantomData;

use zeroize::Zeroize;

use crate::backend::{Mask, Modulus, U256, divsteps};

/// An integer in [0, r), for a prime r between 2^128 and 2^256/3. Everything takes constant time.
#[derive(Clone, Copy)]
pub struct Residue<R>(U256, PhantomData<R>);

impl<R: Modulus> Residue<R> {
    pub const ZERO: Self = Self::from_u128(0);

    /// n, the number of bits in r.
    const BITS: usize = R::VALUE.length_vartime();
    /// 2^(n + 255)/r, rounded down.
    const RECIPROCAL: U256 = U256::ONE.shl_div_rem_vartime(Self::BITS + 255, &R::VALUE).0;

    pub const fn from_u128(value: u128) -> Self {
        Self(U256::from_halves(0, value), PhantomData)
    }

    /// A constant, which is below r.
    #[cfg(feature = "group-0_14")]
    pub const fn constant(value: U256) -> Self {
        Self(value, PhantomData)
    }

    /// 2^`exponent`, for deriving constants.
    pub const fn power_of_two_vartime(exponent: usize) -> Self {
        Self(U256::ONE.shl_div_rem_vartime(exponent, &R::VALUE).1, PhantomData)
    }

    /// This minus 1/2, for deriving constants.
    pub const fn minus_half_vartime(self) -> Self {
        let sum = self.0.wrapping_add(&R::VALUE.shr(1));
        match sum.overflowing_sub(&R::VALUE) {
            (reduced, 0) => Self(reduced, PhantomData),
            _ => Self(sum, PhantomData),
        }
    }

    /// The residue of a little-endian integer, and whether that integer is below r.
    pub fn from_bytes(bytes: &[u8; 32]) -> (Self, Mask) {
        let mut value = U256::from_le_bytes(bytes);
        let in_range = value.is_below(&R::VALUE);
        for shift in (0..257 - Self::BITS).rev() {
            value = value.reduce_once(&R::VALUE.shl(shift));
        }
        (Self(value, PhantomData), in_range)
    }

    /// The residue of the little-endian integer `low || high`.
    pub fn from_wide_bytes(low: &[u8; 32], high: &[u8; 32]) -> Self {
        let factor = const {
            let factor = Self::power_of_two_vartime(256).0;
            assert!(factor.length_vartime() < Self::BITS);
            factor
        };
        // Less than 2^256 (factor + 1), and so than 2^(n + 255).
        let (product, top) = &U256::from_le_bytes(high).mul_wide(&factor);
        let low = &U256::from_le_bytes(low);
        let sum = &product.wrapping_add(low);
        Self::reduce(sum, &top.wrapping_add(&U256::from_word(sum.is_below(low).word() & 1)))
    }

    pub fn to_bytes(self) -> [u8; 32] {
        self.0.to_le_bytes()
    }

    /// The value in [0, r).
    pub fn value(&self) -> &U256 {
        &self.0
    }

    /// A congruent integer that fits in 255 bits of two's complement. If r is below 2^254 it is
    /// the value itself, as points outside the subgroup need. Otherwise it is in (-r/2, r/2).
    pub fn centered(&self) -> U256 {
        if Self::BITS < 255 {
            return self.0;
        }
        let high = const { R::VALUE.shr(1) }.is_below(&self.0);
        U256::select(high, &self.0.wrapping_sub(&R::VALUE), &self.0)
    }

    /// `a` if `mask` is set, else `b`.
    pub fn select(mask: Mask, a: &Self, b: &Self) -> Self {
        Self(U256::select(mask, &a.0, &b.0), PhantomData)
    }

    pub fn is_zero(&self) -> Mask {
        self.0.is_zero()
    }

    pub fn add(&self, other: &Self) -> Self {
        Self(self.0.wrapping_add(&other.0).reduce_once(&R::VALUE), PhantomData)
    }

    pub fn sub(&self, other: &Self) -> Self {
        let sum = self.0.wrapping_add(&R::VALUE).wrapping_sub(&other.0);
        Self(sum.reduce_once(&R::VALUE), PhantomData)
    }

    pub fn half(&self) -> Self {
        let odd = Mask::from_low_bit(self.0.bits_from(0));
        Self(U256::select(odd, &self.0.wrapping_add(&R::VALUE), &self.0).shr(1), PhantomData)
    }

    pub fn mul(&self, other: &Self) -> Self {
        let (low, high) = &self.0.mul_wide(&other.0);
        Self::reduce(low, high)
    }

    /// Barrett's reduction of an x below 2^(n + 255), so that x/2^(n - 1) fits in 256 bits. Each of
    /// the three roundings takes less than 1 from the quotient, so less than 3r remains.
    #[cfg_attr(not(tiny), inline(always))]
    fn reduce(low: &U256, high: &U256) -> Self {
        let top = high.shl(257 - Self::BITS).wrapping_add(&low.shr(Self::BITS - 1));
        let quotient = top.mul_wide(&Self::RECIPROCAL).1;
        let remainder = low.wrapping_sub(&quotient.mul_wide(&R::VALUE).0);
        Self(remainder.reduce_once(&R::VALUE).reduce_once(&R::VALUE), PhantomData)
    }

    /// The inverse, or 0 for 0.
    pub fn invert(&self) -> Self {
        Self(divsteps::invert::<R>(&self.0), PhantomData)
    }
}

impl<R> Zeroize for Residue<R> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}
