//! Sums of any number of products, in constant memory.

use arrayvec::ArrayVec;

use super::{add, load};
use crate::backend::{Lanes, dispatch};
#[cfg(parallel)]
use crate::curve::double_odd::spread::Spread;
use crate::curve::double_odd::{Curve, Multiplier, Point, Stored};
use crate::curve::law::Law;
use crate::curve::mul::{pippenger, sliding, windows};

/// How many points share a run of doublings in Straus's method. Their tables are on the stack.
const SHARING: usize = if cfg!(little_ram) { 2 } else { 16 };

/// The sum of `part` over `products` in groups of [`SHARING`].
fn sum_in_groups<C: Curve, T>(
    products: impl Iterator<Item = T>,
    part: impl Fn(&[T]) -> Stored<C>,
) -> Stored<C> {
    let mut products = products.fuse();
    let mut total = Stored::IDENTITY;
    loop {
        let group: ArrayVec<T, SHARING> = products.by_ref().take(SHARING).collect();
        if group.is_empty() {
            return total;
        }
        total = add(&total, &part(&group));
    }
}

/// One group's sum, with up to `DEPTH` products in each of `N` lanes.
fn group_sum<B: Lanes<N>, C: Curve, const N: usize, const DEPTH: usize>(
    backend: B,
    group: &[(&Stored<C>, &Multiplier<C>)],
) -> Stored<C> {
    let nothing = (&Stored::IDENTITY, &Multiplier::<C>::ZERO);
    let in_lanes = |products: &[_]| {
        let lanes: [_; N] = core::array::from_fn(|lane| *products.get(lane).unwrap_or(&nothing));
        (load(backend, lanes.map(|(point, _)| point)), lanes.map(|(_, k)| k))
    };
    let terms: ArrayVec<_, DEPTH> = group.chunks(N).map(in_lanes).collect();
    let sums = windows::sum_of_products::<_, N, DEPTH>(&terms).store();
    sums[1..].iter().fold(sums[0], |total, sum| add(&total, sum))
}

/// The time taken depends only on the number of products.
pub fn multiscalar<'a, C: Curve>(
    products: impl Iterator<Item = (&'a Stored<C>, &'a Multiplier<C>)>,
) -> Stored<C> {
    sum_in_groups(products, |group| {
        dispatch!(|serial| group_sum::<_, C, 1, SHARING>(serial, group), |parallel| group_sum::<
            _,
            C,
            8,
            { SHARING / 8 },
        >(
            parallel, group
        ),)
    })
}

/// Straus's method on `One` for few products, and Pippenger's on `N` lanes for many.
fn by_size<'a, C: Curve, One, const N: usize>(
    backend: One::Backend,
    products: impl Iterator<Item = (&'a Stored<C>, &'a Multiplier<C>)> + Clone,
) -> Stored<C>
where
    One: Law<1, Backend: Lanes<N>, Order = C::Order, Stored = Stored<C>>,
{
    // Where the counts of additions cross.
    let many = if N == 1 { 256 } else { 40 };
    let count = products.clone().count();
    if count >= many {
        return pippenger::sum_of_products_vartime::<Point<_, C>, One, N>(backend, products, count);
    }
    sum_in_groups(products, |group| {
        sliding::sum_of_products_vartime::<One, SHARING, { 2 * SHARING + 2 }>(backend, group, None)
    })
}

/// For public scalars.
pub fn multiscalar_vartime<'a, C: Curve>(
    products: impl Iterator<Item = (&'a Stored<C>, &'a Multiplier<C>)> + Clone,
) -> Stored<C> {
    dispatch!(|serial| by_size::<C, Point<_, C>, 1>(serial, products), |parallel| by_size::<
        C,
        Spread<_, C>,
        8,
    >(
        parallel, products
    ),)
}
