//! A residue modulo 2^255 - m in each lane, in five limbs.
//!
//! | Kind | Each limb is |
//! | --- | --- |
//! | operand | below 2^52, the most that the multiplier reads; the last is below 2^`LAST_BITS` |
//! | product | below 2^56 |
//! | lazy combination | signed, and below 32 * 2^56 = 2^61 in magnitude |
//!
//! `check_bound!` asserts these in tests, and `bounds.rs` proves them.

use super::vector::{Vector52, vectors};
use crate::backend::{Prime, check_bound};

pub type Limbs<V> = [V; 5];

/// What depends on the base of the limbs.
pub trait Base: Copy + 'static {
    /// The base is 2^`BITS`.
    const BITS: u32;
    /// An operand's last limb has what remains of 256 bits.
    const LAST_BITS: u32 = 256 - 4 * Self::BITS;

    /// Cuts four 64-bit words into limbs.
    #[inline(always)]
    fn from_words<V: Vector52>(words: &[V; 4]) -> Limbs<V> {
        let (spare, low) = (64 - Self::BITS, V::splat((1 << Self::BITS) - 1));
        vectors!(5, |i| match i as u32 {
            0 => words[0].and(low),
            4 => words[3].shr(64 - Self::LAST_BITS),
            n => words[i - 1].shr(64 - spare * n).or(words[i].shl(spare * n)).and(low),
        })
    }

    /// The inverse of [`Self::from_words`].
    #[inline(always)]
    fn join<V: Vector52>(a: &Limbs<V>) -> [V; 4] {
        let spare = 64 - Self::BITS;
        vectors!(4, |i| a[i].shr(spare * i as u32).or(a[i + 1].shl(Self::BITS - spare * i as u32)))
    }

    /// From limbs below 2^63 to limbs below the base, by carrying from each in turn. The excess over
    /// 255 bits goes first, so that the last limb has room for its carry.
    #[inline(always)]
    fn ripple<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        let (mut a, kept) = (*a, Self::LAST_BITS - 1);
        a[0] = a[0].mul_add_low(a[4].shr(kept), V::splat(P::M.into()));
        a[4] = a[4].and(V::splat((1 << kept) - 1));
        for i in 0..4 {
            a[i + 1] = a[i + 1].add(a[i].shr(Self::BITS));
            a[i] = a[i].and(V::splat((1 << Self::BITS) - 1));
        }
        a
    }

    /// From a lazy combination to an operand. Adding a multiple of q, in limbs of about 2^62, leaves
    /// every limb positive and below 2^63.
    #[inline(always)]
    fn carry_signed<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V> {
        check_bound!(within(a, 1 << 61, 62));
        Self::carry::<V, P>(&vectors!(5, |i| {
            // What each limb gives up is worth 2^62 in the one before, and q = 0 wraps that around.
            let given = match i {
                0 => u64::from(P::M) << (63 - Self::LAST_BITS),
                _ => 1 << (62 - Self::BITS),
            };
            a[i].add(V::splat((1 << 62) - given))
        }))
    }

    #[inline(always)]
    fn is_operand<V: Vector52>(a: &Limbs<V>) -> bool {
        within(a, 0, 52) && within(&[a[4]; 5], 0, Self::LAST_BITS)
    }

    /// Four words that hold a congruent integer.
    fn to_words<V: Vector52, P: Prime>(a: &Limbs<V>) -> [V; 4];
    /// From limbs below 2^63 to an operand.
    fn carry<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V>;
    /// The product of two operands.
    fn mul<V: Vector52, P: Prime>(a: &Limbs<V>, b: &Limbs<V>) -> Limbs<V>;
    /// The same columns as `mul(a, a)`, with each cross product computed once.
    fn square<V: Vector52, P: Prime>(a: &Limbs<V>) -> Limbs<V>;
    /// The product of an operand and a `factor` below 2^17.
    fn mul_small<V: Vector52, P: Prime>(a: &Limbs<V>, factor: V) -> Limbs<V>;
}

/// Whether `offset` plus any limb is below 2^`bits`.
#[inline(always)]
pub fn within<V: Vector52>(a: &Limbs<V>, offset: u64, bits: u32) -> bool {
    let excess = vectors!(5, |i| a[i].add(V::splat(offset)).shr(bits));
    let (any, zero) =
        (excess[0].or(excess[1]).or(excess[2]).or(excess[3]).or(excess[4]), V::splat(0));
    any.equals(zero) == zero.equals(zero)
}
