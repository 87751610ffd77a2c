//! Limbs of base 2^52, which take the fewest instructions. Their carries go one after another, so
//! they suit work with many independent products.

use super::limbs::{Base, Limbs, within};
use super::vector::{Vector52, vectors};
use crate::backend::{Prime, check_bound};

#[derive(Clone, Copy)]
pub struct Base52;

impl Base for Base52 {
    const BITS: u32 = 52;

    #[inline(always)]
    fn to_words<V: Vector52, P: Prime>(a: &Limbs<V>) -> [V; 4] {
        Self::join(a)
    }

    #[inline(always)]
    fn carry<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        Self::ripple::<V, P>(a)
    }

    #[inline(always)]
    fn mul<V: Vector52, P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        check_bound!(Self::is_operand(a) && Self::is_operand(b));
        let mut columns = [V::splat(0); 10];
        for (i, &a) in a.iter().enumerate() {
            for (j, &b) in b.iter().enumerate() {
                accumulate(&mut columns, i + j, a, b);
            }
        }
        fold::<V, P>(columns)
    }

    #[inline(always)]
    fn square<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        check_bound!(Self::is_operand(a));
        let mut crossed = [V::splat(0); 10];
        for i in 0..5 {
            for j in 0..5 {
                if i < j {
                    accumulate(&mut crossed, i + j, a[i], a[j]);
                }
            }
        }
        let mut columns = vectors!(10, |i| crossed[i].add(crossed[i]));
        for (i, &a) in a.iter().enumerate() {
            accumulate(&mut columns, 2 * i, a, a);
        }
        fold::<V, P>(columns)
    }

    /// What reaches column 5 is below 2^13.
    #[inline(always)]
    fn mul_small<V: Vector52, P: Prime>(a: &Limbs<V>, factor: V) -> Limbs<V> {
        check_bound!(Self::is_operand(a));
        let mut columns = [V::splat(0); 10];
        for (i, &a) in a.iter().enumerate() {
            accumulate(&mut columns, i, a, factor);
        }
        columns[0] = columns[0].mul_add_low(columns[5], V::splat(32 * u64::from(P::M)));
        vectors!(5, |i| columns[i])
    }
}

/// Adds the product of two limbs to `column`, and its high half to the next.
#[inline(always)]
fn accumulate<V: Vector52>(columns: &mut [V; 10], column: usize, a: V, b: V) {
    columns[column] = columns[column].mul_add_low(a, b);
    columns[column + 1] = columns[column + 1].mul_add_high(a, b);
}

/// Adds 2^260 = 32 m times the upper five columns of a product to the lower five.
///
/// A column holds at most nine halves of products of limbs. It gains less than 2^52 from the column
/// five along, and less than 2^25 from the one before that. So it stays below 2^56.
#[inline(always)]
fn fold<V: Vector52, P: Prime>(mut columns: [V; 10]) -> Limbs<V> {
    let factor = V::splat(32 * u64::from(P::M));
    // The last column is below 2^44. What it leaves in column 5 is folded with that.
    columns[5] = columns[5].mul_add_high(columns[9], factor);
    columns[4] = columns[4].mul_add_low(columns[9], factor);
    columns[9] = V::splat(0);
    for i in 0..4 {
        // The multiplier skips the bits that are carried.
        columns[i + 6] = columns[i + 6].add(columns[i + 5].shr(52));
        columns[i] = columns[i].mul_add_low(columns[i + 5], factor);
        columns[i + 1] = columns[i + 1].mul_add_high(columns[i + 5], factor);
    }
    columns[4] = columns[4].mul_add_low(columns[9], factor);
    let product = vectors!(5, |i| columns[i]);
    check_bound!(within(&product, 0, 56));
    product
}

/// The limbs of the value in [0, q).
#[inline(always)]
pub fn canonical<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    // After the carry x < 2q, and x >= q exactly when x + m reaches 2^255.
    let mut x = Base52::carry::<V, P>(a);
    let mut reaches = V::splat(P::M.into());
    for limb in &x[..4] {
        reaches = limb.add(reaches).shr(52);
    }
    // Then x - q is x + m without that bit. The carry adds m for a set bit 255.
    let (top, low) = (x[4].add(reaches).shr(47), V::splat((1 << 47) - 1));
    x[4] = x[4].and(low).add(top.shl(47));
    x = Base52::carry::<V, P>(&x);
    x[4] = x[4].and(low);
    x
}
