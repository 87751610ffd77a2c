//! One ladder spread across six lanes, so that a step is two vector products in a row.
//!
//! The step of RFC 7748 ends with z_3 = u (DA - CB)^2, a third product in a row. It goes away when
//! the ladder also carries u times the sum's coordinates. Those give u DA and u CB beside DA and CB,
//! and then z_3, u x_3 and u z_3 are each one product more.

use core::array::from_fn;

use super::{A24, Element, Fraction, doubles_sum};
use crate::backend::{Mask, Mix, Parallel, U256, routine};
use crate::curve::edwards::Edwards;
use crate::field::{Gf, Lazy};

/// x_2, z_2, x_3, z_3, u x_3 and u z_3: the double, the sum, and the scaled sum.
type Rung<B> = Lazy<B, Edwards>;

/// The lanes that a step starts with: x + z and x - z of each of those.
const A: u8 = 0;
const B: u8 = 1;
const D: u8 = 2;
const C: u8 = 3;
const UD: u8 = 4;
const UC: u8 = 5;

/// The lanes between its two products.
const BB: u8 = 0;
const E: u8 = 1;
const PLUS: u8 = 2;
const MINUS: u8 = 3;
const U_PLUS: u8 = 4;
const U_MINUS: u8 = 5;
const AA: u8 = 6;

/// A mask that is `mask` in `lanes` and clear elsewhere.
#[inline(always)]
fn only<V: Parallel>(lanes: &[u8], mask: Mask) -> V::Mask {
    V::pack_masks(from_fn(|lane| if lanes.contains(&(lane as u8)) { mask } else { Mask::FALSE }))
}

#[inline(always)]
fn step<V: Parallel>(rung: Rung<V>, doubles_sum: Mask) -> Rung<V> {
    const SUMS: Mix = Mix::new(&[
        &[(1, 0), (1, 1)],
        &[(1, 0), (-1, 1)],
        &[(1, 2), (-1, 3)],
        &[(1, 2), (1, 3)],
        &[(1, 4), (-1, 5)],
        &[(1, 4), (1, 5)],
    ]);
    let sums = rung.mix(&SUMS).reduce();

    // AA, BB, DA, CB, u DA and u CB. To double the sum, C and D stand in for A and B in the squares.
    let (mask, of_sum) =
        (only::<V>(&[A, B], doubles_sum), sums.permute([C, D, D, C, UD, UC, 6, 7]));
    let left = Gf::select(mask, of_sum, sums);
    let right = Gf::select(mask, of_sum, sums.permute([A, B, A, B, A, B, 6, 7]));
    const FACTORS: Mix = Mix::new(&[
        &[(1, 1)],
        &[(1, 0), (-1, 1)],
        &[(1, 2), (1, 3)],
        &[(1, 2), (-1, 3)],
        &[(1, 4), (1, 5)],
        &[(1, 4), (-1, 5)],
        &[(1, 0)],
    ]);
    let factors = left.mul_lazy(right).mix(&FACTORS).reduce();

    // One lane on the right becomes AA + a24 E.
    let e = Gf::select(only::<V>(&[E], !Mask::FALSE), factors, Gf::small(0));
    let left = factors.permute([AA, E, PLUS, U_MINUS, PLUS, U_MINUS, 6, 7]);
    let right = factors.permute([BB, AA, PLUS, MINUS, U_PLUS, U_MINUS, 6, 7]);
    left.mul_lazy((e.mul_small_lazy(A24) + right).reduce())
}

/// u(k P) from u(P).
pub fn mul<V: Parallel>(_: V, &u: &U256, k: &U256) -> Fraction {
    routine!(V, {
        let (zero, one) = (U256::ZERO, U256::ONE);
        let points = Element::<V>::pack([one, zero, u, one, u, one, zero, zero]);
        let mut rung = points.mul_lazy(Gf::pack([one, one, one, one, u, u, zero, zero]));
        for mask in doubles_sum(k) {
            rung = step(rung, mask);
        }
        let [x, z, ..] = rung.reduce().unpack::<8>();
        [x, z]
    })
}
