//! Sums of any number of products, in constant memory.

use super::{add, load};
#[cfg(parallel)]
use crate::backend::Parallel;
use crate::backend::{Bounded, Lanes, dispatch};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::{pippenger, sliding, windows};

/// How many points share a run of doublings in Straus's method. Their tables are on the stack.
const SHARING: usize = if cfg!(little_ram) { 2 } else { 16 };

/// The buckets of Pippenger's method, of 128 bytes each. Without a heap, they must leave room in a
/// thread of 128 KiB. Eight lanes each need their own, and gain from more.
const BUCKETS: usize = if cfg!(little_ram) { 16 } else { 512 };
#[cfg(parallel)]
const BUCKETS_IN_LANES: usize = if cfg!(feature = "alloc") { 1024 } else { BUCKETS };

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
fn group_sum<B: Lanes<N>, M: Model, const N: usize, const DEPTH: usize>(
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
    sum_in_groups::<M, _>(products, |group| {
        dispatch! {
            |serial| group_sum::<_, M, 1, SHARING>(serial, group),
            |parallel| group_sum::<_, M, 8, { SHARING / 8 }>(parallel, group),
        }
    })
}

/// Straus's method on `One` for few products, and Pippenger's on `N` lanes for many.
fn by_size<'a, M: Model, One: Law<1, Model = M>, B: Lanes<N>, const N: usize, const ROOM: usize>(
    (one, lanes): (One::Backend, B),
    products: impl Iterator<Item = (&'a M::Stored, &'a Multiplier<M>)> + Clone,
) -> M::Stored {
    // Where the counts of additions cross.
    let many = if N == 1 { 256 } else { 40 };
    let count = products.clone().count();
    if count >= many {
        return pippenger::sum_of_products_vartime::<M::Points<_, N>, One, N, ROOM>(
            (one, lanes),
            products,
            count,
        );
    }
    sum_in_groups::<M, _>(products, |group| {
        sliding::sum_of_products_vartime::<One, SHARING, { 2 * SHARING + 2 }>(one, group, None)
    })
}

/// For public scalars.
pub fn multiscalar_vartime<'a, M: Model>(
    products: impl Iterator<Item = (&'a M::Stored, &'a Multiplier<M>)> + Clone,
) -> M::Stored {
    dispatch! {
        |serial| by_size::<M, M::Points<_, 1>, _, 1, BUCKETS>((serial, serial), products),
        |parallel| by_size::<M, M::Spread<_>, _, 8, BUCKETS_IN_LANES>((parallel.quad(), parallel), products),
    }
}
