//! Products of four words, in one way for each kind of multiplier.

use super::carries::Unreduced;
use super::instructions::{chain, mul_add_halves, mul_halves, mul_words, word_distance};
use crate::backend::{Prime, U256};

/// A way to multiply. Each works on every processor, and gives the same bits.
pub trait Multiplier: Copy + 'static {
    fn mul(a: &U256, b: &U256) -> [u64; 8];
    /// Words 1 to 6 of the sum of the products of different words.
    fn cross_products(a: [u64; 4]) -> [u64; 6];
    /// The low and high words of a^2.
    fn square_word(a: u64) -> [u64; 2];
    /// `a` times a `factor` below 2^17.
    fn scale(a: [u64; 4], factor: u32) -> Unreduced;

    /// Twice the products of different words, plus the squares.
    #[inline(always)]
    fn square(&U256([a0, a1, a2, a3]): &U256) -> [u64; 8] {
        let [r1, r2, r3, r4, r5, r6] = Self::cross_products([a0, a1, a2, a3]);
        let ([r0, mut d1], [mut d2, mut d3]) = (Self::square_word(a0), Self::square_word(a1));
        let ([mut d4, mut d5], [mut d6, mut d7]) = (Self::square_word(a2), Self::square_word(a3));
        for _ in 0..2 {
            chain!(adds d1, r1; adcs d2, r2; adcs d3, r3; adcs d4, r4; adcs d5, r5; adcs d6, r6; adc d7;);
        }
        [r0, d1, d2, d3, d4, d5, d6, d7]
    }

    /// The same residue in five words: 2^256 is worth 2m.
    #[inline(always)]
    fn fold<P: Prime>([r0, r1, r2, r3, r4, r5, r6, r7]: [u64; 8]) -> Unreduced {
        Self::scale([r4, r5, r6, r7], 2 * P::M).plus_words([r0, r1, r2, r3])
    }
}

/// `a` times one word, in five.
#[inline(always)]
fn row(a: [u64; 4], b: u64) -> [u64; 5] {
    let ([r0, mut r1], [l1, mut r2]) = (mul_words(a[0], b), mul_words(a[1], b));
    let ([l2, mut r3], [l3, mut r4]) = (mul_words(a[2], b), mul_words(a[3], b));
    chain!(adds r1, l1; adcs r2, l2; adcs r3, l3; adc r4;);
    [r0, r1, r2, r3, r4]
}

/// For a multiplier that starts a 64-bit product in every cycle: the schoolbook method.
#[derive(Clone, Copy)]
pub struct Fast;

impl Multiplier for Fast {
    #[inline(always)]
    fn mul(&U256(a): &U256, &U256(b): &U256) -> [u64; 8] {
        #[inline(always)]
        fn add_row(a: [u64; 4], b: u64, sum: [u64; 4]) -> [u64; 5] {
            let [r0, r1, r2, r3, r4] = row(a, b);
            let Unreduced([r0, r1, r2, r3], r4) = Unreduced([r0, r1, r2, r3], r4).plus_words(sum);
            [r0, r1, r2, r3, r4]
        }
        let [r0, sum @ ..] = row(a, b[0]);
        let [r1, sum @ ..] = add_row(a, b[1], sum);
        let [r2, sum @ ..] = add_row(a, b[2], sum);
        let [r3, r4, r5, r6, r7] = add_row(a, b[3], sum);
        [r0, r1, r2, r3, r4, r5, r6, r7]
    }

    #[inline(always)]
    fn cross_products([a0, a1, a2, a3]: [u64; 4]) -> [u64; 6] {
        let ([r1, mut r2], [mut r3, mut r4]) = (mul_words(a0, a1), mul_words(a0, a3));
        let [mut r5, mut r6] = mul_words(a2, a3);
        let ([s2, mut s3], [mut s4, mut s5]) = (mul_words(a0, a2), mul_words(a1, a3));
        let middle = mul_words(a1, a2);
        // With W = 2^64, these three are at most (W - 1)^2 (1 + W + W^2), which is below W^4.
        chain!(adds s3, middle[0]; adcs s4, middle[1]; adc s5;);
        chain!(adds r2, s2; adcs r3, s3; adcs r4, s4; adcs r5, s5; adc r6;);
        [r1, r2, r3, r4, r5, r6]
    }

    #[inline(always)]
    fn square_word(a: u64) -> [u64; 2] {
        mul_words(a, a)
    }

    #[inline(always)]
    fn scale(a: [u64; 4], factor: u32) -> Unreduced {
        let [words @ .., top] = row(a, factor.into());
        Unreduced(words, top)
    }
}

/// For a multiplier that takes three or four cycles over each word of a 64-bit product, but one over
/// a 32-bit product. Sums are cheap beside that, so they stand in for products where they can.
#[derive(Clone, Copy)]
pub struct Slow;

/// The product of two words by two, in the same way as [`Slow::mul`].
#[inline(always)]
fn mul_pairs([a0, a1]: [u64; 2], [b0, b1]: [u64; 2]) -> [u64; 4] {
    let ([r0, l1], [mut t0, mut t1]) = (mul_words(a0, b0), mul_words(a1, b1));
    let ((x, x_sign), (y, y_sign)) = (word_distance(a0, a1), word_distance(b1, b0));
    let (middle, sign) = (mul_words(x, y), x_sign ^ y_sign);
    chain!(adds t0, l1; adc t1;);

    let (mut r1, mut r2, mut r3) = (middle[0] ^ sign, middle[1] ^ sign, sign);
    chain!([r3] adcs r1, r0; adcs r2, t0; adc r3, t1;);
    chain!(adds r1, t0; adcs r2, t1; adc r3;);
    [r0, r1, r2, r3]
}

/// |a - b|, and all ones if a < b.
#[inline(always)]
fn distance([mut low, mut high]: [u64; 2], b: [u64; 2]) -> ([u64; 2], u64) {
    let sign = chain!(subs low, b[0]; sbcs high, b[1]; => if cc, u64::MAX);
    (low, high) = (low ^ sign, high ^ sign);
    chain!(subs low, sign; sbc high, sign;);
    ([low, high], sign)
}

impl Multiplier for Slow {
    /// Karatsuba's method. With B = 2^128, L = a0 b0 and H = a1 b1, the product is
    /// L + B (L + H + (a0 - a1)(b1 - b0)) + B^2 H. The sum T = H + L/B occurs twice in that.
    #[inline(always)]
    fn mul(&U256([a0, a1, a2, a3]): &U256, &U256([b0, b1, b2, b3]): &U256) -> [u64; 8] {
        let [r0, r1, l2, l3] = mul_pairs([a0, a1], [b0, b1]);
        let ((x, x_sign), (y, y_sign)) =
            (distance([a0, a1], [a2, a3]), distance([b2, b3], [b0, b1]));
        let (middle, sign) = (mul_pairs(x, y), x_sign ^ y_sign);
        let [mut t0, mut t1, mut t2, mut t3] = mul_pairs([a2, a3], [b2, b3]);
        chain!(adds t0, l2; adcs t1, l3; adcs t2; adc t3;);

        // A negative middle term is its complement, plus a first carry.
        let [mut r2, mut r3, mut r4, mut r5] = middle.map(|word| word ^ sign);
        let (mut r6, mut r7) = (sign, sign);
        chain!([r7] adcs r2, r0; adcs r3, r1; adcs r4, t0; adcs r5, t1; adcs r6, t2; adc r7, t3;);
        chain!(adds r2, t0; adcs r3, t1; adcs r4, t2; adcs r5, t3; adcs r6; adc r7;);
        [r0, r1, r2, r3, r4, r5, r6, r7]
    }

    #[inline(always)]
    fn cross_products([a0, a1, a2, a3]: [u64; 4]) -> [u64; 6] {
        let ([r1, high], [low, mut r6]) = (mul_words(a0, a1), mul_words(a2, a3));
        let [mut r2, mut r3, mut r4, mut r5] = mul_pairs([a0, a1], [a2, a3]);
        chain!(adds r2, high; adcs r3; adcs r4; adcs r5, low; adc r6;);
        [r1, r2, r3, r4, r5, r6]
    }

    #[inline(always)]
    fn square_word(a: u64) -> [u64; 2] {
        let (mut low, cross) = (mul_halves(a, a), mul_halves(a, a >> 32));
        let mut high = mul_halves(a >> 32, a >> 32);
        chain!(adds low, cross << 33; adc high, cross >> 31;);
        [low, high]
    }

    /// Each upper half's product straddles two words. Its high part joins the next lower half's.
    #[inline(always)]
    fn scale(a: [u64; 4], factor: u32) -> Unreduced {
        let factor = factor.into();
        let upper = |i: usize| mul_halves(a[i] >> 32, factor);
        let upper = [upper(0), upper(1), upper(2), upper(3)];
        let lower = |i: usize| mul_add_halves(a[i], factor, upper[i - 1] >> 32);
        Unreduced([mul_halves(a[0], factor), lower(1), lower(2), lower(3)], upper[3] >> 32)
            .plus_words([upper[0] << 32, upper[1] << 32, upper[2] << 32, upper[3] << 32])
    }
}
