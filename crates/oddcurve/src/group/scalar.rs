//! Scalars.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

use super::{Integer, PrimeGroup, choice};
use crate::Error;
use crate::backend::guarded;
use crate::field::Residue;
use crate::profile::depth::{INLINE_STEP, SMALL_STEP};
use crate::standard::redacted;

/// An integer modulo the group's prime order r. All arithmetic takes constant time.
///
/// A scalar prints as redacted. It is `Copy`, so it is **not wiped on drop**: keep a secret one in
/// [`zeroize::Zeroizing`], or in a key.
#[derive(Clone, Copy)]
pub struct Scalar<G: PrimeGroup>(pub(crate) Integer<G>);

impl<G: PrimeGroup> Scalar<G> {
    /// 0.
    pub const ZERO: Self = Self(Residue::ZERO);
    /// 1.
    pub const ONE: Self = Self(Residue::from_u128(1));

    /// Decodes 32 little-endian bytes. Only whether they are valid shows in the time taken.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], or [`Error::ScalarOutOfRange`] for r and above.
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        G::scalar_from_bytes(bytes).map(Self)
    }

    /// A 256-bit little-endian integer, modulo r.
    #[inline(always)]
    pub fn from_bytes_reduced(bytes: &[u8; 32]) -> Self {
        Self(G::reduce_scalar(bytes))
    }

    /// A 512-bit little-endian integer, modulo r. Uniform bytes give a uniform scalar.
    #[inline(always)]
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        Self(G::reduce_wide_scalar(bytes))
    }

    /// The value in [0, r), little-endian.
    #[inline(always)]
    pub fn to_bytes(&self) -> [u8; 32] {
        guarded(SMALL_STEP, || self.0.to_bytes())
    }

    /// Whether this is 0.
    #[inline(always)]
    pub fn is_zero(&self) -> Choice {
        choice(self.0.is_zero())
    }

    /// The inverse modulo r. That of 0 is 0.
    #[must_use]
    #[inline(always)]
    pub fn invert(&self) -> Self {
        Self(G::invert_scalar(&self.0))
    }
}

impl<G: PrimeGroup> From<u128> for Scalar<G> {
    #[cfg_attr(tiny, inline(always))]
    fn from(value: u128) -> Self {
        guarded(SMALL_STEP, || Self(Residue::from_u128(value)))
    }
}

impl<G: PrimeGroup> From<u64> for Scalar<G> {
    #[cfg_attr(tiny, inline(always))]
    fn from(value: u64) -> Self {
        Self::from(u128::from(value))
    }
}

impl<G: PrimeGroup> Default for Scalar<G> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<G: PrimeGroup> ConstantTimeEq for Scalar<G> {
    #[inline(always)]
    fn ct_eq(&self, other: &Self) -> Choice {
        (self - other).is_zero()
    }
}

impl<G: PrimeGroup> ConditionallySelectable for Scalar<G> {
    #[inline(always)]
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        guarded(INLINE_STEP, || Self(Residue::select(choice.into(), &b.0, &a.0)))
    }
}

impl<G: PrimeGroup> Zeroize for Scalar<G> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

redacted!([G: PrimeGroup] Scalar<G>);
