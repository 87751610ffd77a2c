//! Limbs of base 2^51, whose spare bit lets all carries go at once. They take more instructions but
//! less time from operand to result, so they suit work in which each product waits for the last.

use super::limbs::{Base, Limbs, within};
use super::vector::{Vector52, vectors};
use crate::backend::{Prime, check_bound};

#[derive(Clone, Copy)]
pub struct Base51;

const LOW_51: u64 = (1 << 51) - 1;

impl Base for Base51 {
    const BITS: u32 = 51;

    #[inline(always)]
    fn to_words<V: Vector52, P: Prime>(a: &Limbs<V>) -> [V; 4] {
        Self::join(&Self::ripple::<V, P>(a))
    }

    /// A carry is below 2^12, and m times the last is below 2^27, so the limbs end below 2^51 + 2^27.
    #[inline(always)]
    fn carry<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        vectors!(5, |i| match i {
            0 => a[0].and(V::splat(LOW_51)).mul_add_low(a[4].shr(51), V::splat(P::M.into())),
            _ => a[i].and(V::splat(LOW_51)).add(a[i - 1].shr(51)),
        })
    }

    #[inline(always)]
    fn mul<V: Vector52, P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
        check_bound!(Self::is_operand(a) && Self::is_operand(b));
        let [mut once, mut twice] = [[V::splat(0); 10]; 2];
        // The upper columns come first, as folding waits for them.
        for i in (0..5).rev() {
            for j in (0..5).rev() {
                once[i + j] = once[i + j].mul_add_low(a[i], b[j]);
                twice[i + j + 1] = twice[i + j + 1].mul_add_high(a[i], b[j]);
            }
        }
        Partials { once, twice }.fold::<P>()
    }

    #[inline(always)]
    fn square<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        check_bound!(Self::is_operand(a));
        let [mut once, mut twice, mut four_times] = [[V::splat(0); 10]; 3];
        for i in (0..5).rev() {
            once[2 * i] = once[2 * i].mul_add_low(a[i], a[i]);
            twice[2 * i + 1] = twice[2 * i + 1].mul_add_high(a[i], a[i]);
            for j in (0..5).rev() {
                if j < i {
                    twice[i + j] = twice[i + j].mul_add_low(a[i], a[j]);
                    four_times[i + j + 1] = four_times[i + j + 1].mul_add_high(a[i], a[j]);
                }
            }
        }
        let twice = vectors!(10, |i| twice[i].add(four_times[i].add(four_times[i])));
        Partials { once, twice }.fold::<P>()
    }

    /// The high halves are below 2^17, so the limbs are below 2^52 + 2^33.
    #[inline(always)]
    fn mul_small<V: Vector52, P: Prime>(a: &Limbs<V>, factor: V) -> Limbs<V> {
        check_bound!(Self::is_operand(a));
        let zero = V::splat(0);
        let high = vectors!(5, |i| zero.mul_add_high(a[i], factor));
        vectors!(5, |i| match i {
            0 => zero.mul_add_low(a[0], factor).mul_add_low(high[4], V::splat((2 * P::M).into())),
            _ => high[i - 1].add(high[i - 1]).mul_add_low(a[i], factor),
        })
    }
}

/// The sums of the partial products in each column. A product of two limbs has its low 52 bits in
/// one column, and its high 52 bits, which count twice in base 2^51, in the next.
struct Partials<V> {
    once: [V; 10],
    twice: [V; 10],
}

impl<V: Vector52> Partials<V> {
    /// Adds m times the upper five columns to the lower five.
    ///
    /// A column has at most 4 low and 5 high halves, or 5 and 4, so it is below 14 * 2^52. It then
    /// gains less than 2^52 from the upper column five along, and less than 2^21 from the one
    /// before that. So it stays below 2^56.
    #[inline(always)]
    fn fold<P: Prime>(self) -> Limbs<V> {
        let Self { mut once, mut twice } = self;
        let m = V::splat(P::M.into());
        // The last column is one high half. What it leaves in column 5 is folded with that.
        once[4] = once[4].mul_add_low(twice[9], m.add(m));
        twice[5] = twice[5].mul_add_high(twice[9], m.add(m));
        for i in (0..4).rev() {
            let upper = once[i + 5].add(twice[i + 5].add(twice[i + 5]));
            once[i] = once[i].mul_add_low(upper, m);
            // The multiplier skipped the bits from 52 up: at most 4, so their product is small.
            twice[i + 1] = twice[i + 1].mul_add_high(upper, m).mul_add_low(upper.shr(52), m);
        }
        let product = vectors!(5, |i| once[i].add(twice[i].add(twice[i])));
        check_bound!(within(&product, 0, 56));
        product
    }
}
