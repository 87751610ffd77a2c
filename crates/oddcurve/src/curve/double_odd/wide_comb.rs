//! Combs with eight teeth and eight passes. The passes of one multiplication can take a lane each.

use super::{Affine, Curve, Multiplier, Point, Stored};
use crate::backend::{Columns, U256};
use crate::curve::law::{Law, Tabled};
use crate::curve::mul::comb::Comb;
use crate::curve::mul::horner;
#[cfg(parallel)]
use {
    super::spread::Spread,
    crate::backend::{Parallel, routine},
    crate::curve::mul::combine,
    crate::curve::recode::Digit,
};

/// The shape of the generator's table. Other tables may have fewer combs.
pub const SHAPE: Comb = Comb { combs: 4, teeth: 8, spacing: 8 };

/// The table of a fixed point, and the bits that drive it for each of `N` scalars.
pub struct Product<'a, const N: usize> {
    pub table: &'a [Columns],
    pub bits: [U256; N],
}

impl<const N: usize> Product<'static, N> {
    /// Multiples of the generator.
    pub fn generator<C: Curve>(k: [&Multiplier<C>; N]) -> Self {
        let bits = k.map(|k| *k.add(&const { SHAPE.offset() }).value());
        Self { table: C::TABLES.wide_comb, bits }
    }
}

/// How many combs the products have in all.
fn combs<const N: usize>(products: &[Product<'_, N>]) -> usize {
    products.iter().map(|product| product.table.len()).sum()
}

/// The product that has comb number `column` of all, and which of its own that is. Only the last
/// product may have fewer combs than [`SHAPE`].
fn locate<'a, const N: usize>(
    products: &'a [Product<'a, N>],
    column: usize,
) -> (&'a Product<'a, N>, usize) {
    (&products[column / SHAPE.combs], column % SHAPE.combs)
}

/// The sum of the products, for public scalars.
#[cfg(feature = "alloc")]
pub fn sum_vartime<B: crate::backend::Serial, C: Curve>(
    _: B,
    products: &[Product<'_, 1>],
) -> Stored<C> {
    let sum: Point<B, C> = horner([SHAPE.spacing, combs(products)], 1, |pass, column| {
        let (product, comb) = locate(products, column);
        let digit = SHAPE.digit(&product.bits[0], comb, pass);
        let entry = product.table[comb].get_vartime(digit.magnitude as usize);
        Tabled(Affine::from_limbs(entry).negate_if(digit.negative))
    });
    let [sum] = sum.store();
    sum
}

#[cfg(parallel)]
#[inline(always)]
fn entries<B: Parallel, C: Curve>(table: &Columns, digits: [Digit; 8]) -> Tabled<Point<B, C>, 8> {
    routine!(B, {
        let index = B::pack_indices(digits.map(|digit| digit.magnitude as u8));
        let entries = Affine::from_limbs(B::lookup_columns::<C>(table, index));
        Tabled(entries.negate_if(B::pack_masks(digits.map(|digit| digit.negative))))
    })
}

/// Eight sums of products, one in each lane, in constant time.
#[cfg(parallel)]
pub fn sums_in_lanes<B: Parallel, C: Curve>(_: B, products: &[Product<'_, 8>]) -> Point<B, C> {
    horner([SHAPE.spacing, combs(products)], 1, |pass, column| {
        let (product, comb) = locate(products, column);
        let digits = core::array::from_fn(|lane| SHAPE.digit(&product.bits[lane], comb, pass));
        entries(&product.table[comb], digits)
    })
}

/// One sum of products, with one pass in each lane, in constant time.
#[cfg(parallel)]
pub fn sum_across_lanes<B: Parallel, C: Curve>(
    backend: B,
    products: &[Product<'_, 1>],
) -> Stored<C> {
    let passes: Point<B, C> = horner([1, combs(products)], 0, |_, column| {
        let (product, comb) = locate(products, column);
        let digits = core::array::from_fn(|pass| SHAPE.digit(&product.bits[0], comb, pass));
        entries(&product.table[comb], digits)
    });
    combine::<Spread<B, C>>(backend, &passes.store(), 1)
}
