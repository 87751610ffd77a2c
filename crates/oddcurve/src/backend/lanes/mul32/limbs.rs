//! A residue modulo 2^255 - m in each lane, in nine limbs of base 2^29.
//!
//! | Kind | Each limb is |
//! | --- | --- |
//! | operand or product | below 2^30 |
//! | lazy combination | signed, and below 32 * 2^30 = 2^35 in magnitude |
//!
//! The tests in `bounds.rs` show that these hold, and that no bit is lost.

use core::cmp::Ordering;

use crate::backend::Prime;

/// 64-bit lanes. Each required method is one instruction; sums wrap.
pub trait Vector32: Copy {
    fn splat(value: u64) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn shl(self, count: u32) -> Self;
    fn shr(self, count: u32) -> Self;
    /// The product of the low 32 bits of each.
    fn mul32(self, other: Self) -> Self;

    /// The same, for a processor that can leave `other` in memory and so spare a register.
    #[inline(always)]
    fn mul32_from(self, other: &Self) -> Self {
        self.mul32(*other)
    }

    /// This plus `a.mul32(b)`.
    #[inline(always)]
    fn add_mul32(self, a: Self, b: Self) -> Self {
        self.add(a.mul32(b))
    }

    #[inline(always)]
    fn add_mul32_from(self, a: Self, b: &Self) -> Self {
        self.add(a.mul32_from(b))
    }
}

pub type Limbs<V> = [V; 9];

pub const BITS: u32 = 29;

/// An array of nine values, written out: the compiler would not unroll the loops of a product.
macro_rules! limbs {
    (|$i:ident| $value:expr) => {
        limbs!(|$i| $value, for 0 1 2 3 4 5 6 7 8)
    };
    (|$i:ident| $value:expr, for $($index:literal)*) => {
        [$({
            let $i: usize = $index;
            $value
        }),*]
    };
}
pub(super) use limbs;

#[inline(always)]
fn low<V: Vector32>(limb: V, bits: u32) -> V {
    limb.and(V::splat((1 << bits) - 1))
}

/// What a tenth limb is worth in the first: 2^261 = 64 m.
const fn wrap<P: Prime>() -> u64 {
    64 * P::M as u64
}

/// Leaves 29 bits in limb `i`, and moves the rest to the next.
#[inline(always)]
fn carry<V: Vector32>(a: &mut [V], i: usize) {
    a[i + 1] = a[i + 1].add(a[i].shr(BITS));
    a[i] = low(a[i], BITS);
}

/// Cuts four 64-bit words into limbs.
#[inline(always)]
pub fn from_words<V: Vector32>(words: &[V; 4]) -> Limbs<V> {
    limbs!(|i| {
        let (word, offset) = (i * BITS as usize / 64, i as u32 * BITS % 64);
        let mut limb = words[word].shr(offset);
        if offset + BITS > 64 && word < 3 {
            limb = limb.or(words[word + 1].shl(64 - offset));
        }
        low(limb, BITS)
    })
}

/// The same residue below 2^256, with every limb below the base. The excess over 255 bits goes
/// first, so that the last limb has room for its carry.
#[inline(always)]
pub fn tighten<V: Vector32, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    let (mut a, kept) = (*a, 255 - 8 * BITS);
    a[0] = a[0].add(a[8].shr(kept).mul32(V::splat(P::M.into())));
    a[8] = low(a[8], kept);
    for i in 0..8 {
        carry(&mut a, i);
    }
    a
}

/// The inverse of [`from_words`], for what [`tighten`] returns.
#[inline(always)]
pub fn join<V: Vector32>(a: &Limbs<V>) -> [V; 4] {
    let mut words = [V::splat(0); 4];
    for (i, limb) in a.iter().enumerate() {
        let (word, offset) = (i * BITS as usize / 64, i as u32 * BITS % 64);
        words[word] = words[word].or(limb.shl(offset));
        if offset + BITS > 64 && word < 3 {
            words[word + 1] = limb.shr(64 - offset);
        }
    }
    words
}

/// From limbs below 2^37 to an operand, with all carries at once.
#[inline(always)]
pub fn reduce<V: Vector32, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    limbs!(|i| low(a[i], BITS).add(match i.checked_sub(1) {
        Some(before) => a[before].shr(BITS),
        None => a[8].shr(BITS).mul32(V::splat(wrap::<P>())),
    }))
}

/// From a lazy combination to an operand. Adding a multiple of q, in limbs of about 2^36, leaves
/// every limb positive.
#[inline(always)]
pub fn reduce_signed<V: Vector32, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    reduce::<V, P>(&limbs!(|i| a[i].add(multiple::<V, P>(i, 36))))
}

/// Limb `i` of a multiple of q whose limbs are all just below 2^`bits`.
#[inline(always)]
fn multiple<V: Vector32, P: Prime>(i: usize, bits: u32) -> V {
    // What each limb gives up is worth 2^bits in the one before, and q = 0 wraps that around.
    let given = if i == 0 { wrap::<P>() } else { 1 } << (bits - BITS);
    V::splat((1 << bits) - given)
}

/// The sum of two products, which may be multiplied as it is.
#[inline(always)]
pub fn sum<V: Vector32>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
    limbs!(|i| a[i].add(b[i]))
}

/// Their difference, likewise. Adding 128 q leaves limbs below 3 * 2^29. That is a little too much
/// for the three longest columns of a square, and two carries shrink four terms of each.
#[inline(always)]
pub fn difference<V: Vector32, P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
    let mut difference = limbs!(|i| a[i].add(multiple::<V, P>(i, 30)).sub(b[i]));
    carry(&mut difference, 1);
    carry(&mut difference, 3);
    difference
}

/// The product of two operands.
#[inline(always)]
pub fn mul<V: Vector32, P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V> {
    product::<V, P>(
        #[inline(always)]
        |sum, i, j| match sum {
            Some(sum) => Some(sum.add_mul32_from(a[i], &b[j])),
            None => Some(a[i].mul32_from(&b[j])),
        },
    )
}

/// The same columns as `mul(a, a)`, with each cross product computed once.
#[inline(always)]
pub fn square<V: Vector32, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
    let twice = limbs!(|i| a[i].add(a[i]));
    product::<V, P>(
        #[inline(always)]
        |sum, i, j| {
            let other = match i.cmp(&j) {
                Ordering::Less => twice[j],
                Ordering::Equal => a[i],
                Ordering::Greater => return sum,
            };
            Some(match sum {
                Some(sum) => sum.add_mul32(a[i], other),
                None => a[i].mul32(other),
            })
        },
    )
}

/// The product of an operand and a `factor` below 2^17.
#[inline(always)]
pub fn mul_small<V: Vector32, P: Prime>(a: &Limbs<V>, factor: V) -> Limbs<V> {
    let mut a = limbs!(|i| a[i].mul32(factor));
    a[0] = a[0].add(a[8].shr(BITS).mul32(V::splat(wrap::<P>())));
    a[8] = low(a[8], BITS);
    for i in 0..8 {
        carry(&mut a, i);
    }
    a
}

/// Sums the columns of a product and reduces them. `add(sum, i, j)` adds the term of limbs i and j.
///
/// A column holds at most nine terms below 2^60, and column k + 9 is worth [`wrap`] in column k. The
/// multiplier reads only its low 32 bits, so the rest go to column k + 1, where 2^32 is worth 8.
/// Taking the columns one at a time keeps most of the work within AVX2's sixteen registers.
#[inline(always)]
fn product<V: Vector32, P: Prime>(add: impl Fn(Option<V>, usize, usize) -> Option<V>) -> Limbs<V> {
    let (add, zero) = (&add, V::splat(0));
    let (for_low, for_high) = (V::splat(wrap::<P>()), V::splat(8 * wrap::<P>()));

    // Columns 7 and 8 go first, so that their carry is folded with column 9.
    let last = column(16, add);
    let mut top = [
        column(7, add).add_mul32(last, for_low),
        column(8, add).add_mul32(last.shr(32), for_high),
        column(9, add),
    ];
    carry(&mut top, 0);
    carry(&mut top, 1);

    let (mut result, mut upper) = ([zero; 9], top[2]);
    result[0] = column(0, add).add_mul32(upper, for_low);
    limbs!(|k| {
        let high = upper.shr(32);
        upper = column(k + 9, add);
        result[k] = column(k, add).add_mul32(high, for_high).add_mul32(upper, for_low);
        carry(&mut result, k - 1);
    }, for 1 2 3 4 5 6);
    (result[7], result[8]) = (top[0].add_mul32(upper.shr(32), for_high), top[1]);
    carry(&mut result, 6);
    carry(&mut result, 7);
    result
}

/// The sum of the terms with i + j = `k`. The first is added to nothing, which spares NEON a move.
#[inline(always)]
fn column<V: Vector32>(k: usize, add: &impl Fn(Option<V>, usize, usize) -> Option<V>) -> V {
    let mut sum = None;
    limbs!(|i| if k.wrapping_sub(i) < 9 {
        sum = add(sum, i, k - i);
    });
    sum.unwrap_or(V::splat(0))
}
