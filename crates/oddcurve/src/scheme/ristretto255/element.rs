//! Group elements.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::Scalar;
use crate::Error;
use crate::backend::Mask;
use crate::curve::edwards::{Edwards, Stored, ristretto};
use crate::error::exactly;
use crate::field::Gf;
use crate::scheme::element::arithmetic;
use crate::scheme::refuse_unless;

/// An element of ristretto255.
///
/// Everything without `_vartime` in its name takes constant time. An element is `Copy`, so it is
/// not wiped on drop, and it prints its encoding.
#[derive(Clone, Copy)]
pub struct Element(pub(in crate::scheme) Stored);

impl Element {
    /// The neutral element. It is encoded as 32 zero bytes.
    pub const IDENTITY: Self = Self(Stored::IDENTITY);
    /// The specification's generator.
    pub const GENERATOR: Self = Self(Stored::GENERATOR);

    /// Decodes an element. Each has one encoding only. The time taken shows whether the bytes are
    /// valid, and nothing else.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`] or [`Error::NotOnCurve`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (s, in_range) = Gf::from_bytes(exactly(bytes)?);
        Self::from_decoded(in_range, ristretto::decode(&s))
    }

    /// The element, or why there is none. This makes the verdict public.
    pub(super) fn from_decoded(
        in_range: Mask,
        (point, valid): (Stored, Mask),
    ) -> Result<Self, Error> {
        refuse_unless(in_range, Error::ElementOutOfRange)?;
        refuse_unless(valid, Error::NotOnCurve)?;
        Ok(Self(point))
    }

    /// Decodes an element other than the identity.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), or [`Error::Identity`].
    pub fn from_bytes_non_identity(bytes: &[u8]) -> Result<Self, Error> {
        let element = Self::from_bytes(bytes)?;
        refuse_unless(!ristretto::is_identity(&element.0), Error::Identity)?;
        Ok(element)
    }

    /// The specification's element derivation. From the output of a hash function such as SHA-512,
    /// it gives a uniform element whose discrete logarithm nobody knows.
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        Self(ristretto::from_uniform_bytes(bytes))
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        ristretto::encode(&self.0)
    }

    /// Whether this is the neutral element.
    pub fn is_identity(&self) -> Choice {
        ristretto::is_identity(&self.0).into()
    }
}

arithmetic!([] Element, Scalar, Edwards);

impl ConstantTimeEq for Element {
    fn ct_eq(&self, other: &Self) -> Choice {
        ristretto::equals(&self.0, &other.0).into()
    }
}

impl ConditionallySelectable for Element {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(ristretto::select(choice.into(), &b.0, &a.0))
    }
}
