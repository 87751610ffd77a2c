//! The formulas for one point spread across lanes.

use super::{D, Edwards, Point, Stored};
use crate::backend::{Mix, Parallel, U256};
use crate::curve::spread::{Formulas, lanes};
use crate::field::{Gf, Lazy};

const X: u8 = 0;
const Y: u8 = 1;
const Z: u8 = 2;
const T: u8 = 3;

/// The point (E F : G H : F G : E H), from the lanes E, F, G and H.
#[inline(always)]
fn extend<B: Parallel>(sum: Lazy<B, Edwards>) -> Gf<B, Edwards> {
    let [e, f, g, h] = [0, 1, 2, 3];
    let sum = sum.reduce();
    sum.permute([e, g, f, e, e, e, e, e]) * sum.permute([f, h, g, h, e, e, e, e])
}

impl Formulas for Edwards {
    const ODD_LANES: u8 = (1 << X) | (1 << T);

    #[inline(always)]
    fn coordinates(point: &Stored) -> [U256; 4] {
        point.to_limbs()
    }

    #[inline(always)]
    fn from_coordinates(coordinates: [U256; 4]) -> Stored {
        Point::from_limbs(coordinates)
    }

    /// E = X1 Y2 + Y1 X2, F = Z1 Z2 - d T1 T2, G = Z1 Z2 + d T1 T2 and H = Y1 Y2 + X1 X2. The
    /// product by d does not wait for `p`.
    #[inline(always)]
    fn add<B: Parallel>(p: Gf<B, Self>, q: Gf<B, Self>) -> Gf<B, Self> {
        let q = q * lanes([U256::ONE, U256::ONE, U256::ONE, D]);
        let products =
            p.permute([X, Y, Z, T, X, Y, X, X]).mul_lazy(q.permute([X, Y, Z, T, Y, X, X, X]));
        extend(products.mix(
            &const {
                Mix::new(&[
                    &[(1, 4), (1, 5)],
                    &[(1, Z), (-1, T)],
                    &[(1, Z), (1, T)],
                    &[(1, Y), (1, X)],
                ])
            },
        ))
    }

    /// E = 2 X Y, F = 2 Z^2 + X^2 - Y^2, G = Y^2 - X^2 and H = Y^2 + X^2.
    #[inline(always)]
    fn double<B: Parallel>(p: Gf<B, Self>) -> Gf<B, Self> {
        let products =
            p.permute([X, Y, Z, X, X, X, X, X]).mul_lazy(p.permute([X, Y, Z, Y, X, X, X, X]));
        extend(products.mix(
            &const {
                Mix::new(&[
                    &[(2, 3)],
                    &[(2, Z), (1, X), (-1, Y)],
                    &[(1, Y), (-1, X)],
                    &[(1, Y), (1, X)],
                ])
            },
        ))
    }

    /// (4x : 4y : 4 : 4 x y), from twice x and twice y.
    #[inline(always)]
    fn from_row<B: Parallel>(&[y_plus_x, y_minus_x, _]: &[U256; 3]) -> Gf<B, Self> {
        let row = lanes::<B, Self>([y_plus_x, y_minus_x, U256::from_word(2), U256::ZERO]).lazy();
        let twice = row.mix(&const { Mix::new(&[&[(1, 0), (-1, 1)], &[(1, 0), (1, 1)]]) }).reduce();
        twice.permute([X, Y, Z, X, X, X, X, X]) * twice.permute([Z, Z, Z, Y, X, X, X, X])
    }
}
