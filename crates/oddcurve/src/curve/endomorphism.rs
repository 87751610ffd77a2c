//! Halving a scalar's length with an endomorphism (Gallant, Lambert and Vanstone, 2001).

use crate::backend::{Modulus, U256};
use crate::field::Residue;

/// zeta(e, u) = (e, i u), which multiplies by a square root mu of -1 modulo r.
#[derive(Clone, Copy)]
pub struct Endomorphism {
    /// A square root of -1 in the field.
    pub i: U256,
    /// r = v1^2 + v2^2, and mu = v1/v2.
    pub v: [U256; 2],
    /// 2^382 v/r, rounded down.
    pub v_over_r: [U256; 2],
}

impl Endomorphism {
    /// k0 and k1 in two's complement, below 2^127 in magnitude, with k = k0 + mu k1 modulo r.
    pub fn split<R: Modulus>(&self, k: &Residue<R>) -> [U256; 2] {
        // c is within 1/2 + 2^-128 of k v/r, so k0 and k1 are at most (v1 + v2)/2 + 1.
        let [c1, c2] = self.v_over_r.each_ref().map(|ratio| {
            let high = k.value().mul_wide(ratio).1;
            high.wrapping_add(&U256::bit(125)).shr(126)
        });
        let [v1, v2] = &self.v;
        let mul = |c: &U256, v| c.mul_wide(v).0;
        let k0 = k.value().wrapping_sub(&mul(&c1, v1)).wrapping_sub(&mul(&c2, v2));
        [k0, mul(&c1, v2).wrapping_sub(&mul(&c2, v1))]
    }
}
