//! What the scheme needs of a group: a curve, a name and an encoding.

use crate::Error;
use crate::backend::declassify;
use crate::curve::double_odd::{CurveE, CurveS};
use crate::curve::model::Model;
use crate::curve::{Chunk, engine};
use crate::error::exactly;
use crate::scheme::double_odd::{self, Jq255e, Jq255s};
use crate::scheme::refuse_unless;
use crate::scheme::scalar::{HasScalars, Scalar};
#[cfg(feature = "ristretto255")]
use crate::{
    curve::edwards::Edwards,
    scheme::ristretto255::{self, Ristretto255},
};

/// A group with identity-based signatures: [`Jq255e`], [`Jq255s`] or `Ristretto255`. It cannot be
/// implemented outside this crate.
pub trait Group: SealedGroup + Send + Sync {}

pub type Point<G> = <<G as SealedGroup>::Model as Model>::Stored;

#[doc(hidden)]
pub trait SealedGroup: HasScalars {
    /// The group's name, as it goes into hashes.
    const LABEL: &'static str;

    type Model: Model<Order = Self::Order>;

    /// Refuses the identity.
    fn decode(bytes: &[u8; 32]) -> Result<Point<Self>, Error>;
    fn decode_each(encodings: &[&[u8; 32]]) -> Chunk<Result<Point<Self>, Error>>;

    fn encode(point: &Point<Self>) -> [u8; 32];
    fn encode_each(points: &[Point<Self>]) -> Chunk<[u8; 32]>;
}

macro_rules! group {
    ($group:ty, $label:literal, $model:ty, $element:ty, $($batch:ident)::+) => {
        const _: () = {
            use crate::scheme::$($batch)::+ as batch;

            type Element = $element;

            impl Group for $group {}

            impl SealedGroup for $group {
                const LABEL: &'static str = $label;

                type Model = $model;

                #[inline]
                fn decode(bytes: &[u8; 32]) -> Result<Point<Self>, Error> {
                    Element::from_bytes_non_identity(bytes).map(|element| element.0)
                }

                #[inline]
                fn decode_each(encodings: &[&[u8; 32]]) -> Chunk<Result<Point<Self>, Error>> {
                    let point = |element: Element| {
                        refuse_unless((!element.is_identity()).into(), Error::Identity)?;
                        Ok(element.0)
                    };
                    batch::decode(encodings).into_iter().map(|element| point(element?)).collect()
                }

                #[inline]
                fn encode(point: &Point<Self>) -> [u8; 32] {
                    Element { 0: *point }.to_bytes()
                }

                #[inline]
                fn encode_each(points: &[Point<Self>]) -> Chunk<[u8; 32]> {
                    let elements: Chunk<_> = points.iter().map(|&p| Element { 0: p }).collect();
                    batch::encode(&*elements).into_iter().collect()
                }
            }
        };
    };
}

group!(Jq255e, "jq255e", CurveE, double_odd::Element<Jq255e>, double_odd::batch::chunks);
group!(Jq255s, "jq255s", CurveS, double_odd::Element<Jq255s>, double_odd::batch::chunks);
#[cfg(feature = "ristretto255")]
group!(Ristretto255, "ristretto255", Edwards, ristretto255::Element, ristretto255::batch);

/// The encoding of k G, which thereby becomes public.
#[cfg_attr(little_ram, inline(never))]
pub fn commit<G: Group>(k: &Scalar<G>) -> [u8; 32] {
    declassify(G::encode(&engine::mul_base::<G::Model>(&k.0)))
}

/// A public element other than the identity, with its encoding.
#[derive(Clone, Copy)]
pub struct Public<G: Group> {
    pub point: Point<G>,
    pub bytes: [u8; 32],
}

impl<G: Group> Public<G> {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes = exactly(bytes)?;
        Ok(Self { point: G::decode(bytes)?, bytes: *bytes })
    }

    /// k G, for k other than 0. The point comes from the encoding, since the coordinates that a
    /// multiplication leaves tell something of k.
    pub fn of_secret(k: &Scalar<G>) -> Self {
        let bytes = commit(k);
        Self { point: G::decode(&bytes).unwrap_or(G::Model::IDENTITY), bytes }
    }
}
