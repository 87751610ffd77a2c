//! Between bytes and the elements of a double-odd group, one at a time or a chunk at a time.

use super::Integer;
use super::double_odd::DoubleOdd;
use crate::Error;
use crate::backend::Mask;
use crate::curve::double_odd::{Stored, StoredAffine};
use crate::curve::engine::double_odd::Format;
use crate::curve::{Chunk, engine};
use crate::error::refuse_unless;
use crate::field::Gf;

/// What to multiply by in place of `k`, for [`Canonical::of_product`].
#[inline(always)]
pub fn prescaled<G: DoubleOdd>(k: &Integer<G>) -> Integer<G> {
    G::Format::prescale::<G::Curve>(k)
}

/// The point that an encoding describes.
#[derive(Clone, Copy)]
pub struct Canonical<G: DoubleOdd>(pub StoredAffine<G::Curve>);

impl<G: DoubleOdd> Canonical<G> {
    pub fn new(point: &Stored<G::Curve>) -> Self {
        Self(G::Format::normalize(point))
    }

    /// Decodes an element other than the identity.
    #[cfg_attr(tiny, inline(never))]
    pub fn of_public_key(bytes: &[u8; 32]) -> Result<Self, Error> {
        Decoded::new(bytes).public_key()
    }

    /// With one inversion for the whole chunk.
    #[inline(always)]
    pub fn each(points: &[Stored<G::Curve>]) -> impl Iterator<Item = Self> + use<G> {
        G::Format::normalize_each(points).into_iter().map(Self)
    }

    /// From a sum of products by scalars that were [`prescaled`].
    pub fn of_product(point: &Stored<G::Curve>) -> Self {
        Self(G::Format::normalize_prescaled(point))
    }

    /// k G.
    #[cfg_attr(tiny, inline(never))]
    pub fn of_generator_times(k: &Integer<G>) -> Self {
        Self::of_product(&engine::mul_base::<G::Curve>(&prescaled::<G>(k)))
    }

    #[inline(always)]
    pub fn of_products(points: &[Stored<G::Curve>]) -> impl Iterator<Item = Self> + use<G> {
        G::Format::normalize_prescaled_each(points).into_iter().map(Self)
    }

    /// [`Self::of_product`] for a public point.
    pub fn of_product_vartime(point: &Stored<G::Curve>) -> Self {
        Self(G::Format::normalize_prescaled_vartime(point))
    }

    /// The same for a long chunk.
    #[inline(always)]
    pub fn of_products_vartime(points: &[Stored<G::Curve>]) -> impl Iterator<Item = Self> + use<G> {
        G::Format::normalize_prescaled_each_vartime(points).into_iter().map(Self)
    }

    /// What key exchange hashes of a shared element.
    pub fn to_shared_bytes(self) -> [u8; 32] {
        G::Format::shared(&self.0.u).to_bytes()
    }

    pub fn to_bytes(self) -> [u8; 32] {
        self.0.u.to_bytes()
    }

    #[cfg_attr(tiny, inline(never))]
    pub fn extend(&self) -> Stored<G::Curve> {
        G::Format::extend(&self.0)
    }
}

/// What decoding found. The point is the identity unless the bytes are on the curve.
#[derive(Clone, Copy)]
pub struct Decoded<G: DoubleOdd> {
    pub point: Canonical<G>,
    in_range: Mask,
    on_curve: Mask,
}

impl<G: DoubleOdd> Decoded<G> {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let (u, in_range) = Gf::from_bytes(bytes);
        let (point, on_curve) = G::Format::decode(&u);
        Self { point: Canonical(point), in_range, on_curve }
    }

    /// Decodes a chunk.
    #[inline(always)]
    pub fn each(encodings: &[&[u8; 32]]) -> impl Iterator<Item = Self> + use<G> {
        let (u, in_range): (Chunk<_>, Chunk<_>) =
            encodings.iter().map(|bytes| Gf::from_bytes(bytes)).unzip();
        let decoded = G::Format::decode_each(&u).into_iter().zip(in_range);
        decoded.map(|((point, on_curve), in_range)| Self {
            point: Canonical(point),
            in_range,
            on_curve,
        })
    }

    /// Whether the bytes encode an element other than the identity.
    pub fn is_public_key(&self) -> Mask {
        self.in_range & !self.point.0.u.is_zero()
    }

    /// The point, or why there is none. This makes the verdict public.
    pub fn element(&self) -> Result<Canonical<G>, Error> {
        refuse_unless(self.in_range, Error::ElementOutOfRange)?;
        refuse_unless(self.on_curve, Error::NotOnCurve)?;
        Ok(self.point)
    }

    /// [`Self::element`], refusing the identity too.
    pub fn public_key(&self) -> Result<Canonical<G>, Error> {
        let point = self.element()?;
        refuse_unless(self.is_public_key(), Error::Identity)?;
        Ok(point)
    }
}
