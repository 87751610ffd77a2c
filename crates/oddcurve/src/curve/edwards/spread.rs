//! The formulas for one point spread across lanes: those of Hisil, Wong, Carter and Dawson for four
//! processors ("Twisted Edwards curves revisited", 2008, section 4).

use super::{Edwards, Point, Stored};
use crate::backend::{Mix, Quad, U256};
use crate::curve::spread::Formulas;
use crate::field::{Gf, Lazy};

const X: u8 = 0;
const Y: u8 = 1;
const Z: u8 = 2;
const T: u8 = 3;

/// d is minus the first over the second.
const D_FRACTION: [u32; 2] = [121665, 121666];

/// The point (E F : G H : F G : E H), from the lanes E, H, F and G.
#[inline(always)]
fn extend<B: Quad>(sum: Lazy<B, Edwards>) -> Lazy<B, Edwards> {
    let [e, h, f, g] = [0, 1, 2, 3];
    let sum = sum.reduce();
    sum.permute([e, h, f, e]).mul_lazy(sum.permute([f, g, g, h]))
}

/// An addend is (Y - X : Y + X : 2 Z : 2 d T).
impl Formulas for Edwards {
    const NEGATION: Mix = Mix::new([&[(-1, X)], &[(1, Y)], &[(1, Z)], &[(-1, T)]]);
    const ADDEND_NEGATION: Mix = Mix::new([&[(1, Y)], &[(1, X)], &[(1, Z)], &[(-1, T)]]);

    #[inline(always)]
    fn coordinates(point: &Stored) -> [U256; 4] {
        point.to_limbs()
    }

    #[inline(always)]
    fn from_coordinates(coordinates: [U256; 4]) -> Stored {
        Point::from_limbs(coordinates)
    }

    /// Scaled by the denominator of d, so that only small constants are needed.
    #[inline(always)]
    fn addend<B: Quad>(p: Lazy<B, Self>) -> Lazy<B, Self> {
        const SUMS: Mix = Mix::new([&[(1, Y), (-1, X)], &[(1, Y), (1, X)], &[(2, Z)], &[(-2, T)]]);
        let [above, below] = D_FRACTION;
        p.mix(&SUMS).reduce().scale([below, below, below, above])
    }

    #[inline(always)]
    fn row_addend<B: Quad>(&[y_plus_x, y_minus_x, twice_dxy]: &[U256; 3]) -> Lazy<B, Self> {
        Gf::pack([y_minus_x, y_plus_x, U256::from_word(2), twice_dxy]).lazy()
    }

    /// From the products A, B, D and C: E = B - A, H = B + A, F = D - C and G = D + C.
    #[inline(always)]
    fn add<B: Quad>(p: Lazy<B, Self>, q: Gf<B, Self>) -> Lazy<B, Self> {
        const SUMS: Mix = Mix::new([&[(1, Y), (-1, X)], &[(1, Y), (1, X)], &[(1, Z)], &[(1, T)]]);
        const FACTORS: Mix = Mix::new([
            &[(1, 1), (-1, 0)],
            &[(1, 1), (1, 0)],
            &[(1, 2), (-1, 3)],
            &[(1, 2), (1, 3)],
        ]);
        extend(p.mix(&SUMS).reduce().mul_lazy(q).mix(&FACTORS))
    }

    /// E = 2 X Y, H = Y^2 + X^2, F = 2 Z^2 + X^2 - Y^2 and G = Y^2 - X^2.
    #[inline(always)]
    fn double<B: Quad>(p: Lazy<B, Self>) -> Lazy<B, Self> {
        const FACTORS: Mix = Mix::new([
            &[(2, 3)],
            &[(1, Y), (1, X)],
            &[(2, Z), (1, X), (-1, Y)],
            &[(1, Y), (-1, X)],
        ]);
        let p = p.reduce();
        extend(p.permute([X, Y, Z, X]).mul_lazy(p.permute([X, Y, Z, Y])).mix(&FACTORS))
    }
}
