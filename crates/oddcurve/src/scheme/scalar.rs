//! Scalars.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroize;

use super::refuse_unless;
use crate::Error;
use crate::backend::Modulus;
use crate::error::exactly;
use crate::field::Residue;
use crate::scheme::standard::redacted;

/// A group of prime order.
pub trait HasScalars: Copy + 'static {
    #[doc(hidden)]
    type Order: Modulus;
}

/// An integer modulo the group's prime order r. All arithmetic takes constant time.
///
/// A scalar prints as redacted. It is `Copy`, so it is **not wiped on drop**: keep a secret one in
/// [`zeroize::Zeroizing`], or in a key.
#[derive(Clone, Copy)]
pub struct Scalar<G: HasScalars>(pub(super) Residue<G::Order>);

impl<G: HasScalars> Scalar<G> {
    /// 0.
    pub const ZERO: Self = Self(Residue::ZERO);
    /// 1.
    pub const ONE: Self = Self(Residue::from_u128(1));

    /// Decodes 32 little-endian bytes. Only whether they are valid shows in the time taken.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], or [`Error::ScalarOutOfRange`] for r and above.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (residue, in_range) = Residue::from_bytes(exactly(bytes)?);
        refuse_unless(in_range, Error::ScalarOutOfRange)?;
        Ok(Self(residue))
    }

    /// A 256-bit little-endian integer, modulo r.
    pub fn from_bytes_reduced(bytes: &[u8; 32]) -> Self {
        Self(Residue::from_bytes(bytes).0)
    }

    /// A 512-bit little-endian integer, modulo r. Uniform bytes give a uniform scalar.
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        let halves = bytes.as_chunks().0;
        Self(Residue::from_wide_bytes(&halves[0], &halves[1]))
    }

    /// The value in [0, r), little-endian.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.to_bytes()
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> Choice {
        self.0.is_zero().into()
    }

    /// The inverse modulo r. That of 0 is 0.
    #[must_use]
    pub fn invert(&self) -> Self {
        Self(self.0.invert())
    }
}

impl<G: HasScalars> From<u128> for Scalar<G> {
    fn from(value: u128) -> Self {
        Self(Residue::from_u128(value))
    }
}

impl<G: HasScalars> From<u64> for Scalar<G> {
    fn from(value: u64) -> Self {
        u128::from(value).into()
    }
}

impl<G: HasScalars> Default for Scalar<G> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<G: HasScalars> ConstantTimeEq for Scalar<G> {
    fn ct_eq(&self, other: &Self) -> Choice {
        (self - other).is_zero()
    }
}

impl<G: HasScalars> ConditionallySelectable for Scalar<G> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Residue::select(choice.into(), &b.0, &a.0))
    }
}

impl<G: HasScalars> Zeroize for Scalar<G> {
    fn zeroize(&mut self) {
        self.0.zeroize();
    }
}

redacted!([G: HasScalars] Scalar<G>);
