//! Scalars as strings of signed digits. Every `k` here is in two's complement.
//!
//! Booth's identity k = sum of (k\[i - 1\] - k\[i\]) 2^i gives each window's digit from its own
//! bits and the one below, so there are no carries and no digit needs storing.

use crate::backend::{Lanes, Mask, U256, Word, per_lane};

/// A secret digit.
#[derive(Clone, Copy)]
pub struct Digit {
    pub magnitude: Word,
    pub negative: Mask,
}

impl Digit {
    /// From the low `width` + 1 of `bits`: a window, and the bit below it.
    #[inline(always)]
    fn new(bits: Word, width: usize) -> Self {
        let negative = Mask::from_low_bit(bits >> width);
        let magnitude = (((bits ^ negative.word()) & ((1 << width) - 1)) + 1) >> 1;
        Self { magnitude, negative }
    }

    /// Where a table of P, 2P, 3P and so on has this multiple. Zero gives an index past its end.
    #[inline(always)]
    pub fn index(self) -> u8 {
        (self.magnitude as u8).wrapping_sub(1)
    }

    /// Each lane's index, whether its digit is zero, and whether it is negative. Called before a
    /// routine, this overlaps with the vector work before that.
    #[inline(always)]
    pub fn pack<B: Lanes<N>, const N: usize>(digits: [Self; N]) -> (B::Index, B::Mask, B::Mask) {
        (
            B::pack_indices(per_lane(|i| digits[i].index())),
            B::pack_masks(per_lane(|i| Mask::from_zero(digits[i].magnitude))),
            B::pack_masks(per_lane(|i| digits[i].negative)),
        )
    }
}

/// The digit for the `width` bits of `k` from `position` up. Its magnitude is at most
/// 2^(`width` - 1). The digits add up to `k` if the last window holds a copy of its sign.
#[inline(always)]
pub fn window(k: &U256, position: usize, width: usize) -> Digit {
    Digit::new(with_bit_below(k, position), width)
}

/// [`window`] for a public `k`.
#[cfg(all(heap, not(tiny)))]
#[inline(always)]
pub fn window_vartime(k: &U256, position: usize, width: usize) -> i32 {
    let spare = 31 - width;
    let signed = (with_bit_below(k, position) as i32) << spare >> spare;
    (signed + 1) >> 1
}

#[inline(always)]
fn with_bit_below(k: &U256, position: usize) -> Word {
    match position {
        0 => k.0[0] << 1,
        _ => k.bits_from(position - 1),
    }
}

/// A secret digit a + b mu, where mu^2 = -1, and a and b are sums of terms that each count +1 or -1
/// times their weight. It is ±1 or ±mu times a digit whose two top terms count +1, so a table needs
/// only those.
#[derive(Clone, Copy)]
pub struct GaussianDigit {
    /// That digit's other terms, a's and then b's: a set bit counts +1.
    pub index: u8,
    pub negative: Mask,
    /// Whether to multiply by mu.
    pub turned: Mask,
}

impl GaussianDigit {
    /// From the low `terms` bits of `a` and `b`.
    #[inline(always)]
    pub fn new(a: Word, b: Word, terms: usize) -> Self {
        let top = terms - 1;
        let (turned, negative) =
            (Mask::from_low_bit((a ^ b) >> top), Mask::from_low_bit(!b >> top));
        // If the top terms differ, use a + b mu = mu (b - a mu).
        let lower = |bits: Word| (bits ^ negative.word()) & ((1 << top) - 1);
        let index = lower(turned.select(b, a)) | (lower(turned.select(!a, b)) << top);
        Self { index: index as u8, negative, turned }
    }
}

/// The odd digits of a public scalar, from the top: one for every `width` + 1 bits on average.
#[derive(Clone, Copy)]
pub struct SlidingVartime {
    k: U256,
    width: u16,
    /// The terms of Booth's sum from this position up have been taken.
    top: u16,
    /// The current digit's position plus one, or 0 when no digit is left.
    pub height: usize,
    /// The current digit is ±(2 `index` + 1).
    pub index: usize,
    pub negative: Mask,
}

impl SlidingVartime {
    /// Digits for a table of the first `entries` odd multiples, a power of two.
    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub fn new(k: &U256, entries: usize) -> Self {
        let width = entries.trailing_zeros() as u16 + 2;
        let mut digits =
            Self { k: *k, width, top: 256, height: 0, index: 0, negative: Mask::FALSE };
        digits.advance();
        digits
    }

    /// No digits, for a caller that counts `height` down by itself.
    #[inline(always)]
    pub fn none_at(height: usize) -> Self {
        Self { k: U256::ZERO, width: 0, top: 0, height, index: 0, negative: Mask::FALSE }
    }

    #[cfg_attr(tiny, inline(never))]
    #[cfg_attr(not(tiny), inline)]
    pub fn advance(&mut self) {
        const BITS: usize = Word::BITS as usize;
        let (width, mut top) = (usize::from(self.width), usize::from(self.top));
        self.height = 0;
        while top > 0 {
            // The bits just below `top`, with zeros below bit 0. A term is zero where two agree.
            let bits = match top.checked_sub(BITS) {
                Some(position) => self.k.bits_from(position),
                None => self.k.0[0] << (BITS - top),
            };
            let skipped = (bits ^ (bits << 1)).leading_zeros() as usize;
            if skipped + width >= BITS {
                top = top.saturating_sub(BITS - width);
                continue;
            }
            let digit = Digit::new(bits >> (BITS - 1 - skipped - width), width);
            let zeros = digit.magnitude.trailing_zeros() as usize;
            self.height = top + zeros + 1 - skipped - width;
            self.index = (digit.magnitude >> zeros >> 1) as usize;
            self.negative = digit.negative;
            top = top.saturating_sub(skipped + width);
            break;
        }
        self.top = top as u16;
    }
}
