//! The group ristretto255.

use core::iter::zip;

use super::{Definition, Element, PrimeGroup};
use crate::Error;
use crate::backend::{Mask, guarded};
use crate::curve::Chunk;
use crate::curve::edwards::{Edwards, Stored, ristretto};
use crate::curve::engine::edwards as engine;
use crate::error::refuse_unless;
use crate::field::Gf;
use crate::profile::{Family, depth};

/// Names the group as a type parameter.
#[derive(Clone, Copy, Debug)]
pub enum Ristretto255 {}

impl PrimeGroup for Ristretto255 {}

/// The point, or why there is none. This makes the verdict public.
fn checked(in_range: Mask, (point, valid): (Stored, Mask)) -> Result<Stored, Error> {
    refuse_unless(in_range, Error::ElementOutOfRange)?;
    refuse_unless(valid, Error::NotOnCurve)?;
    Ok(point)
}

impl Definition for Ristretto255 {
    const LABEL: &'static str = "ristretto255";
    const FAMILY: Family = Family::Curve25519;

    type Model = Edwards;

    const GENERATOR: Stored = Stored::GENERATOR;

    fn decode(bytes: &[u8; 32]) -> Result<Stored, Error> {
        let (s, in_range) = Gf::from_bytes(bytes);
        checked(in_range, engine::decode_ristretto(&s))
    }

    #[inline(always)]
    fn decode_each(encodings: &[&[u8; 32]]) -> Chunk<Result<Stored, Error>> {
        let (s, in_range): (Chunk<_>, Chunk<_>) =
            encodings.iter().map(|bytes| Gf::from_bytes(bytes)).unzip();
        let decoded = zip(in_range, engine::decode_ristretto_each(&s));
        decoded.map(|(in_range, decoded)| checked(in_range, decoded)).collect()
    }

    fn encode(point: &Stored) -> [u8; 32] {
        engine::encode_ristretto(point)
    }

    #[inline(always)]
    fn encode_each(points: &[Stored]) -> Chunk<[u8; 32]> {
        engine::encode_ristretto_each(points)
    }

    fn equals(p: &Stored, q: &Stored) -> Mask {
        ristretto::equals(p, q)
    }

    fn is_identity(point: &Stored) -> Mask {
        ristretto::is_identity(point)
    }

    fn select(mask: Mask, a: &Stored, b: &Stored) -> Stored {
        ristretto::select(mask, a, b)
    }
}

impl Element<Ristretto255> {
    /// The specification's element derivation. From the output of a hash function such as SHA-512,
    /// it gives a uniform element whose discrete logarithm nobody knows.
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        guarded(depth::HASH_TO_GROUP.of(Family::Curve25519), || {
            Self(engine::derive_ristretto(bytes))
        })
    }
}

/// [`Element::from_uniform_bytes`] for a chunk.
pub fn derive_each(items: &[impl core::borrow::Borrow<[u8; 64]>]) -> Chunk<Element<Ristretto255>> {
    let items: Chunk<_> = items.iter().map(|bytes| *bytes.borrow()).collect();
    super::batch::elements(&engine::derive_ristretto_each(&items))
}
