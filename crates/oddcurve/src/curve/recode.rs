//! Scalars as strings of signed digits. Every `k` here is in two's complement.
//!
//! Booth's identity k = sum of (k\[i - 1\] - k\[i\]) 2^i gives each window's digit from its own
//! bits and the one below, so there are no carries and no digit needs storing.

use crate::backend::{Mask, Modulus, U256, Word};
use crate::field::Residue;

/// A secret digit.
#[derive(Clone, Copy)]
pub struct Digit {
    pub magnitude: Word,
    pub negative: Mask,
}

/// The digit for the `width` bits of `k` from `position` up. Its magnitude is at most
/// 2^(`width` - 1). The digits add up to `k` if the last window holds a copy of its sign.
#[inline(always)]
pub fn window(k: &U256, position: usize, width: usize) -> Digit {
    let bits = match position {
        0 => k.0[0] << 1,
        _ => k.bits_from(position - 1),
    };
    let negative = Mask::from_low_bit(bits >> width);
    let magnitude = (((bits ^ negative.word()) & ((1 << width) - 1)) + 1) >> 1;
    Digit { magnitude, negative }
}

/// What to add to a scalar k to get n bits b with k = sum of (2 b\[i\] - 1) 2^i/2 modulo r: that
/// is (2^n - 1)/2. So a comb, whose table holds multiples of G/2, has no zero digit.
pub const fn comb_offset<R: Modulus>(n: usize) -> Residue<R> {
    Residue::power_of_two_vartime(n - 1).minus_half_vartime()
}

/// The digit for `teeth` bits of `k`, `spacing` apart, where a set bit counts +1 and a clear one
/// -1. The sign is that of the last tooth; `magnitude` holds the others, relative to it.
#[inline(always)]
pub fn comb(k: &U256, position: usize, teeth: usize, spacing: usize) -> Digit {
    let nearby = k.bits_from(position);
    let tooth = |i: usize| match i * spacing {
        offset if offset < Word::BITS as usize => (nearby >> offset) & 1,
        offset => k.bits_from(position + offset) & 1,
    };
    let bits = (0..teeth - 1).fold(0, |bits, i| bits | (tooth(i) << i));
    let negative = !Mask::from_low_bit(tooth(teeth - 1));
    let magnitude = (bits ^ negative.word()) & ((1 << (teeth - 1)) - 1);
    Digit { magnitude, negative }
}

/// The odd digits of a public scalar, from the top: one for every `width` + 1 bits on average.
#[derive(Clone, Copy)]
pub struct SlidingVartime {
    k: U256,
    width: usize,
    /// The positions of the nonzero terms of Booth's sum that no digit has taken yet.
    pending: U256,
    /// The current digit's position plus one, or 0 when no digit is left.
    pub height: usize,
    /// The current digit is ±(2 `index` + 1).
    pub index: usize,
    pub negative: Mask,
}

impl SlidingVartime {
    /// Digits for a table of the first `entries` odd multiples, a power of two.
    #[inline]
    pub fn new(k: &U256, entries: usize) -> Self {
        let mut digits = Self {
            k: *k,
            width: entries.trailing_zeros() as usize + 2,
            pending: k.xor(&k.shl(1)),
            height: 0,
            index: 0,
            negative: Mask::FALSE,
        };
        digits.advance();
        digits
    }

    #[inline]
    pub fn advance(&mut self) {
        let top = self.pending.length_vartime();
        if top == 0 {
            self.height = 0;
            return;
        }
        let position = top.saturating_sub(self.width);
        let digit = window(&self.k, position, top - position);
        let zeros = digit.magnitude.trailing_zeros() as usize;
        self.pending = self.pending.low_bits(position);
        self.height = position + zeros + 1;
        self.index = (digit.magnitude >> zeros >> 1) as usize;
        self.negative = digit.negative;
    }
}
