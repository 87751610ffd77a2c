//! The same operations on a chunk of independent items, one in each lane.

use super::{Coordinate, decode_in_lanes, load, map_in_lanes};
use crate::backend::{Lanes, Mask, dispatch, invert_each, routine};
use crate::curve::chunk::groups;
#[cfg(parallel)]
use crate::curve::double_odd::wide_comb::{Product, sums_in_lanes};
use crate::curve::double_odd::{Curve, Multiplier, Stored, StoredAffine};
use crate::curve::law::Law;
use crate::curve::mul::windows;
use crate::curve::{Chunk, in_lanes};
use crate::field::Gf;

/// [`normalize`](super::normalize), with one inversion for all.
pub fn normalize_each<C: Curve>(points: &[Stored<C>]) -> Chunk<StoredAffine<C>> {
    fn on<B: Lanes<N>, C: Curve, const N: usize>(
        backend: B,
        points: &[Stored<C>],
    ) -> Chunk<StoredAffine<C>> {
        routine!(B, {
            let mut inverses = Chunk::new();
            for group in groups::<_, N>(points) {
                inverses.push(B::pack::<C>(group.map(|point| point.z.0)));
            }
            invert_each::<B, C, _>(&mut inverses);
            let mut normal = Chunk::new();
            for (group, inverse) in groups(points).zip(&inverses) {
                let lanes = load(backend, group).normalize(&Gf::new(*inverse)).store();
                normal.extend(lanes.into_iter().take(points.len() - normal.len()));
            }
            normal
        })
    }
    dispatch!(any | lanes | on(lanes, points))
}

/// [`decode`](super::decode).
pub fn decode_each<C: Curve>(u: &[Coordinate<C>]) -> Chunk<(StoredAffine<C>, Mask)> {
    dispatch!(any | lanes | in_lanes(u, |u| decode_in_lanes(lanes, u)))
}

/// The sum of the [`map`](super::map)s of two inputs.
pub fn map_sum_each<C: Curve>(pairs: &[[Coordinate<C>; 2]]) -> Chunk<Stored<C>> {
    dispatch!(
        any | lanes
            | in_lanes(pairs, |pairs| {
                let half = |i: usize| map_in_lanes(lanes, pairs.map(|pair| &pair[i]));
                half(0).add(&half(1)).extend().store()
            })
    )
}

/// [`mul`](super::mul).
pub fn mul_each<C: Curve>(products: &[(Stored<C>, &Multiplier<C>)]) -> Chunk<Stored<C>> {
    dispatch!(
        any | lanes
            | in_lanes(products, |products| {
                let points = load(lanes, products.map(|(point, _)| point));
                windows::mul(points, products.map(|(_, k)| *k)).store()
            })
    )
}

/// [`mul_base`](super::mul_base).
pub fn mul_base_each<C: Curve>(k: &[&Multiplier<C>]) -> Chunk<Stored<C>> {
    dispatch!(|_serial| k.iter().map(|k| super::mul_base(k)).collect(), |parallel| in_lanes(
        k,
        |k| { sums_in_lanes::<_, C>(parallel, &[Product::generator::<C>(k.map(|k| *k))]).store() }
    ),)
}

/// [`commitment_vartime`](super::commitment_vartime), for public (Q, c, s).
pub fn commitments_vartime<C: Curve>(
    items: &[(Stored<C>, u128, &Multiplier<C>)],
) -> Chunk<Stored<C>> {
    dispatch!(
        |_serial| items.iter().map(|(q, c, s)| super::commitment_vartime(q, *c, s)).collect(),
        |parallel| in_lanes(items, |items| {
            let minus_q = load(parallel, items.map(|(q, ..)| q.neg()).each_ref());
            let minus_cq = windows::mul_short(minus_q, items.map(|(_, c, _)| *c));
            let sg = sums_in_lanes(parallel, &[Product::generator::<C>(items.map(|(.., s)| *s))]);
            minus_cq.add(&sg).extend().store()
        }),
    )
}
