//! Scalars as strings of signed digits. Every `k` here is in two's complement.
//!
//! Booth's identity k = sum of (k\[i - 1\] - k\[i\]) 2^i gives each window's digit from its own
//! bits and the one below, so there are no carries and no digit needs storing.

use crate::backend::{Mask, U256, Word};

/// A secret digit.
#[derive(Clone, Copy)]
pub struct Digit {
    pub magnitude: Word,
    pub negative: Mask,
}

impl Digit {
    /// Where a table of P, 2P, 3P and so on has this multiple. Zero gives an index past its end.
    #[inline(always)]
    pub fn index(self) -> u8 {
        (self.magnitude as u8).wrapping_sub(1)
    }

    #[inline(always)]
    pub fn is_zero(self) -> Mask {
        Mask::from_zero(self.magnitude)
    }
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
