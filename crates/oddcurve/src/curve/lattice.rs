//! A scalar as a ratio of two half-size integers.

use crate::backend::{Modulus, U256};
use crate::field::Residue;

/// c = ±`numerator`/`denominator` modulo r. Both are below 2^128, and the denominator is not 0.
pub struct Ratio<R> {
    pub numerator: Residue<R>,
    pub denominator: Residue<R>,
    pub negative: bool,
}

/// Reduces the lattice with the basis (r, 0), (c, 1), by Euclid's algorithm with shifts for
/// quotients. Each vector (x, y) keeps x = ±y c modulo r, with opposite signs, and x1 y2 + x2 y1
/// stays r. So when the first x drops below 2^127, its y is at most r/2^127.
pub fn ratio_vartime<R: Modulus>(c: &Residue<R>) -> Ratio<R> {
    let (mut long, mut short) = ((R::VALUE, 0u128), (*c.value(), 1u128));
    let mut negative = false;
    while short.0.length_vartime() > 127 {
        let mut shift = long.0.length_vartime() - short.0.length_vartime();
        shift -= long.0.overflowing_sub(&short.0.shl(shift)).1 as usize;
        long = (long.0.wrapping_sub(&short.0.shl(shift)), long.1 + (short.1 << shift));
        if long.0.overflowing_sub(&short.0).1 == 1 {
            (long, short, negative) = (short, long, !negative);
        }
    }
    let numerator = Residue::from_bytes(&U256::to_le_bytes(short.0)).0;
    Ratio { numerator, denominator: Residue::from_u128(short.1), negative }
}
