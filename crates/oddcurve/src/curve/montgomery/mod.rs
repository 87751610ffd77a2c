//! Curve25519: v^2 = u^3 + 486662 u^2 + u modulo 2^255 - 19, by its u-coordinate alone.
//!
//! The curve is Bernstein's ("Curve25519: new Diffie-Hellman speed records", 2006). The ladder is
//! Montgomery's ("Speeding the Pollard and elliptic curve methods of factorization", 1987).

pub(crate) mod ladder;
pub(super) mod spread;
#[allow(dead_code, reason = "only some targets have a machine with three lanes")]
pub(super) mod trio;

use super::edwards::Edwards;
use crate::backend::{Mask, U256};
use crate::field::Gf;

/// An element of the field, which this curve shares with edwards25519.
pub type Element<B> = Gf<B, Edwards>;

/// (486662 - 2)/4.
const A24: u32 = 121665;

/// A u-coordinate as [X, Z]. At infinity Z is 0, which encodes as u = 0.
pub type Fraction = [U256; 2];

/// Drives a ladder through bits 254 to 0 of `k`.
///
/// A ladder holds two points, n P and (n + 1) P. A step doubles one and replaces the other by their
/// sum. Rather than swap them, we keep them as the last step left them, and ask only whether the
/// next point to double is that step's sum: it is when the two bits differ. The ladder starts with
/// infinity as the double and P as the sum. After a last bit of 0, the double is k P.
#[inline(always)]
fn doubles_sum(k: &U256) -> impl Iterator<Item = Mask> {
    (0..255).rev().map(|position| {
        let bits = k.bits_from(position);
        Mask::from_low_bit(bits ^ (bits >> 1))
    })
}
