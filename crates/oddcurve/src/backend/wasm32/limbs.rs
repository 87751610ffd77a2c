//! A residue modulo 2^255 - m in nine signed limbs of base 2^29, for a machine whose only wide
//! arithmetic is that of 64-bit integers, with no carry flag.
//!
//! A product's limbs are centred on zero, which leaves room to add three products and multiply again
//! with no carries between. Bounds are counted in [`UNIT`]s:
//!
//! | Kind | Each limb's magnitude is at most |
//! | --- | --- |
//! | product | 1 |
//! | operand | [`OPERAND`] |
//! | lazy combination | 32 [`OPERAND`] |
//!
//! The tests in `bounds.rs` show that these hold, and that no bit is lost.

use core::cmp::Ordering;

use crate::backend::Prime;

/// A signed 64-bit integer, or in the tests an interval. Each method is one instruction.
pub trait Integer: Copy {
    fn constant(value: i64) -> Self;
    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// This modulo 2^`bits`.
    fn low(self, bits: u32) -> Self;
    /// This divided by 2^`bits`, rounded down.
    fn high(self, bits: u32) -> Self;

    /// Reads a limb that the compiler should not keep in a register.
    #[inline(always)]
    fn reload(&self) -> Self {
        *self
    }
}

pub type Limbs<I> = [I; 9];

pub const BITS: u32 = 29;
const HALF: i64 = 1 << (BITS - 1);

/// Half the base, and the little that a last carry adds.
#[cfg(test)]
pub const UNIT: i64 = HALF + (1 << 19);
pub const OPERAND: u32 = 3;

/// An array of nine values, written out: the compiler would not unroll the loops.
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

/// What a tenth limb is worth in the first: 2^261 = 64 m.
#[inline(always)]
fn wrapped<I: Integer, P: Prime>(limb: I) -> I {
    limb.mul(I::constant(64 * P::M as i64))
}

/// Splits a sum that holds an extra [`HALF`] into a centred limb and a carry.
#[inline(always)]
fn split<I: Integer>(sum: I) -> (I, I) {
    (sum.low(BITS).add(I::constant(-HALF)), sum.high(BITS))
}

/// From a lazy combination to an operand, with all carries at once.
#[inline(always)]
pub fn reduce<I: Integer, P: Prime>(a: &Limbs<I>) -> Limbs<I> {
    limbs!(|i| a[i].low(BITS).add(match i.checked_sub(1) {
        Some(before) => a[before].high(BITS),
        None => wrapped::<I, P>(a[8].high(BITS)),
    }))
}

/// The product of two operands. An engine has too few registers for both, so `b` stays in memory.
#[inline(always)]
pub fn mul<I: Integer, P: Prime>(&a: &Limbs<I>, b: &Limbs<I>) -> Limbs<I> {
    product::<I, P>(
        #[inline(always)]
        |sum, i, j| sum.add(a[i].mul(b[j].reload())),
    )
}

/// The same columns as `mul(a, a)`, with each cross product computed once.
#[inline(always)]
pub fn square<I: Integer, P: Prime>(a: &Limbs<I>) -> Limbs<I> {
    product::<I, P>(
        #[inline(always)]
        |sum, i, j| match i.cmp(&j) {
            Ordering::Less => sum.add(a[i].mul(a[j].add(a[j]))),
            Ordering::Equal => sum.add(a[i].mul(a[i])),
            Ordering::Greater => sum,
        },
    )
}

/// The product of an operand and a `factor` below 2^17.
#[inline(always)]
pub fn mul_small<I: Integer, P: Prime>(a: &Limbs<I>, factor: I) -> Limbs<I> {
    let sum = |i: usize| a[i].mul(factor).add(I::constant(HALF));
    let top = split(sum(8));
    let parts = limbs!(|i| match i {
        0 => split(sum(0).add(wrapped::<I, P>(top.1))),
        8 => top,
        _ => split(sum(i)),
    });
    limbs!(|i| i.checked_sub(1).map_or(parts[i].0, |before| parts[i].0.add(parts[before].1)))
}

/// Sums the columns of a product and reduces them. `add(sum, i, j)` adds the term of limbs i and j.
///
/// Two chains of carries run side by side. One cuts columns 9 to 16 down to limbs, which are then
/// small enough to be [`wrapped`] into columns 0 to 7, on the other.
#[inline(always)]
fn product<I: Integer, P: Prime>(add: impl Fn(I, usize, usize) -> I) -> Limbs<I> {
    let (add, half) = (&add, I::constant(HALF));
    let middle = column(8, half, add);
    let (mut upper_carry, mut carry) = (middle.high(BITS), I::constant(0));
    let mut result = [carry; 9];
    limbs!(|k| {
        let upper = column(k + 9, upper_carry, add);
        upper_carry = upper.high(BITS);
        let sum = column(k, half, add).add(wrapped::<I, P>(upper.low(BITS)));
        (result[k], carry) = split(sum.add(carry));
    }, for 0 1 2 3 4 5 6 7);
    (result[8], carry) = split(middle.low(BITS).add(wrapped::<I, P>(upper_carry)).add(carry));
    (result[0], carry) = split(result[0].add(half).add(wrapped::<I, P>(carry)));
    result[1] = result[1].add(carry);
    result
}

/// `sum` and the terms with i + j = `k`.
#[inline(always)]
fn column<I: Integer>(k: usize, mut sum: I, add: &impl Fn(I, usize, usize) -> I) -> I {
    limbs!(|i| if k.wrapping_sub(i) < 9 {
        sum = add(sum, i, k - i);
    });
    sum
}

/// From an operand to the same residue in [0, 2^256), with every limb in [0, 2^29).
///
/// Multiples of q go first, and leave the value between 2^254 and 3 * 2^254. The carries of the
/// other limbs can then neither make it negative nor too large.
#[inline(always)]
pub fn tighten<I: Integer, P: Prime>(a: &Limbs<I>) -> Limbs<I> {
    let (mut a, kept) = (*a, 255 - 8 * BITS);
    let top = a[8].add(I::constant(-1 << (kept - 1)));
    a[0] = a[0].add(top.high(kept).mul(I::constant(P::M.into())));
    a[8] = top.low(kept).add(I::constant(1 << (kept - 1)));
    for i in 0..8 {
        (a[i], a[i + 1]) = (a[i].low(BITS), a[i + 1].add(a[i].high(BITS)));
    }
    a
}
