//! Group elements.

use core::fmt;

use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::DefaultIsZeroes;

use super::jq255::{self, Framed};
use super::{Group, Message, Scalar};
use crate::Error;
use crate::backend::{Mask, Portable, declassify, dispatch};
use crate::curve::double_odd::{Affine, Point};
use crate::error::exactly;
use crate::field::Gf;
use crate::scheme::debug_bytes;

/// An element of a group of prime order.
///
/// Everything without `_vartime` in its name takes constant time. An element is `Copy`, so it is
/// not wiped on drop, and it prints its encoding.
#[derive(Clone, Copy)]
pub struct Element<G: Group>(pub(super) Point<Portable, G::Curve>);

/// The point that an encoding describes.
#[derive(Clone, Copy)]
pub(super) struct Normal<G: Group>(pub Affine<Portable, G::Curve>);

/// What decoding found. The point is the identity unless the bytes are on the curve.
#[derive(Clone, Copy)]
pub(super) struct Decoded<G: Group> {
    pub point: Normal<G>,
    pub in_range: Mask,
    pub on_curve: Mask,
}

impl<G: Group> Normal<G> {
    pub fn to_bytes(self) -> [u8; 32] {
        self.0.u.to_bytes()
    }

    pub fn to_element(self) -> Element<G> {
        Element(self.0.extend())
    }
}

impl<G: Group> Decoded<G> {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let (u, in_range) = Gf::<Portable, G::Curve>::from_bytes(bytes);
        dispatch!(|backend| {
            let (point, on_curve) = Affine::decode(backend, Gf::new(u.0));
            Self { point: Normal(point.on(Portable)), in_range, on_curve }
        })
    }

    /// Whether the bytes encode an element other than the identity.
    pub fn is_public_key(&self) -> Mask {
        self.in_range & !self.point.0.u.is_zero()
    }

    /// The point, or why there is none. This makes the verdict public.
    pub fn element(&self) -> Result<Normal<G>, Error> {
        if !declassify(self.in_range).is_set_vartime() {
            return Err(Error::ElementOutOfRange);
        }
        if !declassify(self.on_curve).is_set_vartime() {
            return Err(Error::NotOnCurve);
        }
        Ok(self.point)
    }

    /// [`Self::element`], refusing the identity too.
    pub fn public_key(&self) -> Result<Normal<G>, Error> {
        let point = self.element()?;
        if !declassify(self.is_public_key()).is_set_vartime() {
            return Err(Error::Identity);
        }
        Ok(point)
    }
}

impl<G: Group> Element<G> {
    /// The neutral element. It is encoded as 32 zero bytes.
    pub const IDENTITY: Self = Self(Point::IDENTITY);
    /// The specification's generator G.
    pub const GENERATOR: Self = Self(Point::GENERATOR);

    /// Decodes an element. Each has one encoding only. The time taken shows whether the bytes are
    /// valid, and nothing else.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::ElementOutOfRange`] or [`Error::NotOnCurve`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Decoded::new(exactly(bytes)?).element().map(Normal::to_element)
    }

    /// Decodes an element other than the identity.
    ///
    /// # Errors
    ///
    /// Those of [`from_bytes`](Self::from_bytes), or [`Error::Identity`].
    pub fn from_bytes_non_identity(bytes: &[u8]) -> Result<Self, Error> {
        Decoded::new(exactly(bytes)?).public_key().map(Normal::to_element)
    }

    /// The canonical encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.normalize().to_bytes()
    }

    pub(super) fn normalize(&self) -> Normal<G> {
        dispatch!(|backend| Normal(self.0.on(backend).normalize().on(Portable)))
    }

    /// Whether this is the neutral element.
    pub fn is_identity(&self) -> Choice {
        self.0.is_identity().into()
    }

    /// Twice this.
    #[must_use]
    pub fn double(&self) -> Self {
        self.double_times(1)
    }

    /// 2^`count` times this, faster than doubling `count` times. The count is public.
    #[must_use]
    pub fn double_times(&self, count: u32) -> Self {
        dispatch!(|backend| Self(self.0.on(backend).double_times(count).on(Portable)))
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        dispatch!(|backend| Self(
            self.0.on(backend).add(&other.0.on(backend)).extend().on(Portable)
        ))
    }

    pub(super) fn times(&self, k: &Scalar<G>) -> Self {
        dispatch!(|backend| Self(self.0.on(backend).mul([&k.0]).on(Portable)))
    }

    /// `k` times the generator, several times faster than `GENERATOR * k`.
    pub fn mul_base(k: &Scalar<G>) -> Self {
        dispatch!(|backend| Self(Point::mul_base(backend, &k.0).on(Portable)))
    }

    /// `self * k + GENERATOR * s`. The time taken depends on both scalars, which must be public.
    #[must_use]
    pub fn mul_add_base_vartime(&self, k: &Scalar<G>, s: &Scalar<G>) -> Self {
        dispatch!(|backend| {
            Self(self.0.on(backend).mul_add_base_vartime(backend, &k.0, &s.0).on(Portable))
        })
    }

    /// `GENERATOR * s - self * c` for public scalars, with half the doublings of a full product.
    pub(super) fn commitment_vartime(&self, c: u128, s: &Scalar<G>) -> Self {
        let c = *Scalar::<G>::from(c).0.value();
        dispatch!(|backend| {
            Self(
                self.0.neg().on(backend).mul_short_add_base_vartime(backend, &c, &s.0).on(Portable),
            )
        })
    }

    /// The specification's hash to the group. Nobody knows the result's discrete logarithm.
    pub fn hash(message: Message<'_, G::Suite>) -> Self {
        Self::hash_framed(message.frame(&message.digest()))
    }

    /// Hashes `data` to the group. Each `domain` gives a function that is independent of the
    /// others and of [`hash`](Self::hash).
    ///
    /// This is the specification's hash over a third kind of message, which is our own:
    /// `msg = 0x44 || length of domain in 8 little-endian bytes || domain || data`.
    pub fn hash_with_domain(domain: &[u8], data: &[u8]) -> Self {
        Self::hash_framed(Framed::in_domain(&jq255::length(domain), domain, data))
    }

    fn hash_framed(message: Framed<'_>) -> Self {
        let [first, second] = jq255::to_element(message);
        Self::map(&first.hash()) + Self::map(&second.hash())
    }

    /// The specification's map, from a little-endian integer taken modulo the field's prime.
    ///
    /// It is neither uniform nor one-way. Protocols usually want [`hash`](Self::hash).
    pub fn map(bytes: &[u8; 32]) -> Self {
        dispatch!(|backend| Self(Point::map(backend, Gf::from_bytes(bytes).0).on(Portable)))
    }
}

impl<G: Group> Default for Element<G> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// Zeroizing an element overwrites it with the identity.
impl<G: Group> DefaultIsZeroes for Element<G> {}

impl<G: Group> ConstantTimeEq for Element<G> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.equals(&other.0).into()
    }
}

impl<G: Group> ConditionallySelectable for Element<G> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Point::select(choice.into(), &b.0, &a.0))
    }
}

impl<G: Group> fmt::Debug for Element<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug_bytes(f, "Element", &self.to_bytes())
    }
}
