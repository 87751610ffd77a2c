//! Between bytes and elements, one at a time or a chunk at a time.

use super::{Element, Group};
use crate::Error;
use crate::backend::{Mask, declassify};
use crate::curve::Chunk;
use crate::curve::double_odd::{Stored, StoredAffine, encoding};
use crate::curve::engine;
use crate::error::exactly;
use crate::field::Gf;

/// The point that an encoding describes.
#[derive(Clone, Copy)]
pub struct Normal<G: Group>(pub StoredAffine<G::Curve>);

impl<G: Group> Normal<G> {
    /// With one inversion for the whole chunk.
    pub fn each(points: &[Stored<G::Curve>]) -> impl Iterator<Item = Self> + use<G> {
        engine::normalize_each::<G::Curve>(points).into_iter().map(Self)
    }

    pub fn to_bytes(self) -> [u8; 32] {
        self.0.u.to_bytes()
    }

    pub fn to_element(self) -> Element<G> {
        Element(self.0.extend())
    }
}

/// What decoding found. The point is the identity unless the bytes are on the curve.
#[derive(Clone, Copy)]
pub struct Decoded<G: Group> {
    pub point: Normal<G>,
    in_range: Mask,
    on_curve: Mask,
}

impl<G: Group> Decoded<G> {
    pub fn new(bytes: &[u8; 32]) -> Self {
        let (u, in_range) = Gf::from_bytes(bytes);
        let (point, on_curve) = encoding::decode(&u);
        Self { point: Normal(point), in_range, on_curve }
    }

    /// Decodes a chunk. An input of the wrong length gives an error, and its lane decodes zeros.
    pub fn each(
        inputs: impl IntoIterator<Item: AsRef<[u8]>>,
    ) -> impl Iterator<Item = Result<Self, Error>> {
        let parse = |input: &[u8]| {
            let bytes = exactly(input);
            let (u, in_range) = Gf::from_bytes(bytes.unwrap_or(&[0; 32]));
            (u, bytes.map(|_| in_range))
        };
        let (u, in_range): (Chunk<_>, Chunk<_>) =
            inputs.into_iter().map(|input| parse(input.as_ref())).unzip();
        encoding::decode_each(&u).into_iter().zip(in_range).map(|((point, on_curve), in_range)| {
            Ok(Self { point: Normal(point), in_range: in_range?, on_curve })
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
