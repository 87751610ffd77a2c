//! The two ways to write an element as one field element.

use super::encoding::{self, Coordinate};
use super::{Curve, Stored, StoredAffine, ladder};
use crate::backend::{Mask, dispatch};
use crate::curve::model::Multiplier;
use crate::curve::{Chunk, engine};

/// An encoding. It describes a point by two coordinates, of which it writes the second.
pub trait Format {
    /// The coordinates, and whether the input encodes an element. If not, the identity's.
    fn decode<C: Curve>(x: &Coordinate<C>) -> (StoredAffine<C>, Mask);
    fn decode_each<C: Curve>(x: &[Coordinate<C>]) -> Chunk<(StoredAffine<C>, Mask)>;

    fn extend<C: Curve>(coordinates: &StoredAffine<C>) -> Stored<C>;

    fn normalize<C: Curve>(point: &Stored<C>) -> StoredAffine<C>;
    fn normalize_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>>;

    /// What to multiply by in place of `k`, when the product is only wanted for its encoding.
    #[inline(always)]
    fn prescale<C: Curve>(k: &Multiplier<C>) -> Multiplier<C> {
        *k
    }

    /// The coordinates of k P, from P times [`Self::prescale`] of k.
    #[inline(always)]
    fn normalize_prescaled<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        Self::normalize(point)
    }

    #[inline(always)]
    fn normalize_prescaled_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>> {
        Self::normalize_each(points)
    }

    /// What key exchange takes from the shared element, given its encoding.
    fn shared<C: Curve>(x: &Coordinate<C>) -> Coordinate<C>;

    /// [`Self::shared`] of k P by the ladder, given the encoding of P, and whether that is an
    /// encoding. For the identity the first result means nothing.
    fn shared_by_ladder<C: Curve>(x: &Coordinate<C>, k: &Multiplier<C>) -> (Coordinate<C>, Mask);

    /// Whether [`Self::shared_by_ladder`] beats decoding and multiplying.
    #[inline(always)]
    fn ladder_is_faster<C: Curve>() -> bool {
        false
    }
}

/// jq255 writes the u of the point whose e is even.
pub enum ByU {}

impl Format for ByU {
    #[inline(always)]
    fn decode<C: Curve>(u: &Coordinate<C>) -> (StoredAffine<C>, Mask) {
        encoding::decode(u)
    }

    fn decode_each<C: Curve>(u: &[Coordinate<C>]) -> Chunk<(StoredAffine<C>, Mask)> {
        encoding::decode_each(u)
    }

    #[inline(always)]
    fn extend<C: Curve>(coordinates: &StoredAffine<C>) -> Stored<C> {
        coordinates.extend()
    }

    #[inline(always)]
    fn normalize<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        engine::normalize::<C>(point)
    }

    fn normalize_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>> {
        engine::normalize_each::<C>(points)
    }

    #[inline(always)]
    fn shared<C: Curve>(u: &Coordinate<C>) -> Coordinate<C> {
        *u
    }

    fn shared_by_ladder<C: Curve>(u: &Coordinate<C>, k: &Multiplier<C>) -> (Coordinate<C>, Mask) {
        let (point, valid) = &encoding::decode(u);
        (dispatch!(|serial| ladder::mul(serial, point, k)), *valid)
    }
}
