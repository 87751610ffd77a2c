//! Signed combs for public scalars, whose size is chosen at run time.
//!
//! As in `comb.rs`, each bit counts +1 or -1, and entry j of a comb is its last tooth, plus the
//! teeth whose bits are set in j, minus the others. With eight passes there is a tooth for each byte
//! of the scalar, and a pass takes one bit of each. With four, a second run of teeth takes the high
//! half of each byte. So the table for four passes starts with that for eight.

use crate::backend::{Mask, U256, Word, per_lane};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PublicComb {
    /// The length of the scalars: 16 or 32.
    pub bytes: usize,
    /// 8 or 4.
    pub passes: usize,
    /// The most that one comb has.
    pub teeth: usize,
}

impl PublicComb {
    #[inline(always)]
    pub const fn combs(self) -> usize {
        (8 * self.bytes / self.passes).div_ceil(self.teeth)
    }

    /// The teeth of each comb. They are shared out evenly, which gives the smallest table.
    #[inline(always)]
    pub fn teeth_of_each(self) -> impl Iterator<Item = core::ops::Range<usize>> {
        let first = move |comb: usize| (comb * 8 * self.bytes / self.passes).div_ceil(self.combs());
        (0..self.combs()).map(move |comb| first(comb)..first(comb + 1))
    }

    /// The bit under a tooth in the first pass.
    pub fn position(self, tooth: usize) -> usize {
        8 * (tooth % self.bytes) + self.passes * (tooth / self.bytes)
    }

    /// For each pass, the bits under all teeth.
    #[inline(always)]
    pub fn under_teeth(self, bits: &U256) -> [u64; 8] {
        let words = bits.to_u64s().map(|word| transpose(word).to_le_bytes());
        let of_bytes = |bit: usize| u64::from(u32::from_le_bytes(per_lane(|i| words[i][bit % 8])));
        per_lane(|pass| match self.passes {
            8 => of_bytes(pass),
            _ => of_bytes(pass) | of_bytes(pass + 4) << self.bytes,
        })
    }
}

/// The entry of a comb that the low bits of `bits` pick, and whether to negate it.
#[inline(always)]
pub fn entry_vartime<R>(comb: &[R], bits: u64) -> (&R, Mask) {
    // All ones if the last tooth counts -1.
    let negative = ((bits >> comb.len().trailing_zeros()) & 1).wrapping_sub(1);
    let index = (bits ^ negative) as usize & (comb.len() - 1);
    (crate::backend::at(comb, index), Mask::from_low_bit(negative as Word))
}

/// Exchanges bit j of byte i with bit i of byte j, by exchanging ever larger blocks.
#[inline(always)]
fn transpose(mut matrix: u64) -> u64 {
    for (distance, blocks) in [(7, 0x00aa00aa00aa00aa), (14, 0x0000cccc0000cccc), (28, 0xf0f0f0f0)]
    {
        let difference = (matrix ^ (matrix >> distance)) & blocks;
        matrix ^= difference ^ (difference << distance);
    }
    matrix
}
