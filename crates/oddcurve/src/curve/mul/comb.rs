//! Multiplication of a fixed point by signed combs (Hamburg, "Fast and compact elliptic-curve
//! cryptography", 2012).

use crate::backend::{Mask, Modulus, U256, Word};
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
        if Word::BITS == 64 && spacing == 8 {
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

    /// [`Self::digit`] for all eight passes, with a spacing of 8 and at most 16 teeth.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn digits(self, bits: &U256, comb: usize) -> Digits {
        debug_assert!(self.spacing == 8 && self.teeth <= 16);
        // A tooth is then a byte, and a pass takes one bit of each.
        let from_tooth = |tooth: usize| bits.bits_from(8 * (comb * self.teeth + tooth));
        let negative = !from_tooth(self.teeth - 1) as u8;
        let mut halves = [u64::from_le_bytes([negative; 8]); 2];
        #[allow(clippy::unnecessary_cast, reason = "a word may have 32 bits")]
        for tooth in (0..self.teeth).step_by(size_of::<Word>()) {
            halves[tooth / 8] ^= (from_tooth(tooth) as u64) << (8 * (tooth % 8));
        }
        let (low, high) = (transpose(halves[0]).to_le_bytes(), transpose(halves[1]).to_le_bytes());
        let last = self.entries_per_comb() as u16 - 1;
        let magnitudes = crate::backend::per_lane(|i| u16::from_le_bytes([low[i], high[i]]) & last);
        Digits { magnitudes, negative }
    }

    /// [`Self::digit`] for the two halves of a scalar at once.
    #[inline(always)]
    pub fn gaussian_digit(self, [k0, k1]: &[U256; 2], comb: usize, pass: usize) -> GaussianDigit {
        let (mut a, mut b) = (0, 0);
        for tooth in (0..self.teeth).rev() {
            // No position reaches 256. Saying so spares a check.
            let position = ((comb * self.teeth + tooth) * self.spacing + pass) % 256;
            (a, b) = ((a << 1) | k0.bit_at(position), (b << 1) | k1.bit_at(position));
        }
        GaussianDigit::new(a, b, self.teeth)
    }
}

/// The digits of one comb, in little room.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Default)]
pub struct Digits {
    pub magnitudes: [u16; 8],
    /// One bit for each pass.
    pub negative: u8,
}

/// Exchanges bit j of byte i with bit i of byte j, by exchanging ever larger blocks.
#[cfg(feature = "alloc")]
#[inline(always)]
fn transpose(mut matrix: u64) -> u64 {
    for (distance, blocks) in [(7, 0x00aa00aa00aa00aa), (14, 0x0000cccc0000cccc), (28, 0xf0f0f0f0)]
    {
        let difference = (matrix ^ (matrix >> distance)) & blocks;
        matrix ^= difference ^ (difference << distance);
    }
    matrix
}
