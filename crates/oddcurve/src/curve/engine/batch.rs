//! The same operations on a chunk of independent items, one in each lane.

use super::public_combs::mul_base_each_vartime;
use super::{Challenges, load};
use crate::backend::{
    Bounded, Lanes, Machine, Prime, U256, dispatch, halt, in_own_frame, invert_each, per_lane,
    routine,
};
use crate::curve::chunk::{Long, groups, long_for};
use crate::curve::law::{InLanes, Law};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::{compact, short_vartime};
use crate::curve::{CHUNK, Chunk, in_lanes, in_lanes_or_singly};
use crate::field::Gf;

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

/// The same for up to [`LONG`](crate::curve::LONG) items, which may go on the heap, with one `invert`.
#[inline(always)]
fn with_inverses_long<P: Prime, B: Lanes<N>, I, O: Copy, const N: usize>(
    items: &[I],
    denominator: impl Fn(&I) -> U256,
    step: impl Fn([&I; N], &B::Limbs) -> [O; N],
    invert: fn(&B::Limbs) -> B::Limbs,
) -> Long<O> {
    routine!(B, {
        // For each group: its denominators, and the product of those before it.
        let (mut factors, mut product) = (long_for(items.len().div_ceil(N)), Gf::<B, P>::small(1));
        for group in groups::<_, N>(items) {
            let own = Gf::pack(per_lane(|lane| denominator(group[lane])));
            let (is_zero, zero) = (own.is_zero(), Gf::small(0));
            // A zero gets zero, and does not spoil the others.
            let own = Gf::select(is_zero, Gf::small(1), own);
            factors.push([own, Gf::select(is_zero, zero, product)]);
            product = product * own;
        }
        let mut inverse = Gf::new(invert(&product.0));
        for [own, before] in factors.iter_mut().rev() {
            (*own, inverse) = (inverse * *before, inverse * *own);
        }
        let mut results = long_for(items.len());
        for (group, [inverse, _]) in groups(items).zip(factors.iter()) {
            results
                .extend(step(group, &inverse.0).iter().copied().take(items.len() - results.len()));
        }
        results
    })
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

/// The same for a long chunk of public points.
pub fn normalize_each_vartime<M: Model>(points: &[M::Stored]) -> Long<M::Normal> {
    fn on<M: Model, B: Lanes<N>, const N: usize>(
        lanes: B,
        points: &[M::Stored],
    ) -> Long<M::Normal> {
        with_inverses_long::<M, B, _, _, N>(
            points,
            |point| *M::z(point),
            #[inline(always)]
            |group, inverse| load::<M, B, N>(lanes, group).normalize(inverse),
            B::invert_vartime::<M>,
        )
    }
    dispatch!(|machine| on::<M, _, _>(machine.points(), points))
}

/// Each of a long chunk of points as a summand, with one inversion for all.
#[cfg(feature = "alloc")]
pub fn summands_each<M: Model>(points: &[M::Stored]) -> Long<M::Row> {
    fn on<M: Model, B: Lanes<N>, const N: usize>(lanes: B, points: &[M::Stored]) -> Long<M::Row> {
        with_inverses_long::<M, B, _, _, N>(
            points,
            M::summand_denominator,
            #[inline(always)]
            |group, inverse| load::<M, B, N>(lanes, group).to_summands(inverse),
            B::invert::<M>,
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

/// For each public item, what `rest` gives plus its multiple of the generator.
#[inline(always)]
fn plus_bases_vartime<M: Model, B: Lanes<N>, I, const N: usize>(
    lanes: B,
    items: &[I],
    multiplier: impl Fn(&I) -> &Multiplier<M>,
    rest: impl Fn([&I; N]) -> M::Points<B, N>,
) -> Chunk<M::Stored> {
    let mut sums = Chunk::new();
    mul_base_each_vartime::<M, B, N>(lanes, &mut items.iter().map(multiplier), &mut sums);
    in_own_frame(|| {
        for (items, sums) in groups::<_, N>(items).zip(sums.chunks_mut(N)) {
            let bases = Law::load(lanes, groups::<_, N>(sums).next().unwrap_or_else(|| halt()));
            sums.iter_mut()
                .zip(rest(items).plus(&bases).store())
                .for_each(|(place, sum)| *place = sum);
        }
    });
    sums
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
    fn on<M: Model, B: Lanes<N>, const N: usize>(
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
        plus_bases_vartime::<M, B, _, N>(
            backend,
            items,
            |(.., s)| s,
            |items| {
                let minus_q = load::<M, B, N>(backend, items.map(|(q, ..)| M::neg(q)).each_ref());
                let c = items.map(|(_, c, _)| c);
                match challenges {
                    Challenges::Half => {
                        let nothing = &M::IDENTITY;
                        let corrections = items
                            .map(|(q, c, _)| if c.value().bit_at(0) == 0 { q } else { nothing });
                        short_vartime::mul_odd_vartime(minus_q, c)
                            .plus(&Law::load(backend, corrections))
                    }
                    Challenges::Full => compact::mul_in_lanes(minus_q, c),
                }
            },
        )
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
    fn on<M: Model, B: Lanes<N>, const N: usize, const K: usize, const TERMS: usize>(
        backend: B,
        sums: &[Sum<'_, M, K>],
    ) -> Chunk<M::Stored> {
        if const { N == 1 } {
            let single = super::mul_add_base_vartime::<M, K, TERMS>;
            return sums.iter().map(|(products, s)| single(products, s)).collect();
        }
        plus_bases_vartime::<M, B, _, N>(
            backend,
            sums,
            |(_, s)| s,
            |sums| {
                let terms: [_; K] = core::array::from_fn(|i| {
                    let products = sums.map(|(products, _)| products[i]);
                    (load::<M, B, N>(backend, products.map(|(p, _)| p)), products.map(|(_, k)| k))
                });
                crate::curve::mul::windows::sum_of_products_vartime::<_, N, K>(&terms)
            },
        )
    }
    dispatch!(|machine| on::<M, _, _, K, TERMS>(machine.points(), sums))
}
