//! Arithmetic modulo p = 2^224 - 2^96 + 1, in Montgomery's form with R = 2^256.
//!
//! The 32 spare bits make every conditional step needless. Sums and differences are those of
//! integers, and a product comes out close to a multiple of p that the caller chooses, its *lift*.
//! A large lift leaves room to subtract from it.

use super::u256::{SignedDoubleWord, WORDS};
use super::{Modulus, Portable, Serial, U256, Word, divsteps};

/// The prime p.
#[derive(Clone, Copy)]
pub struct P224;

impl Modulus for P224 {
    const VALUE: U256 = multiple(1);
}

/// `k` p.
pub const fn multiple(k: u32) -> U256 {
    let k = U256::from_halves(0, k as u128);
    k.shl(224).wrapping_sub(&k.shl(96)).wrapping_add(&k)
}

/// What a backend provides for this field. Nothing may branch on a value or use one as an address.
///
/// Factors are below 2^15 p, so a product over R is below p/4. A result is congruent to the stated
/// value, and differs from `LIFT` p by less than 2p. `LIFT` is even, and from 2 to 2^14.
pub trait Montgomery: Serial {
    /// a + b, modulo 2^256.
    fn plus(a: &U256, b: &U256) -> U256;
    /// a - b, modulo 2^256.
    fn minus(a: &U256, b: &U256) -> U256;
    /// a b/R.
    fn times<const LIFT: u32>(a: &U256, b: &U256) -> U256;
    /// a^2/R.
    fn squared<const LIFT: u32>(a: &U256) -> U256;
    /// (a b - c d)/R.
    fn times_minus_times<const LIFT: u32>(a: &U256, b: &U256, c: &U256, d: &U256) -> U256;
    /// (a b - c^2)/R.
    fn times_minus_squared<const LIFT: u32>(a: &U256, b: &U256, c: &U256) -> U256;
    /// 1/a in [0, p), or 0 if a is 0. a is below p, and R plays no part.
    fn inverse(a: &U256) -> U256;
}

/// (t - m p)/R in two's complement, for t = `low` + R `high` and the m below R that makes it whole.
///
/// t - m p = t + 2^96 m - 2^224 m - m. So the low words of t + 2^96 m - 2^224 m are those of m, and
/// each needs only earlier ones. Its high words are the result.
#[inline(always)]
fn reduce((low, mut high): (U256, U256)) -> U256 {
    const BITS: usize = Word::BITS as usize;
    // The words of m, between zeros.
    let mut m: [Word; 3 * WORDS] = [0; 3 * WORDS];
    let mut sum: SignedDoubleWord = 0;
    // Takes word `i` of t to that of the sum.
    let mut column = |m: &[Word; 3 * WORDS], i: usize, word: Word| {
        let shifted = |count: usize| {
            let (top, shift) = (WORDS + i - count / BITS, count % BITS);
            ((m[top] << shift) | (m[top - 1] >> 1 >> (BITS - 1 - shift))) as SignedDoubleWord
        };
        sum = (sum >> BITS) + word as SignedDoubleWord + shifted(96) - shifted(224);
        sum as Word
    };
    for i in 0..WORDS {
        m[WORDS + i] = column(&m, i, low.0[i]);
    }
    for i in 0..WORDS {
        high.0[i] = column(&m, WORDS + i, high.0[i]);
    }
    high
}

/// A backend that supplies products of integers, and leaves their reduction to this file.
pub trait WideProducts: Serial {
    fn mul_wide(a: &U256, b: &U256) -> (U256, U256);
    fn square_wide(a: &U256) -> (U256, U256);
    /// See [`Montgomery::inverse`].
    fn invert_modulo_p(a: &U256) -> U256;

    /// See [`Montgomery::plus`].
    #[inline(always)]
    fn wrapping_add(a: &U256, b: &U256) -> U256 {
        a.wrapping_add(b)
    }

    /// See [`Montgomery::minus`].
    #[inline(always)]
    fn wrapping_sub(a: &U256, b: &U256) -> U256 {
        a.wrapping_sub(b)
    }
}

impl WideProducts for Portable {
    #[inline(always)]
    fn mul_wide(a: &U256, b: &U256) -> (U256, U256) {
        a.mul_wide(b)
    }

    #[inline(always)]
    fn square_wide(a: &U256) -> (U256, U256) {
        #[cfg(fused)]
        return a.mul_wide(a);
        #[cfg(not(fused))]
        super::portable::square_wide(a)
    }

    #[inline(always)]
    fn invert_modulo_p(a: &U256) -> U256 {
        divsteps::invert::<P224>(a)
    }
}

/// a b/R, between -p and p/4.
#[inline(never)]
fn product<B: WideProducts>(a: &U256, b: &U256) -> U256 {
    reduce(B::mul_wide(a, b))
}

/// a^2/R, between -p and p/4. A microcontroller spares the flash of a second routine.
#[inline(never)]
fn square<B: WideProducts>(a: &U256) -> U256 {
    if cfg!(fused) { product::<B>(a, a) } else { reduce(B::square_wide(a)) }
}

#[inline(always)]
fn lift<B: WideProducts, const LIFT: u32>(a: &U256) -> U256 {
    B::wrapping_add(a, &const { multiple(LIFT) })
}

impl<B: WideProducts> Montgomery for B {
    #[inline(always)]
    fn plus(a: &U256, b: &U256) -> U256 {
        B::wrapping_add(a, b)
    }

    #[inline(always)]
    fn minus(a: &U256, b: &U256) -> U256 {
        B::wrapping_sub(a, b)
    }

    #[inline]
    fn times<const LIFT: u32>(a: &U256, b: &U256) -> U256 {
        lift::<B, LIFT>(&product::<B>(a, b))
    }

    #[inline]
    fn squared<const LIFT: u32>(a: &U256) -> U256 {
        lift::<B, LIFT>(&square::<B>(a))
    }

    #[inline]
    fn times_minus_times<const LIFT: u32>(a: &U256, b: &U256, c: &U256, d: &U256) -> U256 {
        lift::<B, LIFT>(&B::wrapping_sub(&product::<B>(a, b), &product::<B>(c, d)))
    }

    #[inline]
    fn times_minus_squared<const LIFT: u32>(a: &U256, b: &U256, c: &U256) -> U256 {
        lift::<B, LIFT>(&B::wrapping_sub(&product::<B>(a, b), &square::<B>(c)))
    }

    fn inverse(a: &U256) -> U256 {
        B::invert_modulo_p(a)
    }
}
