//! The field of NIST P-224, modulo p = 2^224 - 2^96 + 1.

#[cfg(check_bounds)]
mod bounds;
mod root;

#[cfg(test)]
mod tests;

use core::marker::PhantomData;
use core::ops::{Add, Mul, Sub};

use crate::backend::p224::{Montgomery, P224, multiple};
use crate::backend::{Mask, Modulus, U256, routine};
#[cfg(check_bounds)]
use bounds::Bounds;

/// An element x, held as an integer congruent to 2^256 x that is not negative.
///
/// `+` and `-` act on those integers and reduce nothing, so the left side of `-` must be the
/// larger: see [`Self::lift`]. A product is below 4p, and a factor must be below 2^15 p. Tests
/// check both rules for all inputs at once. Everything here takes constant time.
#[derive(Clone, Copy)]
pub struct Fp<B> {
    limbs: U256,
    #[cfg(check_bounds)]
    bounds: Bounds,
    backend: PhantomData<B>,
}

/// An element, whose bounds are evaluated only under `check_bounds`.
macro_rules! element {
    ($limbs:expr, $bounds:expr) => {
        Fp {
            limbs: $limbs,
            #[cfg(check_bounds)]
            bounds: $bounds,
            backend: PhantomData,
        }
    };
}

impl<B: Montgomery> Fp<B> {
    pub const ZERO: Self = Self::from_stored(U256::ZERO);
    pub const ONE: Self = Self::constant(U256::ONE);

    /// An integer below p, at compile time.
    pub const fn constant(value: U256) -> Self {
        Self::from_stored(value.shl_div_rem_vartime(256, &P224::VALUE).1)
    }

    /// An integer below 4p.
    #[inline(always)]
    pub fn from_integer(value: &U256) -> Self {
        let r_squared = const { U256::ONE.shl_div_rem_vartime(512, &P224::VALUE).1 };
        Self::from_stored(*value).mul_apart(&Self::from_stored(r_squared))
    }

    /// The value in [0, p).
    #[inline(always)]
    pub fn to_integer(self) -> U256 {
        self.mul_apart(&Self::from_stored(U256::ONE)).to_canonical()
    }

    /// Takes what [`Self::to_stored`] gives.
    #[inline(always)]
    pub const fn from_stored(limbs: U256) -> Self {
        element!(limbs, Bounds::STORED)
    }

    /// The held integer, for a table. It must be below 4p.
    #[inline(always)]
    pub fn to_stored(self) -> U256 {
        #[cfg(check_bounds)]
        self.bounds.check_stored();
        self.limbs
    }

    /// [`Self::to_stored`], brought below p.
    #[inline]
    fn to_canonical(self) -> U256 {
        self.to_stored().reduce_once(&const { multiple(2) }).reduce_once(&P224::VALUE)
    }

    /// The same element with `K` p added, so that anything below `K` p can be subtracted from it.
    #[inline(always)]
    pub fn lift<const K: u32>(self) -> Self {
        element!(B::plus(&self.limbs, &const { multiple(K) }), self.bounds.lift(K))
    }

    #[inline(always)]
    pub fn double(self) -> Self {
        self + self
    }

    #[inline(always)]
    pub fn triple(self) -> Self {
        self.double() + self
    }

    /// The product by a call, where speed matters less than size.
    #[inline(always)]
    pub fn mul_apart(&self, other: &Self) -> Self {
        #[inline(never)]
        fn mul<B: Montgomery>(a: &Fp<B>, b: &Fp<B>) -> Fp<B> {
            a * b
        }
        mul(self, other)
    }

    #[inline(always)]
    pub fn square(&self) -> Self {
        self.square_lifted::<2>()
    }

    /// The square, within 2p of `LIFT` p. That takes no longer.
    #[inline(always)]
    pub fn square_lifted<const LIFT: u32>(&self) -> Self {
        element!(B::squared::<LIFT>(&self.limbs), Bounds::product(LIFT, &[self.bounds]))
    }

    /// This to the power 2^`count`.
    #[inline(always)]
    pub fn square_times(&self, count: usize) -> Self {
        routine!(B, (0..count).fold(*self, |power, _| power.square()))
    }

    /// a b - c d, with one reduction.
    #[inline(always)]
    pub fn mul_minus_mul(a: &Self, b: &Self, c: &Self, d: &Self) -> Self {
        element!(
            B::times_minus_times::<2>(&a.limbs, &b.limbs, &c.limbs, &d.limbs),
            Bounds::product(2, &[a.bounds, b.bounds, c.bounds, d.bounds])
        )
    }

    /// a b - c^2, with one reduction.
    #[inline(always)]
    pub fn mul_minus_square(a: &Self, b: &Self, c: &Self) -> Self {
        element!(
            B::times_minus_squared::<2>(&a.limbs, &b.limbs, &c.limbs),
            Bounds::product(2, &[a.bounds, b.bounds, c.bounds])
        )
    }

    /// The inverse, or 0 for 0.
    pub fn invert(self) -> Self {
        Self::from_integer(&B::inverse(&self.to_integer()))
    }

    /// The negation if `mask` is set, else this. It must be below 4p, and the result is below 8p.
    #[inline(always)]
    pub fn negate_if(self, mask: Mask) -> Self {
        let negated = Self::ZERO.lift::<4>() - self;
        element!(B::select(mask, &negated.limbs, &self.limbs), negated.bounds.either(self.bounds))
    }

    pub fn equals(self, other: Self) -> Mask {
        self.to_integer().wrapping_sub(&other.to_integer()).is_zero()
    }
}

impl<B: Montgomery> Add for Fp<B> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        element!(B::plus(&self.limbs, &other.limbs), self.bounds.plus(other.bounds))
    }
}

impl<B: Montgomery> Sub for Fp<B> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        element!(B::minus(&self.limbs, &other.limbs), self.bounds.minus(other.bounds))
    }
}

/// By reference, as assembly reads a factor where it lies.
impl<B: Montgomery> Mul for &Fp<B> {
    type Output = Fp<B>;

    #[inline(always)]
    fn mul(self, other: Self) -> Fp<B> {
        element!(
            B::times::<2>(&self.limbs, &other.limbs),
            Bounds::product(2, &[self.bounds, other.bounds])
        )
    }
}
