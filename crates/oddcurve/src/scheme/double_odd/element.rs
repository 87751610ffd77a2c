//! Group elements.

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use super::encoding::{Decoded, Normal};
use super::suite::{Framed, Protocol, Target, length};
use super::{Group, Message, Scalar};
use crate::Error;
use crate::curve::double_odd::{Stored, encoding};
use crate::error::exactly;
use crate::field::{Gf, Residue};
use crate::scheme::element::arithmetic;

/// An element of a group of prime order.
///
/// Everything without `_vartime` in its name takes constant time. An element is `Copy`, so it is
/// not wiped on drop, and it prints its encoding.
#[derive(Clone, Copy)]
pub struct Element<G: Group>(pub(in crate::scheme) Stored<G::Curve>);

impl<G: Group> Element<G> {
    /// The neutral element. It is encoded as 32 zero bytes.
    pub const IDENTITY: Self = Self(Stored::IDENTITY);
    /// The specification's generator G.
    pub const GENERATOR: Self = Self(Stored::GENERATOR);

    /// Decodes an element. Each has one encoding only. The time taken shows whether the bytes are
    /// valid, and nothing else.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`] or [`Error::NotOnCurve`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Decoded::new(exactly(bytes)?).element().map(|point| point.to_element())
    }

    /// Decodes an element other than the identity.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), or [`Error::Identity`].
    pub fn from_bytes_non_identity(bytes: &[u8]) -> Result<Self, Error> {
        Decoded::new(exactly(bytes)?).public_key().map(|point| point.to_element())
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        Normal::<G>::new(&self.0).to_bytes()
    }

    /// Whether this is the neutral element.
    pub fn is_identity(&self) -> Choice {
        self.0.is_identity().into()
    }

    /// The specification's hash to the group. Nobody knows the result's discrete logarithm.
    pub fn hash(message: Message<'_, G::Suite>) -> Self {
        Self::hash_framed(message.frame(&message.digest()))
    }

    /// Hashes `data` to the group. Each `domain` gives a function that is independent of the
    /// others and of [`hash`](Self::hash).
    ///
    /// This is the specification's hash over a third kind of message, which is our own:
    /// `msg = tag || length of domain in 8 little-endian bytes || domain || data`, where the tag
    /// is `0x44` in jq255 and `0x00` in do255.
    pub fn hash_with_domain(domain: &[u8], data: &[u8]) -> Self {
        Self::hash_framed(G::Suite::in_domain(&length(domain), domain, data))
    }

    fn hash_framed(message: Framed<'_>) -> Self {
        let [first, second] = &G::Suite::expand(G::NAME, Target::Element, message);
        Self::map(first) + Self::map(second)
    }

    /// The specification's map, from a little-endian integer taken modulo the field's prime.
    ///
    /// It is neither uniform nor one-way. Protocols usually want [`hash`](Self::hash).
    pub fn map(bytes: &[u8; 32]) -> Self {
        Self(encoding::map(&Gf::from_bytes(bytes).0))
    }
}

impl<G: Group> Scalar<G> {
    /// Hashes `data` to a uniform scalar. Each `domain` gives an independent function.
    ///
    /// The specifications have no such function. With `msg` as in [`Element::hash_with_domain`],
    /// this is [`from_uniform_bytes`](Self::from_uniform_bytes) of
    /// `BLAKE2s(0x03 || msg) || BLAKE2s(0x04 || msg)` in jq255, and of
    /// `SHAKE256(group name || "-hash-to-scalar:" || msg)` in do255.
    pub fn hash_with_domain(domain: &[u8], data: &[u8]) -> Self {
        let length = length(domain);
        let message = G::Suite::in_domain(&length, domain, data);
        let [low, high] = &G::Suite::expand(G::NAME, Target::Scalar, message);
        Self(Residue::from_wide_bytes(low, high))
    }
}

arithmetic!([G: Group] Element<G>, Scalar<G>, G::Curve);

impl<G: Group> ConstantTimeEq for Element<G> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.equals(&other.0).into()
    }
}

impl<G: Group> ConditionallySelectable for Element<G> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Stored::select(choice.into(), &b.0, &a.0))
    }
}
