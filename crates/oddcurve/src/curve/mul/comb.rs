//! Multiplication of a fixed point by signed combs (Hamburg, "Fast and compact elliptic-curve
//! cryptography", 2012).

use crate::backend::{Mask, Modulus, U256, Word};
use crate::curve::recode::Digit;
use crate::field::Residue;

/// Tooth t of comb c stands for bit (c `teeth` + t) `spacing` + pass, which counts +1 if set and
/// -1 if clear. A multiplication makes `spacing` passes, with one addition for each comb and a
/// doubling between passes.
///
/// A comb's entry j is its last tooth, plus the teeth whose bits are set in j, minus the others.
#[derive(Clone, Copy)]
pub struct Comb {
    pub combs: usize,
    pub teeth: usize,
    pub spacing: usize,
}

impl Comb {
    pub const fn entries_per_comb(self) -> usize {
        1 << (self.teeth - 1)
    }

    /// What to add to a scalar k to get n bits b with k = sum of (2 b\[i\] - 1) 2^i/2 modulo r:
    /// that is (2^n - 1)/2. So a generator's table holds multiples of G/2.
    pub const fn offset<R: Modulus>(self) -> Residue<R> {
        Residue::power_of_two_vartime(self.combs * self.teeth * self.spacing - 1)
            .minus_half_vartime()
    }

    /// Which entry of `comb` to add in `pass`, and whether to negate it.
    #[inline(always)]
    pub fn digit(self, bits: &U256, comb: usize, pass: usize) -> Digit {
        let Self { teeth, spacing, .. } = self;
        let position = comb * teeth * spacing + pass;
        let nearby = bits.bits_from(position);
        let gathered = if cfg!(words64) && teeth <= spacing && teeth * spacing <= 64 {
            // One product lines the teeth up: no two of its partial products meet.
            let every = |step: usize| (0..teeth).fold(0, |word: Word, i| word | (1 << (i * step)));
            (nearby & every(spacing)).wrapping_mul(every(spacing - 1))
                >> ((teeth - 1) * (spacing - 1))
        } else {
            let tooth = |i: usize| match i * spacing {
                offset if offset < Word::BITS as usize => nearby >> offset,
                offset => bits.bits_from(position + offset),
            };
            (0..teeth).fold(0, |gathered, i| gathered | ((tooth(i) & 1) << i))
        };
        let negative = !Mask::from_low_bit(gathered >> (teeth - 1));
        let magnitude = (gathered ^ negative.word()) & (self.entries_per_comb() as Word - 1);
        Digit { magnitude, negative }
    }
}
