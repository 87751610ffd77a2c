//! The double-odd curves y^2 = x (x^2 + a x + b), as the quartics e^2 = b' u^4 + a' u^2 + 1.
//!
//! The formulas and their variable names are Thomas Pornin's: "Double-Odd Elliptic Curves" (ePrint
//! 2020/1558) and "Double-Odd Jacobi Quartic" (ePrint 2022/1052). A group element is a pair
//! {P, P + N}, where N has order two, and either point may stand for it.

mod e;
mod encoding;
mod mul;
mod mul_base;
mod mul_vartime;
mod point;
mod s;
mod tables;

pub(crate) use e::CurveE;
pub(crate) use point::{Affine, Jacobian, Point};
pub(crate) use s::CurveS;

use crate::backend::{Arithmetic, Backend, Modulus, Prime, U256};
use crate::field::{Gf, Residue};

/// A curve's constants, and the few steps in which the two curves differ.
pub trait Curve: Prime {
    /// r, the order of the group.
    type Order: Modulus;

    const A: i32;
    /// a' = -2a.
    const A_PRIME: i32 = -2 * Self::A;
    /// b' = a^2 - 4b.
    const B_PRIME: i32;
    /// (e, u).
    const GENERATOR: [U256; 2];
    const ENDOMORPHISM: Option<Endomorphism>;
    const TABLES: tables::Tables;

    /// Doubles a point on its way into Jacobian coordinates.
    fn double_extended<B: Arithmetic>(p: &Point<B, Self>) -> Jacobian<B, Self>;

    fn double_jacobian<B: Arithmetic>(p: &Jacobian<B, Self>) -> Jacobian<B, Self>;

    /// The first half of the map: (n, d, m) with (n/d, m/d^2) on y^2 = x (x^2 + a' x + b').
    fn map_to_dual<B: Backend>(f: Gf<B, Self>) -> [Gf<B, Self>; 3];
}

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
