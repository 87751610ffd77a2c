//! Products by public scalars below 2^128, in lanes that move in step.
//!
//! As in a signed comb, each bit counts +1 or -1. Every digit is then odd, so none is zero, and 32
//! windows cover the scalar.

use super::comb::low_bits;
use super::horner;
use crate::backend::{Lanes, per_lane};
use crate::curve::law::InLanes;
use crate::curve::model::Multiplier;

/// Each lane's point times k | 1, since bits that count ±1 can only make odd numbers.
pub fn mul_odd_vartime<L: InLanes<N, Backend: Lanes<N>>, const N: usize>(
    point: L,
    k: [&Multiplier<L::Model>; N],
) -> L {
    // P, 3P, 5P and so on.
    let (mut table, twice) = ([point.to_entry(); 8], point.double_times(1));
    for i in 1..table.len() {
        table[i] = L::from_entry(&table[i - 1]).plus(&twice).to_entry();
    }
    // The bits that make k | 1, in two words.
    let words = |i: usize| -> [u64; N] {
        per_lane(|lane| k[lane].value().shr(1).to_u64s()[i] | (i as u64) << 63)
    };
    let bits = [words(0), words(1)];
    horner(
        [32, 1],
        4,
        #[inline(always)]
        |window, _| {
            let nibbles: [u8; N] =
                per_lane(|lane| (bits[window / 16 % 2][lane] >> (window % 16 * 4)) as u8 & 15);
            // The digit is twice the nibble less 15.
            let index = per_lane(|lane| nibbles[lane].max(15 - nibbles[lane]) - 8);
            let negative = low_bits::<N>(per_lane(|lane| !nibbles[lane] >> 3));
            L::scan(&table, L::Backend::pack_indices(index), L::Backend::mask_of_bits(negative))
        },
    )
}
