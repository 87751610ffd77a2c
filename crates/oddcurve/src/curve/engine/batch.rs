//! The same operations on a chunk of independent items, one in each lane.

#[cfg(parallel)]
use super::wide_comb::mul_base_in_lanes;
use super::{Challenges, load};
use crate::backend::{Lanes, dispatch, invert_each, routine};
use crate::curve::Chunk;
use crate::curve::chunk::groups;
use crate::curve::law::InLanes;
use crate::curve::model::{Model, Multiplier};
#[cfg(parallel)]
use crate::curve::{
    in_lanes,
    law::Law,
    mul::{compact, windows},
};

/// [`normalize`](super::normalize), with one inversion for all.
pub fn normalize_each<M: Model>(points: &[M::Stored]) -> Chunk<M::Normal> {
    fn on<M: Model, B: Lanes<N>, const N: usize>(
        backend: B,
        points: &[M::Stored],
    ) -> Chunk<M::Normal> {
        routine!(B, {
            let mut inverses = Chunk::new();
            for group in groups::<_, N>(points) {
                inverses.push(B::pack::<M>(group.map(|point| *M::z(point))));
            }
            invert_each::<B, M, _>(&mut inverses);
            let mut normal = Chunk::new();
            for (group, inverse) in groups(points).zip(&inverses) {
                let lanes = load::<M, B, N>(backend, group).normalize(inverse);
                normal.extend(lanes.into_iter().take(points.len() - normal.len()));
            }
            normal
        })
    }
    dispatch! { any |lanes| on::<M, _, _>(lanes, points) }
}

/// [`mul`](super::mul).
pub fn mul_each<M: Model>(products: &[(M::Stored, &Multiplier<M>)]) -> Chunk<M::Stored> {
    dispatch! {
        |_serial| products.iter().map(|(p, k)| super::mul::<M>(p, k)).collect(),
        |parallel| in_lanes(products, |products| {
            let points = load::<M, _, 8>(parallel, products.map(|(point, _)| point));
            compact::mul_in_lanes(points, products.map(|(_, k)| *k)).store()
        }),
    }
}

/// [`mul_base`](super::mul_base).
pub fn mul_base_each<M: Model>(k: &[&Multiplier<M>]) -> Chunk<M::Stored> {
    dispatch! {
        |_serial| k.iter().map(|k| super::mul_base::<M>(k)).collect(),
        |parallel| in_lanes(k, |k| mul_base_in_lanes::<M, _>(parallel, k.map(|k| *k)).store()),
    }
}

/// [`commitment_vartime`](super::commitment_vartime), for public (Q, c, s).
#[inline]
pub fn commitments_vartime<M: Model>(
    challenges: Challenges,
    items: &[(M::Stored, Multiplier<M>, Multiplier<M>)],
) -> Chunk<M::Stored> {
    let single = |(q, c, s): &(_, _, _)| super::commitment_vartime::<M>(challenges, q, c, s);
    dispatch! {
        |_serial| items.iter().map(single).collect(),
        |parallel| in_lanes(items, |items| {
            let minus_q = load::<M, _, 8>(parallel, items.map(|(q, ..)| M::neg(q)).each_ref());
            let (c, s) = (items.map(|(_, c, _)| c), items.map(|(.., s)| s));
            let minus_cq = match challenges {
                Challenges::Half => windows::mul_short(minus_q, c),
                Challenges::Full => compact::mul_in_lanes(minus_q, c),
            };
            minus_cq.plus(&mul_base_in_lanes::<M, _>(parallel, s)).store()
        }),
    }
}

/// [`mul_vartime`](super::mul_vartime).
#[cfg(all(feature = "ibs", feature = "alloc"))]
pub fn mul_each_vartime<M: Model>(products: &[(M::Stored, &Multiplier<M>)]) -> Chunk<M::Stored> {
    dispatch! {
        |_serial| products.iter().map(|(p, k)| super::mul_vartime::<M>(p, k)).collect(),
        |_parallel| mul_each::<M>(products),
    }
}

/// `K` products, and the generator's multiplier.
#[cfg(feature = "ibs")]
type Sum<'a, M, const K: usize> =
    ([(&'a <M as Model>::Stored, &'a Multiplier<M>); K], &'a Multiplier<M>);

/// [`mul_add_base_vartime`](super::mul_add_base_vartime).
#[cfg(feature = "ibs")]
pub fn mul_add_base_each_vartime<M: Model, const K: usize, const TERMS: usize>(
    sums: &[Sum<'_, M, K>],
) -> Chunk<M::Stored> {
    let single =
        |(products, s): &Sum<'_, M, K>| super::mul_add_base_vartime::<M, K, TERMS>(products, s);
    dispatch! {
        |_serial| sums.iter().map(single).collect(),
        |parallel| in_lanes(sums, |sums| {
            let terms: [_; K] = core::array::from_fn(|i| {
                let products = sums.map(|(products, _)| products[i]);
                (load::<M, _, 8>(parallel, products.map(|(p, _)| p)), products.map(|(_, k)| k))
            });
            let base = mul_base_in_lanes::<M, _>(parallel, sums.map(|(_, s)| *s));
            windows::sum_of_products::<_, 8, K>(&terms).plus(&base).store()
        }),
    }
}
