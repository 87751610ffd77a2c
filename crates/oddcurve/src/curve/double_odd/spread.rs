//! The formulas for one point spread across lanes.

use super::{Curve, Stored};
use crate::backend::{Mix, Modulus, Parallel, U256};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::spread::{Formulas, lanes};
use crate::field::Gf;

const E: u8 = 0;
const Z: u8 = 1;
const U: u8 = 2;
const T: u8 = 3;

impl<C: Curve> Formulas for C {
    const ODD_LANES: u8 = 1 << U;

    #[inline(always)]
    fn coordinates(point: &Stored<C>) -> [U256; 4] {
        point.to_limbs()
    }

    #[inline(always)]
    fn from_coordinates(coordinates: [U256; 4]) -> Stored<C> {
        Stored::from_limbs(coordinates)
    }

    /// The formula of [`Point::add`](super::Point::add), with F and H as sums of two products.
    #[inline(always)]
    fn add<B: Parallel>(p: Gf<B, C>, q: Gf<B, C>) -> Gf<B, C> {
        const PE: u8 = 0;
        const PZ: u8 = 1;
        const PU: u8 = 2;
        const PT: u8 = 3;
        let left = p.permute([E, Z, U, T, E, U, Z, T]);
        let right = q.permute([E, Z, U, T, U, E, T, Z]);
        let middle = left.mul_lazy(right).mix(
            &const {
                Mix::new(&[
                    &[(1, PZ), (C::B_PRIME, PT)],
                    &[(1, PZ), (-C::B_PRIME, PT)],
                    &[(1, PU)],
                    &[(1, PE), (C::A_PRIME, PU)],
                    &[(1, 4), (1, 5)],
                    &[(1, 6), (1, 7)],
                ])
            },
        );

        const S: u8 = 0;
        const D: u8 = 1;
        const FACTOR: u8 = 3;
        const F: u8 = 4;
        const H: u8 = 5;
        let middle = middle.reduce();
        let left = middle.permute([S, D, D, F, PU, S, S, S]);
        let right = middle.permute([FACTOR, D, F, F, H, S, S, S]);
        // Z, U and T are in place. E = (Pz + b' Pt)(Pe + a' Pu) + 2 b' Pu H.
        let sum = left.mul_lazy(right).mix(&const { Mix::new(&[&[(1, 0), (2 * C::B_PRIME, 4)]]) });
        sum.reduce()
    }

    /// A doubling's own formula would also take two products in a row.
    #[inline(always)]
    fn double<B: Parallel>(p: Gf<B, C>) -> Gf<B, C> {
        Self::add(p, p)
    }

    #[inline(always)]
    fn from_row<B: Parallel>(&[e, u]: &[U256; 2]) -> Gf<B, C> {
        let factors = lanes([e, U256::ONE, u, u]);
        factors * factors.permute([Z, Z, Z, U, Z, Z, Z, Z])
    }

    #[inline(always)]
    fn zeta<B: Parallel>(p: Gf<B, C>, endomorphism: &Endomorphism) -> Gf<B, C> {
        p * lanes([U256::ONE, U256::ONE, endomorphism.i, C::VALUE.wrapping_sub(&U256::ONE)])
    }
}
