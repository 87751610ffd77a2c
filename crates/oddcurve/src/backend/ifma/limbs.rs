//! Eight residues modulo 2^255 - m, each in five limbs of base 2^51.
//!
//! | Kind | Each limb is |
//! | --- | --- |
//! | operand | below 2^52, the most that the multiplier reads |
//! | product | below 2^56 |
//! | lazy combination | signed, and below 32 * 2^56 = 2^61 in magnitude |
//!
//! Debug builds assert these bounds.

use super::vector::{Vector, vectors};
use crate::backend::Prime;

pub type Limbs<V> = [V; 5];

const LOW_51: u64 = (1 << 51) - 1;

/// Whether `offset` plus any limb is below 2^`bits`.
#[inline(always)]
fn within<V: Vector>(a: &Limbs<V>, offset: u64, bits: u32) -> bool {
    let excess = vectors!(5, |i| a[i].add(V::splat(offset)).shr(bits));
    excess[0].or(excess[1]).or(excess[2]).or(excess[3]).or(excess[4]).equals(V::splat(0)) == 0xff
}

/// Cuts four 64-bit words into limbs. The last has 52 bits.
#[inline(always)]
pub fn from_words<V: Vector>(words: &[V; 4]) -> Limbs<V> {
    vectors!(5, |i| match i as u32 {
        0 => words[0].and(V::splat(LOW_51)),
        4 => words[3].shr(12),
        n => words[i - 1].shr(64 - 13 * n).or(words[i].shl(13 * n)).and(V::splat(LOW_51)),
    })
}

/// Four words that hold a congruent integer.
#[inline(always)]
pub fn to_words<V: Vector, P: Prime>(a: &Limbs<V>) -> [V; 4] {
    // The excess over 255 bits goes first, so that the last limb has room for a carry.
    let mut a = *a;
    a[0] = a[0].mul_add_low(a[4].shr(51), V::splat(P::M.into()));
    a[4] = a[4].and(V::splat(LOW_51));
    let a = ripple(a);
    vectors!(4, |i| a[i].shr(13 * i as u32).or(a[i + 1].shl(51 - 13 * i as u32)))
}

/// Carries from each limb into the next, in turn. The last keeps what it gets.
#[inline(always)]
fn ripple<V: Vector>(mut a: Limbs<V>) -> Limbs<V> {
    for i in 0..4 {
        a[i + 1] = a[i + 1].add(a[i].shr(51));
        a[i] = a[i].and(V::splat(LOW_51));
    }
    a
}

/// From any unsigned limbs to an operand, by carrying from all limbs at once. A carry is below
/// 2^13, and m times the last is below 2^28, so the results are below 2^51 + 2^28.
#[inline(always)]
pub fn carry<V: Vector, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    vectors!(5, |i| match i {
        0 => a[0].and(V::splat(LOW_51)).mul_add_low(a[4].shr(51), V::splat(P::M.into())),
        _ => a[i].and(V::splat(LOW_51)).add(a[i - 1].shr(51)),
    })
}

/// From a lazy combination to an operand. Adding 2^11 q, whose limbs are about 2^62, leaves every
/// limb positive and below 2^63.
#[inline(always)]
pub fn carry_signed<V: Vector, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    debug_assert!(within(a, 1 << 61, 62));
    let q = [(1 << 51) - u64::from(P::M), LOW_51, LOW_51, LOW_51, LOW_51];
    carry::<V, P>(&vectors!(5, |i| a[i].add(V::splat(q[i] << 11))))
}

/// The limbs of the value in [0, q).
#[inline(always)]
pub fn canonical<V: Vector, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    // After the carry x < 2q, and x >= q exactly when x + m reaches 2^255.
    let m = V::splat(P::M.into());
    let mut x = carry::<V, P>(a);
    let mut reaches = m;
    for limb in x {
        reaches = limb.add(reaches).shr(51);
    }
    x[0] = x[0].mul_add_low(reaches, m);
    x = ripple(x);
    x[4] = x[4].and(V::splat(LOW_51));
    x
}

/// The sums of the partial products in each column. A product of two limbs has its low 52 bits in
/// one column, and its high 52 bits, which count twice in base 2^51, in the next.
struct Partials<V> {
    once: [V; 10],
    twice: [V; 10],
}

impl<V: Vector> Partials<V> {
    /// Adds m times the upper five columns to the lower five.
    ///
    /// A column has at most 4 low and 5 high halves, or 5 and 4, so it is below 14 * 2^52. It then
    /// gains less than 2^52 from the upper column five along, and less than 2^37 from the one
    /// before that. So it stays below 2^56.
    #[inline(always)]
    fn fold<P: Prime>(self) -> Limbs<V> {
        let Self { mut once, mut twice } = self;
        let m = V::splat(P::M.into());
        let upper = vectors!(5, |i| once[i + 5].add(twice[i + 5].add(twice[i + 5])));
        twice[5] = V::splat(0);
        for i in (0..5).rev() {
            once[i] = once[i].mul_add_low(upper[i], m);
            // The multiplier skipped the bits from 52 up: fewer than 4, so their product is small.
            twice[i + 1] = twice[i + 1].mul_add_high(upper[i], m).mul_add_low(upper[i].shr(52), m);
        }
        // What reached column 5 is below 2^20, and wraps around once more.
        twice[0] = twice[0].mul_add_low(twice[5], m);
        let product = vectors!(5, |i| once[i].add(twice[i].add(twice[i])));
        debug_assert!(within(&product, 0, 56));
        product
    }
}

/// The product of two operands.
#[inline(always)]
pub fn mul<V: Vector, P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
    debug_assert!(within(a, 0, 52) && within(b, 0, 52));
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

/// The product of an operand and a `factor` below 2^17. The high halves are below 2^17 too, so the
/// limbs are below 2^52 + 2^33.
#[inline(always)]
pub fn mul_small<V: Vector, P: Prime>(a: &Limbs<V>, factor: u32) -> Limbs<V> {
    debug_assert!(within(a, 0, 52));
    let (zero, factor) = (V::splat(0), V::splat(factor.into()));
    let high = vectors!(5, |i| zero.mul_add_high(a[i], factor));
    vectors!(5, |i| match i {
        0 => zero.mul_add_low(a[0], factor).mul_add_low(high[4], V::splat((2 * P::M).into())),
        _ => high[i - 1].add(high[i - 1]).mul_add_low(a[i], factor),
    })
}

/// The same columns as `mul(a, a)`, with each cross product computed once.
#[inline(always)]
pub fn square<V: Vector, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    debug_assert!(within(a, 0, 52));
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
