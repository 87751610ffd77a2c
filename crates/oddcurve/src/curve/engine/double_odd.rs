//! Between double-odd points and single field elements: encodings, and the map to the group.

use crate::backend::{Lanes, Machine, Mask, Powers, dispatch};
use crate::curve::double_odd::encoding::{self, Coordinate};
use crate::curve::double_odd::{Curve, Stored, StoredAffine, ladder};
use crate::curve::law::Law;
use crate::curve::model::Multiplier;
use crate::curve::{CHUNK, Chunk, Long, in_lanes, in_lanes_or_singly};

/// The specification's map. It is neither uniform nor one-way.
pub fn map<C: Curve>(f: &Coordinate<C>) -> Stored<C> {
    dispatch!(|machine| super::store(encoding::map(machine.single(), [f])))
}

/// For a chunk of pairs, the sum of their [`map`]s.
pub fn map_sum_each<C: Curve>(pairs: &[[Coordinate<C>; 2]]) -> Chunk<Stored<C>> {
    fn on<C: Curve, B: Lanes<N>, const N: usize>(
        lanes: B,
        pairs: &[[Coordinate<C>; 2]],
    ) -> Chunk<Stored<C>> {
        let step = |pairs: [&[Coordinate<C>; 2]; N]| {
            let half = |i: usize| encoding::map(lanes, pairs.map(|pair| &pair[i]));
            half(0).add(&half(1)).extend().store()
        };
        in_lanes_or_singly(pairs, step, |[f, g]| super::add::<C>(&map(f), &map(g)))
    }
    dispatch!(|machine| on(machine.chains().for_powers(), pairs))
}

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

    /// [`Self::normalize_prescaled`] for a public point.
    #[inline(always)]
    fn normalize_prescaled_vartime<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        Self::normalize_prescaled(point)
    }

    /// The same for a long chunk.
    #[inline(always)]
    fn normalize_prescaled_each_vartime<C: Curve>(points: &[Stored<C>]) -> Long<StoredAffine<C>> {
        points.chunks(CHUNK).flat_map(Self::normalize_prescaled_each).collect()
    }

    /// What key exchange takes from the shared element, given its encoding.
    fn shared<C: Curve>(x: &Coordinate<C>) -> Coordinate<C>;

    /// [`Self::shared`] of k P by the ladder, given the encoding of P, and whether that is an
    /// encoding. For the identity the first result means nothing.
    fn shared_by_ladder<C: Curve>(x: &Coordinate<C>, k: &Multiplier<C>) -> (Coordinate<C>, Mask);

    /// What [`Self::shared_by_ladder`] gives, if this machine can decode while it multiplies.
    #[cfg(lanes)]
    #[inline(always)]
    fn shared_by_isogenies<C: Curve>(
        _: &Coordinate<C>,
        _: &Multiplier<C>,
    ) -> Option<(Coordinate<C>, Mask)> {
        None
    }

    /// Whether [`Self::shared_by_ladder`] beats decoding and multiplying.
    #[inline(always)]
    fn ladder_is_faster<C: Curve>() -> bool {
        false
    }
}

/// jq255 writes the u of the point whose e is even.
pub enum ByU {}

impl Format for ByU {
    fn decode<C: Curve>(u: &Coordinate<C>) -> (StoredAffine<C>, Mask) {
        let [decoded] = dispatch!(|machine| encoding::decode(machine.single(), [u]));
        decoded
    }

    fn decode_each<C: Curve>(u: &[Coordinate<C>]) -> Chunk<(StoredAffine<C>, Mask)> {
        dispatch!(|machine| in_lanes(u, |u| encoding::decode(machine.chains().for_powers(), u)))
    }

    #[inline(always)]
    fn extend<C: Curve>(coordinates: &StoredAffine<C>) -> Stored<C> {
        coordinates.extend()
    }

    #[inline(always)]
    fn normalize<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        super::normalize::<C>(point)
    }

    fn normalize_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>> {
        super::normalize_each::<C>(points)
    }

    #[inline(always)]
    fn normalize_prescaled_vartime<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        super::normalize_vartime::<C>(point)
    }

    fn normalize_prescaled_each_vartime<C: Curve>(points: &[Stored<C>]) -> Long<StoredAffine<C>> {
        super::normalize_each_vartime::<C>(points)
    }

    #[inline(always)]
    fn shared<C: Curve>(u: &Coordinate<C>) -> Coordinate<C> {
        *u
    }

    fn shared_by_ladder<C: Curve>(u: &Coordinate<C>, k: &Multiplier<C>) -> (Coordinate<C>, Mask) {
        let (point, valid) = &Self::decode(u);
        (dispatch!(|machine| ladder::mul(machine.serial(), point, k)), *valid)
    }

    #[cfg(lanes)]
    #[inline(always)]
    fn shared_by_isogenies<C: Curve>(
        u: &Coordinate<C>,
        k: &Multiplier<C>,
    ) -> Option<(Coordinate<C>, Mask)> {
        use super::Layout;

        if const { C::ENDOMORPHISM.is_none() } {
            return None;
        }
        dispatch!(|machine| machine.spread().by_isogenies(machine.serial(), machine.points(), u, k))
    }
}
