//! Limbs in vectors. Each backend here is generic over the vector, so an instruction set supplies
//! only its instructions, and the tests supply intervals that prove the bounds for all of them.

pub mod mul32;
#[cfg(any(lanes, test))]
pub mod mul52;
pub mod quad;
#[cfg(any(lanes, test))]
pub mod twice;

use super::{Mask, Word, per_lane};

impl Mask {
    /// Bit i is mask i.
    #[inline(always)]
    fn pack<const N: usize>(masks: [Self; N]) -> u8 {
        (0..N).fold(0, |bits, i| bits | (masks[i].word() as u8 & (1 << i)))
    }

    #[inline(always)]
    fn unpack<const N: usize>(bits: u8) -> [Self; N] {
        per_lane(|i| Self::from_low_bit(Word::from(bits) >> i))
    }
}
