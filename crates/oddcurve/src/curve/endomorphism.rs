//! Halving a scalar's length with an endomorphism (Gallant, Lambert and Vanstone, 2001).

use crate::backend::{Modulus, U256, Word};
use crate::field::Residue;

/// zeta(e, u) = (e, i u), which multiplies by a square root mu of -1 modulo r.
#[derive(Clone, Copy)]
pub struct Endomorphism {
    /// A square root of -1 in the field.
    pub i: U256,
    /// r = v1^2 + v2^2, and mu = v1/v2. v1 is odd, so v2 is even.
    pub v: [U256; 2],
    /// 2^382 v/r, rounded down.
    pub v_over_r: [U256; 2],
}

impl Endomorphism {
    /// k0 and k1 in two's complement, below 2^127 in magnitude, with k = k0 + mu k1 modulo r.
    pub fn split<R: Modulus>(&self, k: &Residue<R>) -> [U256; 2] {
        // c is within 1/2 + 2^-128 of k v/r, so k0 and k1 are at most (v1 + v2)/2 + 1.
        let nearest = |j: usize| self.quotient(k, j).wrapping_add(&U256::bit(125)).shr(126);
        self.remainder(k, &nearest(0), &nearest(1))
    }

    /// For n from 128 up, the n-bit strings whose bits, a clear one counting -1, add up to odd k0
    /// and k1 with k = k0 + mu k1 modulo r.
    #[inline(never)]
    pub fn split_signs<R: Modulus>(&self, k: &Residue<R>, n: usize) -> [U256; 2] {
        // k0 has the parity of k + c1, and k1 that of c2. Now c is within 1 + 2^-128 of k v/r,
        // so they are at most v1 + v2 + 1, which is below 2^128.
        let with_parity = |j: usize, parity: Word| {
            let floor = self.quotient(k, j).shr(126);
            floor.wrapping_add(&U256::from_word((floor.0[0] ^ parity) & 1))
        };
        let [k0, k1] = &self.remainder(k, &with_parity(0, !k.value().0[0]), &with_parity(1, 1));
        let offset = U256::bit(n);
        [k0.wrapping_add(&offset).shr(1), k1.wrapping_add(&offset).shr(1)]
    }

    /// About 2^126 k v\[j\]/r.
    #[inline]
    fn quotient<R: Modulus>(&self, k: &Residue<R>, j: usize) -> U256 {
        k.value().mul_wide(&self.v_over_r[j]).1
    }

    /// (k, 0) less a point of the lattice.
    #[inline]
    fn remainder<R: Modulus>(&self, k: &Residue<R>, c1: &U256, c2: &U256) -> [U256; 2] {
        let [v1, v2] = &self.v;
        let mul = |c: &U256, v| c.mul_wide(v).0;
        let k0 = k.value().wrapping_sub(&mul(c1, v1)).wrapping_sub(&mul(c2, v2));
        [k0, mul(c1, v2).wrapping_sub(&mul(c2, v1))]
    }
}
