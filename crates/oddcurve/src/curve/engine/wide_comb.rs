//! Combs with eight teeth and eight passes. The passes of one multiplication can take a lane each.

use crate::backend::{Column, Parallel, U256, routine};
use crate::curve::law::{InLanes, Law, Tabled};
use crate::curve::model::{Model, Multiplier};
use crate::curve::mul::{combine, horner};
use crate::curve::recode::Digit;
use crate::curve::table::Row;
use crate::curve::tables::WIDE_COMB;

/// The table of a fixed point, and the bits that drive it for each of `N` scalars.
///
/// In a list of products, only the last may have fewer combs than [`WIDE_COMB`].
pub struct Product<'a, const N: usize> {
    pub table: &'a [Column],
    pub bits: [U256; N],
}

/// Multiples of the generator.
pub fn generator<M: Model, const N: usize>(k: [&Multiplier<M>; N]) -> Product<'static, N> {
    let bits = k.map(|k| *k.add(&const { WIDE_COMB.offset() }).value());
    Product { table: M::TABLES.wide_comb, bits }
}

/// How many combs the products have in all.
fn combs<M: Model, const N: usize>(products: &[Product<'_, N>]) -> usize {
    products.iter().map(|product| product.table.len() / M::Row::COORDINATES).sum()
}

/// For comb number `index` of all: its columns, its product's bits, and its number in that product.
fn locate<'a, M: Model, const N: usize>(
    products: &'a [Product<'a, N>],
    index: usize,
) -> (&'a [Column], &'a [U256; N], usize) {
    let (product, comb) = (&products[index / WIDE_COMB.combs], index % WIDE_COMB.combs);
    (&product.table[comb * M::Row::COORDINATES..], &product.bits, comb)
}

#[inline(always)]
fn entries<M: Model, B: Parallel>(
    columns: &[Column],
    digits: [Digit; 8],
) -> Tabled<M::Points<B, 8>, 8> {
    routine!(B, {
        let index = B::pack_indices(digits.map(|digit| digit.magnitude as u8));
        Tabled(<M::Points<B, 8>>::affine(
            #[inline(always)]
            |i| B::lookup_column::<M>(&columns[i], index),
            digits.map(|digit| digit.negative),
        ))
    })
}

/// Eight sums of products, one in each lane, in constant time.
pub fn sums_in_lanes<M: Model, B: Parallel>(_: B, products: &[Product<'_, 8>]) -> M::Points<B, 8> {
    horner(
        [WIDE_COMB.spacing, combs::<M, 8>(products)],
        1,
        #[inline(always)]
        |pass, index| {
            let (columns, bits, comb) = locate::<M, 8>(products, index);
            entries::<M, B>(
                columns,
                core::array::from_fn(|lane| WIDE_COMB.digit(&bits[lane], comb, pass)),
            )
        },
    )
}

/// One sum of products, with one pass in each lane, in constant time.
pub fn sum_across_lanes<M: Model, B: Parallel>(
    backend: B,
    products: &[Product<'_, 1>],
) -> M::Stored {
    let passes: M::Points<B, 8> = horner(
        [1, combs::<M, 1>(products)],
        0,
        #[inline(always)]
        |_, index| {
            let (columns, [bits], comb) = locate::<M, 1>(products, index);
            entries::<M, B>(columns, core::array::from_fn(|pass| WIDE_COMB.digit(bits, comb, pass)))
        },
    );
    combine::<M::Spread<B>, _>(backend, &passes.store(), 1)
}
