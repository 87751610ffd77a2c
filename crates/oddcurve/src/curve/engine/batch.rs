//! The same operations on a chunk of independent items, one in each lane.

use super::fixed_base::one_in_each_lane;
use super::{Challenges, load};
use crate::backend::{
    Blake2s, Bounded, Lanes, Machine, Points, Prime, U256, dispatch, halt, invert_each, routine,
};
use crate::curve::chunk::groups;
use crate::curve::law::{InLanes, Law};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::{compact, windows};
use crate::curve::{CHUNK, Chunk, in_lanes, in_lanes_or_singly};

/// Maps `items` a group at a time, given the inverses of their denominators, for one inversion.
#[inline(always)]
pub(super) fn with_inverses<P: Prime, B: Lanes<N>, I, O: Copy, const N: usize>(
    items: &[I],
    denominator: impl Fn(&I) -> U256,
    step: impl Fn([&I; N], &B::Limbs) -> [O; N],
) -> Chunk<O> {
    #[inline(always)]
    fn within<P: Prime, B: Lanes<N>, I, O: Copy, const N: usize, const GROUPS: usize>(
        items: &[I],
        denominator: impl Fn(&I) -> U256,
        step: impl Fn([&I; N], &B::Limbs) -> [O; N],
    ) -> Chunk<O> {
        routine!(B, {
            let mut inverses = Bounded::<_, GROUPS>::new();
            for group in groups::<_, N>(items) {
                inverses.push(B::pack::<P>(group.map(&denominator)));
            }
            invert_each::<B, P, _>(&mut inverses);
            let mut inverses = inverses.iter();
            in_lanes(
                items,
                #[inline(always)]
                |group| step(group, inverses.next().unwrap_or_else(|| halt())),
            )
        })
    }
    // Vectors are large, and wide ones make fewer groups.
    match const { N >= 8 } {
        true => within::<P, B, I, O, N, { CHUNK.div_ceil(8) }>(items, denominator, step),
        false => within::<P, B, I, O, N, CHUNK>(items, denominator, step),
    }
}

/// [`normalize`](super::normalize), with one inversion for all.
pub fn normalize_each<M: Model>(points: &[M::Stored]) -> Chunk<M::Normal> {
    fn on<M: Model, B: Lanes<N>, const N: usize>(
        lanes: B,
        points: &[M::Stored],
    ) -> Chunk<M::Normal> {
        with_inverses::<M, B, _, _, N>(
            points,
            |point| *M::z(point),
            #[inline(always)]
            |group, inverse| load::<M, B, N>(lanes, group).normalize(inverse),
        )
    }
    dispatch!(|machine| on::<M, _, _>(machine.points(), points))
}

/// Each point as a summand, with one inversion for all.
#[cfg(feature = "alloc")]
pub fn summands_each<M: Model>(points: &[M::Stored]) -> Chunk<M::Row> {
    fn on<M: Model, B: Lanes<N>, const N: usize>(lanes: B, points: &[M::Stored]) -> Chunk<M::Row> {
        with_inverses::<M, B, _, _, N>(
            points,
            M::summand_denominator,
            #[inline(always)]
            |group, inverse| load::<M, B, N>(lanes, group).to_summands(inverse),
        )
    }
    dispatch!(|machine| on::<M, _, _>(machine.points(), points))
}

/// A point and its multiplier.
type Product<'a, M> = (<M as Model>::Stored, &'a Multiplier<M>);

/// [`mul`](super::mul).
pub fn mul_each<M: Model>(products: &[Product<'_, M>]) -> Chunk<M::Stored> {
    dispatch!(|machine| products_on::<M, _, _>(machine.points(), products, super::mul::<M>))
}

/// [`mul_vartime`](super::mul_vartime).
#[cfg(all(feature = "ibs", feature = "alloc"))]
pub fn mul_each_vartime<M: Model>(products: &[Product<'_, M>]) -> Chunk<M::Stored> {
    dispatch!(|machine| products_on::<M, _, _>(machine.points(), products, super::mul_vartime::<M>))
}

/// Lanes move in step, so public scalars gain nothing there.
fn products_on<M: Model, B: Lanes<N>, const N: usize>(
    backend: B,
    products: &[Product<'_, M>],
    single: fn(&M::Stored, &Multiplier<M>) -> M::Stored,
) -> Chunk<M::Stored> {
    let single = |(p, k): &Product<'_, M>| single(p, k);
    if const { N == 1 } {
        return products.iter().map(single).collect();
    }
    let step = |products: [&Product<'_, M>; N]| {
        let points = load::<M, B, N>(backend, products.map(|(point, _)| point));
        compact::mul_in_lanes(points, products.map(|(_, k)| *k)).store()
    };
    in_lanes_or_singly(products, step, single)
}

/// Q, c and s.
type Equation<M> = (<M as Model>::Stored, Multiplier<M>, Multiplier<M>);

/// [`commitment_vartime`](super::commitment_vartime), for public inputs.
#[inline]
pub fn commitments_vartime<M: Model>(
    challenges: Challenges,
    items: &[Equation<M>],
) -> Chunk<M::Stored> {
    #[inline]
    fn on<M: Model, B: Points<N>, const N: usize>(
        backend: B,
        challenges: Challenges,
        items: &[Equation<M>],
    ) -> Chunk<M::Stored> {
        if const { N == 1 } {
            let single = |(q, c, s): &(_, _, _)| {
                super::commitment_vartime::<M, { crate::profile::WHOLE }, _>(
                    challenges,
                    || *q,
                    c,
                    s,
                    |r| *r,
                )
            };
            return items.iter().map(single).collect();
        }
        in_lanes(items, |items| {
            let minus_q = load::<M, B, N>(backend, items.map(|(q, ..)| M::neg(q)).each_ref());
            let (c, s) = (items.map(|(_, c, _)| c), items.map(|(.., s)| s));
            let minus_cq = match challenges {
                Challenges::Half => windows::mul_short(minus_q, c),
                Challenges::Full => compact::mul_in_lanes(minus_q, c),
            };
            minus_cq.plus(&one_in_each_lane::<M, B, N>(s)).store()
        })
    }
    dispatch!(|machine| on::<M, _, _>(machine.points(), challenges, items))
}

/// `K` products, and the generator's multiplier.
#[cfg(any(feature = "ed25519", feature = "ibs"))]
type Sum<'a, M, const K: usize> =
    ([(&'a <M as Model>::Stored, &'a Multiplier<M>); K], &'a Multiplier<M>);

/// [`mul_add_base_vartime`](super::mul_add_base_vartime).
#[cfg(any(feature = "ed25519", feature = "ibs"))]
pub fn mul_add_base_each_vartime<M: Model, const K: usize, const TERMS: usize>(
    sums: &[Sum<'_, M, K>],
) -> Chunk<M::Stored> {
    fn on<M: Model, B: Points<N>, const N: usize, const K: usize, const TERMS: usize>(
        backend: B,
        sums: &[Sum<'_, M, K>],
    ) -> Chunk<M::Stored> {
        if const { N == 1 } {
            let single = super::mul_add_base_vartime::<M, K, TERMS>;
            return sums.iter().map(|(products, s)| single(products, s)).collect();
        }
        in_lanes(sums, |sums| {
            let terms: [_; K] = core::array::from_fn(|i| {
                let products = sums.map(|(products, _)| products[i]);
                (load::<M, B, N>(backend, products.map(|(p, _)| p)), products.map(|(_, k)| k))
            });
            let base = one_in_each_lane::<M, B, N>(sums.map(|(_, s)| *s));
            windows::sum_of_products_vartime::<_, N, K>(&terms).plus(&base).store()
        })
    }
    dispatch!(|machine| on::<M, _, _, K, TERMS>(machine.points(), sums))
}

/// The BLAKE2s digest of each input, which is given in pieces.
#[inline(always)]
pub fn blake2s_each<'a, const PIECES: usize>(
    mut inputs: impl Iterator<Item = [&'a [u8]; PIECES]>,
) -> Chunk<[u8; 32]> {
    fn on<B: Points<N>, const N: usize, const PIECES: usize>(
        lanes: B,
        inputs: &mut dyn Iterator<Item = [&[u8]; PIECES]>,
    ) -> Chunk<[u8; 32]> {
        let mut digests = Chunk::new();
        loop {
            let group: Bounded<_, N> = (&mut *inputs).take(N).collect();
            let Some(full) = groups::<_, N>(&group).next() else { return digests };
            // All lanes wait for the longest input, and take about three times as long over a block.
            let blocks = group.iter().map(|pieces| pieces.iter().map(|piece| piece.len()).sum());
            let blocks = blocks.map(|bytes: usize| bytes.div_ceil(64));
            if N > 1 && blocks.clone().sum::<usize>() / 3 < blocks.max().unwrap_or(0) {
                digests.extend(group.iter().map(|pieces| Blake2s::hash(pieces)));
            } else {
                let hashed = lanes.blake2s(full.map(|pieces| &pieces[..]));
                digests.extend(hashed.into_iter().take(group.len()));
            }
        }
    }
    dispatch!(|machine| on(machine.points(), &mut inputs))
}
