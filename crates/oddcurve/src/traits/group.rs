//! Elements as the `group` crate's groups of prime order.

use group::cofactor::CofactorGroup;
use group::prime::PrimeGroup;
use group::{Group, GroupEncoding};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, CtOption};

use super::ff::Units;
use super::rand_core::random_bytes;
use crate::curve::double_odd::Curve;
use crate::curve::model::Model;
use crate::{Element, Scalar, double_odd};

/// A group with a way from 64 random bytes to an element whose logarithm nobody knows.
pub trait Uniform: crate::PrimeGroup<Model: Model<Order: Units>> {
    fn uniform_element(bytes: &[u8; 64]) -> Element<Self>;
}

impl<G: double_odd::Group<Curve: Curve<Order: Units>>> Uniform for G {
    fn uniform_element(bytes: &[u8; 64]) -> Element<G> {
        Element::hash_with_domain(b"random element", bytes)
    }
}

#[cfg(feature = "ristretto255")]
impl Uniform for crate::ristretto255::Ristretto255 {
    fn uniform_element(bytes: &[u8; 64]) -> Element<Self> {
        Element::from_uniform_bytes(bytes)
    }
}

impl<G: Uniform> Group for Element<G> {
    type Scalar = Scalar<G>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let element = G::uniform_element(&*random_bytes(rng)?);
        // The trait promises an element other than the identity, even from zeros.
        Ok(Self::conditional_select(&element, &Self::GENERATOR, element.is_identity()))
    }

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn double(&self) -> Self {
        self.double()
    }

    fn mul_by_generator(k: &Scalar<G>) -> Self {
        Self::mul_base(k)
    }
}

impl<G: Uniform> GroupEncoding for Element<G> {
    type Repr = [u8; 32];

    /// The time taken shows whether the bytes are valid, and nothing else.
    fn from_bytes(bytes: &[u8; 32]) -> CtOption<Self> {
        let element = Self::from_bytes(bytes);
        CtOption::new(element.unwrap_or_default(), u8::from(element.is_ok()).into())
    }

    fn from_bytes_unchecked(bytes: &[u8; 32]) -> CtOption<Self> {
        GroupEncoding::from_bytes(bytes)
    }

    fn to_bytes(&self) -> [u8; 32] {
        self.to_bytes()
    }
}

impl<G: Uniform> PrimeGroup for Element<G> {}

/// The cofactor is 1.
impl<G: Uniform> CofactorGroup for Element<G> {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, 1.into())
    }

    fn is_torsion_free(&self) -> Choice {
        1.into()
    }
}
