//! The formulas for one point spread across lanes.

use super::{Curve, Stored};
use crate::backend::{Mix, Modulus, Quad, U256};
use crate::curve::endomorphism::Endomorphism;
use crate::curve::spread::Formulas;
use crate::field::{Gf, Lazy};

const E: u8 = 0;
const Z: u8 = 1;
const U: u8 = 2;
const T: u8 = 3;

impl<C: Curve> Formulas for C {
    const NEGATION: Mix = Mix::new([&[(1, E)], &[(1, Z)], &[(-1, U)], &[(1, T)]]);
    const ADDEND_NEGATION: Mix = Self::NEGATION;

    #[inline(always)]
    fn coordinates(point: &Stored<C>) -> [U256; 4] {
        point.to_limbs()
    }

    #[inline(always)]
    fn from_coordinates(coordinates: [U256; 4]) -> Stored<C> {
        Stored::from_limbs(coordinates)
    }

    #[inline(always)]
    fn addend<B: Quad>(p: Lazy<B, C>) -> Lazy<B, C> {
        p
    }

    #[inline(always)]
    fn row_addend<B: Quad>(&[e, u]: &[U256; 2]) -> Lazy<B, C> {
        let factors = Gf::pack([e, U256::ONE, u, u]);
        factors.mul_lazy(factors.permute([Z, Z, Z, U]))
    }

    /// The formula of [`Point::add`](super::Point::add), with F and H as sums of two products.
    #[inline(always)]
    fn add<B: Quad>(p: Lazy<B, C>, q: Gf<B, C>) -> Lazy<B, C> {
        const PE: u8 = 0;
        const PZ: u8 = 1;
        const PU: u8 = 2;
        const PT: u8 = 3;
        const F: &[(i32, u8)] = &[(1, 4 + E), (1, 4 + U)];
        const H: &[(i32, u8)] = &[(1, 4 + Z), (1, 4 + T)];
        let p = p.reduce();
        let (straight, crossed) = (p.mul_lazy(q), p.mul_lazy(q.permute([U, T, E, Z])));

        // (Pz + b' Pt, Pu, D, F) times (Pe + a' Pu, H, F, F).
        let left = &const {
            let (s, d) = ([(1, PZ), (C::B_PRIME, PT)], [(1, PZ), (-C::B_PRIME, PT)]);
            Mix::new([&s, &[(1, PU)], &d, F])
        };
        let right = &const { Mix::new([&[(1, PE), (C::A_PRIME, PU)], H, F, F]) };
        let left = straight.mix_with(crossed, left).reduce();
        let right = straight.mix_with(crossed, right).reduce();

        // E = (Pz + b' Pt)(Pe + a' Pu) + 2 b' Pu H, Z = D^2, U = D F and T = F^2.
        let sum = &const {
            Mix::new([&[(1, 0), (2 * C::B_PRIME, 1)], &[(1, 4 + 2)], &[(1, 2)], &[(1, 3)]])
        };
        left.mul_lazy(right).mix_with(left.square_lazy(), sum)
    }

    /// The addition of a point to itself, which the curve's equation shortens: with W = Z^2 - b' T^2
    /// and J = 2 E U, it is (2 E^4 - W^2 + a J^2 : W^2 : W J : J^2).
    #[inline(always)]
    fn double<B: Quad>(p: Lazy<B, C>) -> Lazy<B, C> {
        let p = p.reduce();
        let factors = &const {
            let w = [(1, Z), (-C::B_PRIME, T)];
            Mix::new([&[(1, E)], &w, &w, &[(2, U)]])
        };
        // E^2, W, W and J.
        let factors = p.mul_lazy(p.permute([E, Z, E, T])).mix(factors).reduce();
        let double =
            &const { Mix::new([&[(2, E), (-1, Z), (C::A, T)], &[(1, Z)], &[(1, U)], &[(1, T)]]) };
        factors.mul_lazy(factors.permute([0, 1, 3, 3])).mix(double)
    }

    #[inline(always)]
    fn zeta<B: Quad>(p: Lazy<B, C>, endomorphism: &Endomorphism) -> Lazy<B, C> {
        let minus_one = C::VALUE.wrapping_sub(&U256::ONE);
        p.reduce().mul_lazy(Gf::pack([U256::ONE, U256::ONE, endomorphism.i, minus_one]))
    }
}

/// The step of `isogeny.rs` on the lanes a, b and J, times `FACTOR` in J. The fourth lane is squared.
#[inline(always)]
#[cfg_attr(not(lanes), allow(dead_code))]
pub fn isogeny<B: Quad, C: Curve, const FACTOR: i32>(p: Gf<B, C>) -> Gf<B, C> {
    let next = &const { Mix::new([&[(1, 0), (-2, 1)], &[(1, 0)], &[(FACTOR, 2)], &[(1, 3)]]) };
    p.mul_lazy(p.permute([0, 1, 0, 3])).mix(next).reduce()
}
