//! Square roots of fractions modulo 2^255 - 19.

use super::Edwards;
use crate::backend::{Backend, U256, routine};
use crate::field::Gf;

/// The even square root of -1.
pub const SQRT_M1: U256 =
    U256::from_halves(0x2b8324804fc1df0b2b4d00993dfbd7a7, 0x2f431806ad2fe478c4ee1b274a0ea0b0);

/// Whichever of `value` and its opposite is even.
#[inline(always)]
pub fn abs<B: Backend>(value: Gf<B, Edwards>) -> Gf<B, Edwards> {
    value.negate_if(value.is_odd())
}

/// Whether u/v is a square, and the even root of u/v if so, or else of [`SQRT_M1`] u/v. If v is 0
/// the root is 0, and only 0/0 counts as a square. This is SQRT_RATIO_M1 of RFC 9496, section 4.2.
#[inline(always)]
pub fn sqrt_ratio<B: Backend>(u: Gf<B, Edwards>, v: Gf<B, Edwards>) -> (B::Mask, Gf<B, Edwards>) {
    routine!(B, {
        // With r = u (u v)^((p - 5)/8), v r^2 is u times a fourth root of 1.
        let r = &u * &(&u * &v).pow_below_two_to(252, 3);
        let (c, i) = (&v * &r.square(), Gf::splat(&SQRT_M1));
        let opposite = (&c + &u).is_zero();
        let turned = opposite | (&c + &(&u * &i)).is_zero();
        let r = Gf::new(B::select(turned, &(&r * &i).0, &r.0));
        (opposite | (&c - &u).is_zero(), abs(r))
    })
}
