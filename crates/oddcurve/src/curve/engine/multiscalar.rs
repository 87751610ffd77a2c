//! Sums of any number of products, in constant memory.

use super::{Layout, add, load};
use crate::backend::{Bounded, Lanes, Machine, dispatch};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::{pippenger, sliding, windows};
use crate::profile::PROFILE;

const SHARING: usize = PROFILE.sharing;

/// The sum of `part` over `products` in groups of [`SHARING`].
fn sum_in_groups<M: Model, T>(
    products: impl Iterator<Item = T>,
    part: impl Fn(&[T]) -> M::Stored,
) -> M::Stored {
    let mut products = products.fuse();
    let mut total = M::IDENTITY;
    loop {
        let group: Bounded<T, SHARING> = products.by_ref().take(SHARING).collect();
        if group.is_empty() {
            return total;
        }
        total = add::<M>(&total, &part(&group));
    }
}

/// One group's sum, with up to `DEPTH` products in each of `N` lanes.
fn group_sum<M: Model, B: Lanes<N>, const N: usize, const DEPTH: usize>(
    backend: B,
    group: &[(&M::Stored, &Multiplier<M>)],
) -> M::Stored {
    let nothing = (&M::IDENTITY, &Multiplier::<M>::ZERO);
    let in_lanes = |products: &[_]| {
        let lanes: [_; N] = core::array::from_fn(|lane| *products.get(lane).unwrap_or(&nothing));
        (load::<M, B, N>(backend, lanes.map(|(point, _)| point)), lanes.map(|(_, k)| k))
    };
    let terms: Bounded<_, DEPTH> = group.chunks(N).map(in_lanes).collect();
    if terms.is_empty() {
        return M::IDENTITY;
    }
    let sums = windows::sum_of_products::<_, N, DEPTH>(&terms).store();
    sums[1..].iter().fold(sums[0], |total, sum| add::<M>(&total, sum))
}

/// The time taken depends only on the number of products.
pub fn multiscalar<'a, M: Model>(
    products: impl Iterator<Item = (&'a M::Stored, &'a Multiplier<M>)>,
) -> M::Stored {
    fn on<M: Model, B: Lanes<N>, const N: usize>(
        backend: B,
        group: &[(&M::Stored, &Multiplier<M>)],
    ) -> M::Stored {
        // The tables of all lanes are on the stack, so more lanes get fewer each.
        match const { N >= 8 } {
            true => group_sum::<M, B, N, { SHARING.div_ceil(8) }>(backend, group),
            false => group_sum::<M, B, N, SHARING>(backend, group),
        }
    }
    sum_in_groups::<M, _>(products, |group| {
        dispatch!(|machine| on::<M, _, _>(machine.points(), group))
    })
}

/// For public scalars: Straus's method for few products, and Pippenger's for many.
// Inlined, its tables would stay on the stack through the caller's other calls.
#[cfg_attr(not(tiny), inline(never))]
pub fn multiscalar_vartime<'a, M: Model>(
    products: impl Iterator<Item = (&'a M::Stored, &'a Multiplier<M>)> + Clone,
) -> M::Stored {
    fn on<'a, M: Model, L: Layout, B: Lanes<N>, const N: usize>(
        layout: L,
        lanes: B,
        products: impl Iterator<Item = (&'a M::Stored, &'a Multiplier<M>)> + Clone,
        count: usize,
    ) -> M::Stored {
        use pippenger::sum_of_products_vartime as by_buckets;
        use sliding::sum_of_products_vartime as by_windows;

        // Where the counts of additions cross.
        let many = if N == 1 { 256 } else { 40 };
        let one = layout.backend();
        if count < many {
            let part = |group: &[_]| {
                by_windows::<L::Point<M>, SHARING, { 2 * SHARING + 2 }>(one, group, None)
            };
            sum_in_groups::<M, _>(products, part)
        } else if const { N == 1 } {
            by_buckets::<M::Points<B, N>, L::Point<M>, N, { PROFILE.buckets }>(
                (one, lanes),
                products,
                count,
            )
        } else {
            const BUCKETS: usize = PROFILE.buckets_in_lanes;
            by_buckets::<M::Points<B, N>, L::Point<M>, N, BUCKETS>((one, lanes), products, count)
        }
    }
    let count = products.clone().count();
    #[cfg(all(heap, not(tiny)))]
    if count >= FEWEST_TO_SORT {
        return dispatch!(|machine| match const { M::CHORD_A.is_some() } {
            true => by_sorting::<M, _, _, _>(machine.spread(), machine.chains(), products, count),
            false => by_sorting::<M, _, _, _>(machine.spread(), machine.points(), products, count),
        });
    }
    dispatch!(|machine| on::<M, _, _, _>(machine.spread(), machine.points(), products, count))
}

#[cfg(all(heap, not(tiny)))]
const FEWEST_TO_SORT: usize = 64;

/// Takes the products in equal pieces, so that memory does not grow with their number.
#[cfg(all(heap, not(tiny)))]
fn by_sorting<'a, M: Model, L: Layout, B: Lanes<N>, const N: usize>(
    layout: L,
    lanes: B,
    products: impl Iterator<Item = (&'a M::Stored, &'a Multiplier<M>)>,
    count: usize,
) -> M::Stored {
    use crate::backend::Portable;
    use crate::curve::mul::sorted::Products;
    use crate::curve::{LONG, Long};
    use crate::field::Gf;

    const MOST: usize = 4096;
    let chunks = count.div_ceil(count.div_ceil(MOST)).div_ceil(LONG);
    // Two neutral points in one bucket would have no chord.
    let is_neutral = |point| Gf::<Portable, M>::new(M::summand_denominator(point)).is_zero();
    let mut products = products.filter(|(point, _)| !is_neutral(point).is_set_vartime()).peekable();
    let mut total = M::IDENTITY;
    while products.peek().is_some() {
        let mut piece = Products::<M>::with_capacity(count.min(chunks * LONG));
        for _ in 0..chunks {
            if products.peek().is_some() {
                let (points, scalars): (Long<_>, Long<_>) =
                    products.by_ref().take(LONG).map(|(point, k)| (*point, k)).unzip();
                let rows = super::summands_each::<M>(&points);
                rows.iter().zip(&scalars).for_each(|(row, k)| piece.push(*row, k));
            }
        }
        total =
            add::<M>(&total, &piece.sum_vartime::<L::Point<M>, B, N>((layout.backend(), lanes)));
    }
    total
}

/// From how many equations of two points each one sum of them all beats checking each.
#[cfg(feature = "ed25519")]
pub fn fewest_to_combine() -> usize {
    fn on<B: Lanes<N>, const N: usize>(_: B) -> usize {
        8 * N
    }
    dispatch!(|machine| on(machine.points()))
}
