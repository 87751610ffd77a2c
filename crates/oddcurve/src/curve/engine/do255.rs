//! The do255 encoding, on the machine at hand. `double_odd/by_w.rs` has its formulas.

use super::double_odd::Format;
use crate::backend::{Lanes, Machine, Mask, Powers, apart, dispatch};
use crate::curve::double_odd::by_w::{self, choose_doubled, exchange_z_and_t};
use crate::curve::double_odd::encoding::Coordinate;
use crate::curve::double_odd::{Curve, Stored, StoredAffine};
use crate::curve::model::Multiplier;
use crate::curve::{Chunk, in_lanes};
use crate::profile::PROFILE;

pub enum ByW {}

/// Twice the point, with Z and T exchanged.
#[cfg_attr(tiny, inline(never))]
fn doubled<C: Curve>(point: &Stored<C>) -> Stored<C> {
    fn on<C: Curve, B: Lanes<1>>(backend: B, point: &Stored<C>) -> Stored<C> {
        let twice = apart!(super::load::<C, B, 1>(backend, [point]).double());
        apart!(exchange_z_and_t(&super::store(twice.double_times(0))))
    }
    dispatch!(|machine| on(machine.single(), point))
}

impl Format for ByW {
    fn decode<C: Curve>(w: &Coordinate<C>) -> (StoredAffine<C>, Mask) {
        let [decoded] = dispatch!(|machine| by_w::decode(machine.single(), [w]));
        decoded
    }

    fn decode_each<C: Curve>(w: &[Coordinate<C>]) -> Chunk<(StoredAffine<C>, Mask)> {
        dispatch!(|machine| in_lanes(w, |w| by_w::decode(machine.chains().for_powers(), w)))
    }

    fn extend<C: Curve>(coordinates: &StoredAffine<C>) -> Stored<C> {
        let point = exchange_z_and_t(&coordinates.extend());
        Stored::select(coordinates.u.is_zero(), &Stored::IDENTITY, &point)
    }

    fn normalize<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        let either = super::normalize::<C>(&exchange_z_and_t(point));
        let [chosen] = dispatch!(|machine| by_w::choose(machine.single(), [&either]));
        chosen
    }

    fn normalize_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>> {
        let points: Chunk<_> = points.iter().map(exchange_z_and_t).collect();
        let either = super::normalize_each::<C>(&points);
        // Lanes that serve only chains would take their Legendre symbols one at a time.
        dispatch!(|machine| in_lanes(&either, |p| by_w::choose(machine.points().for_powers(), p)))
    }

    fn prescale<C: Curve>(k: &Multiplier<C>) -> Multiplier<C> {
        k.half()
    }

    #[cfg_attr(tiny, inline(never))]
    fn normalize_prescaled<C: Curve>(point: &Stored<C>) -> StoredAffine<C> {
        let twice = &doubled(point);
        let either = &apart!(super::normalize::<C>(twice));
        apart!(choose_doubled(twice, either))
    }

    fn normalize_prescaled_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>> {
        let twice: Chunk<_> = points.iter().map(doubled).collect();
        let either = super::normalize_each::<C>(&twice);
        twice.iter().zip(&either).map(|(twice, normal)| choose_doubled(twice, normal)).collect()
    }

    fn shared<C: Curve>(w: &Coordinate<C>) -> Coordinate<C> {
        w.square()
    }

    fn shared_by_ladder<C: Curve>(w: &Coordinate<C>, k: &Multiplier<C>) -> (Coordinate<C>, Mask) {
        dispatch!(|machine| by_w::shared_by_ladder(machine.serial(), w, k))
    }

    /// This ladder needs no square root, so it wins against small windows with no endomorphism.
    #[inline(always)]
    fn ladder_is_faster<C: Curve>() -> bool {
        PROFILE.compact && C::ENDOMORPHISM.is_none()
    }
}
