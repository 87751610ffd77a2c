//! Constant-time multiplication of any points, by signed windows. Sums of products share their
//! doublings, as in Straus's method.

use super::horner;
use crate::backend::{Bounded, U256, apart, at, at_mut, per_lane, routine};
use crate::curve::law::Law;
use crate::curve::model::{Model, Multiplier};
use crate::curve::recode;
use crate::profile::PROFILE;

const ENTRIES: usize = PROFILE.window_entries;
const ENTRIES_IN_LANES: usize = PROFILE.window_entries_in_lanes;

/// The bits in a window whose table has `SIZE` entries.
#[inline(always)]
const fn width<const SIZE: usize>() -> usize {
    const { SIZE.ilog2() as usize + 1 }
}

/// Turns a table that starts with P into P, 2P, 3P and so on.
#[inline(always)]
pub(super) fn fill<L: Law<N>, const N: usize, const SIZE: usize>(table: &mut [L::Entry; SIZE]) {
    routine!(L::Backend, {
        for k in 2..SIZE + 1 {
            apart!({
                let multiple = match k % 2 {
                    0 => L::from_entry(at(table, k / 2 - 1)).double_times(1),
                    _ => L::from_entry(at(table, k - 2)).plus(&L::from_entry(&table[0])),
                };
                *at_mut(table, k - 1) = multiple.to_entry();
            });
        }
    });
}

/// A table, and each lane's scalar as k0 + mu k1 in two's complement.
struct Product<'a, L: Law<N>, const N: usize, const SIZE: usize> {
    table: &'a [L::Entry; SIZE],
    parts: [[U256; 2]; N],
}

/// The sum of the products, whose scalars have `parts` parts of `bits` bits, sign included.
fn sum<L: Law<N>, const N: usize, const SIZE: usize>(
    first: &Product<'_, L, N, SIZE>,
    others: &[Product<'_, L, N, SIZE>],
    parts: usize,
    bits: usize,
) -> L {
    horner(
        [bits.div_ceil(width::<SIZE>()), (others.len() + 1) * parts],
        width::<SIZE>(),
        #[inline(always)]
        |window, column| {
            let (index, part) = (column >> (parts - 1), column & (parts - 1));
            let product = others.get(index.wrapping_sub(1)).unwrap_or(first);
            let width = width::<SIZE>();
            let digit = |lane: usize| {
                recode::window(
                    at(at(&product.parts[..], lane).as_slice(), part),
                    window * width,
                    width,
                )
            };
            let multiple = L::lookup(product.table, per_lane(digit));
            match &L::Model::ENDOMORPHISM {
                Some(zeta) if part == 1 => multiple.zeta(zeta),
                _ => multiple,
            }
        },
    )
}

/// The sum of up to `MOST` products, and at least one, in each lane.
#[inline(always)]
pub fn sum_of_products<L: Law<N>, const N: usize, const MOST: usize>(
    terms: &[(L, [&Multiplier<L::Model>; N])],
) -> L {
    if const { N == 1 } {
        with_tables::<L, N, MOST, ENTRIES>(terms, 255)
    } else {
        with_tables::<L, N, MOST, ENTRIES_IN_LANES>(terms, 255)
    }
}

/// [`sum_of_products`] in lanes, for public scalars. Its time shows the length of the longest.
#[cfg(any(feature = "ed25519", feature = "ibs"))]
pub fn sum_of_products_vartime<L: Law<N>, const N: usize, const MOST: usize>(
    terms: &[(L, [&Multiplier<L::Model>; N])],
) -> L {
    let lengths = terms.iter().flat_map(|(_, k)| k).map(|k| k.value().length_vartime());
    with_tables::<L, N, MOST, ENTRIES_IN_LANES>(terms, (lengths.fold(0, usize::max) + 1).min(255))
}

/// Without an endomorphism, `bits` hold each centred scalar and its sign.
fn with_tables<L: Law<N>, const N: usize, const MOST: usize, const SIZE: usize>(
    terms: &[(L, [&Multiplier<L::Model>; N])],
    bits: usize,
) -> L {
    let mut tables = [[terms[0].0.to_entry(); SIZE]; MOST];
    for (table, (point, _)) in tables.iter_mut().zip(terms) {
        table[0] = point.to_entry();
        fill::<L, N, _>(table);
    }
    let product = |(table, (_, k)): (_, &(L, [&Multiplier<L::Model>; N]))| {
        let parts = k.map(|k| match &L::Model::ENDOMORPHISM {
            Some(zeta) => zeta.split(k),
            None => [k.centered(), U256::ZERO],
        });
        Product { table, parts }
    };
    let first = &product((&tables[0], &terms[0]));
    let others: Bounded<_, MOST> = tables.iter().zip(terms).skip(1).map(product).collect();
    match L::Model::ENDOMORPHISM {
        Some(_) => sum(first, &others, 2, 128),
        None => sum(first, &others, 1, bits),
    }
}

/// Each lane's point times its scalar.
#[inline(always)]
pub fn mul<L: Law<N>, const N: usize>(point: L, k: [&Multiplier<L::Model>; N]) -> L {
    sum_of_products::<L, N, 1>(&[(point, k)])
}
