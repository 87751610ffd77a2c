//! Multiplication of a fixed point by signed combs (Hamburg, "Fast and compact elliptic-curve
//! cryptography", 2012).

use crate::backend::{Mask, Modulus, U256, Word, per_lane};
use crate::curve::recode::{Digit, GaussianDigit};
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

    /// How many bits the combs cover. Any beyond 255 are clear.
    pub const fn bits(self) -> usize {
        self.combs * self.teeth * self.spacing
    }

    /// What to add to a scalar k to get n bits b with k = sum of (2 b\[i\] - 1) 2^i/2 modulo r:
    /// that is (2^n - 1)/2. So a generator's table holds multiples of G/2.
    pub const fn offset<R: Modulus>(self) -> Residue<R> {
        Residue::power_of_two_vartime(self.bits() - 1).minus_half_vartime()
    }

    /// The bits under the teeth of `comb` in `pass`, of which there are at most 16. Higher bits of
    /// the result mean nothing.
    #[inline(always)]
    fn gather(self, bits: &U256, comb: usize, pass: usize) -> Word {
        let Self { teeth, spacing, .. } = self;
        let position = comb * teeth * spacing + pass;
        if spacing == 1 {
            bits.bits_from(position)
        } else if Word::BITS == 64 && spacing == 8 {
            // One product lines eight teeth up: no two of its partial products meet.
            let every = |step: usize| (0..8).fold(0, |word: Word, i| word | (1 << (i * step)));
            let eight = |offset| {
                let nearby = bits.bits_from(comb * teeth * spacing + offset) >> pass;
                (nearby & every(8)).wrapping_mul(every(7)) >> (7 * (spacing - 1))
            };
            (eight(0) & 0xff) | if teeth > 8 { eight(64) << 8 } else { 0 }
        } else if teeth * spacing <= Word::BITS as usize {
            let nearby = bits.bits_from(position);
            (0..teeth).rev().fold(0, |high, i| (high << 1) | ((nearby >> (i * spacing)) & 1))
        } else {
            (0..teeth).rev().fold(0, |high, i| (high << 1) | bits.bit_at(position + i * spacing))
        }
    }

    /// Which entry of `comb` to add in `pass`, and whether to negate it.
    #[inline(always)]
    pub fn digit(self, bits: &U256, comb: usize, pass: usize) -> Digit {
        let gathered = self.gather(bits, comb, pass);
        let negative = !Mask::from_low_bit(gathered >> (self.teeth - 1));
        let magnitude = (gathered ^ negative.word()) & (self.entries_per_comb() as Word - 1);
        Digit { magnitude, negative }
    }

    /// [`Self::digit`] for up to eight combs of eight teeth, given the bits under them: the
    /// magnitudes, and a bit for each that is negative.
    #[inline(always)]
    pub fn digits_of_bytes<const N: usize>(bytes: [u8; N]) -> ([u8; N], u8) {
        // All ones if the last tooth counts -1.
        let signs: [u8; N] = per_lane(|i| (bytes[i] >> 7).wrapping_sub(1));
        (per_lane(|i| (bytes[i] ^ signs[i]) & 0x7f), low_bits(signs))
    }

    /// How many bits of each half of a scalar the combs cover, in [`Self::gaussian_digit`].
    pub const fn gaussian_bits(self) -> usize {
        self.bits() - self.teeth
    }

    /// [`Self::digit`] for the two halves of a scalar at once. Whole combs would cover more bits than
    /// a half has. So the teeth of comb 0 are closer by one bit, and it has no part in the top pass.
    #[inline(always)]
    pub fn gaussian_digit(self, [k0, k1]: &[U256; 2], comb: usize, pass: usize) -> GaussianDigit {
        let (start, spacing) = match comb {
            0 => (0, self.spacing - 1),
            _ => ((comb * self.spacing - 1) * self.teeth, self.spacing),
        };
        let (mut a, mut b) = (0, 0);
        for tooth in (0..self.teeth).rev() {
            // No position reaches 256. Saying so spares a check.
            let position = (start + tooth * spacing + pass) % 256;
            (a, b) = ((a << 1) | k0.bit_at(position), (b << 1) | k1.bit_at(position));
        }
        GaussianDigit::new(a, b, self.teeth)
    }
}

/// The low bit of each of up to eight bytes. One product lines them up.
#[inline(always)]
pub fn low_bits<const N: usize>(bytes: [u8; N]) -> u8 {
    let word = u64::from_le_bytes(per_lane(|i| if i < N { bytes[i] } else { 0 }));
    ((word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
