//! One ladder spread across four lanes, so that a step is three rounds of products.
//!
//! The names are those of RFC 7748, section 5. Its x_2 = AA BB is AA^2 - AA E, and its z_2 is
//! AA E + a24 E^2. In that form the second round takes only squares.

use super::{A24, Element, Fraction, doubles_sum};
use crate::backend::{Mask, Mix, Quad, U256, Word, routine};
use crate::curve::edwards::Edwards;
use crate::field::Lazy;

/// x + z and x - z of the double, and x - z and x + z of the sum.
type Rung<V> = Lazy<V, Edwards>;

const A: u8 = 0;
const B: u8 = 1;
const D: u8 = 2;
const C: u8 = 3;

/// `constants` has a24 in lane 1, and u in lane 3.
#[inline(always)]
pub fn step<V: Quad>(rung: Rung<V>, doubles_sum: Mask, constants: Element<V>) -> Rung<V> {
    const SWAP: Mix = Mix::new([&[(1, C)], &[(1, D)], &[(1, B)], &[(1, A)]]);
    let rung = rung.mix_if(doubles_sum, &SWAP).reduce();

    // From AA, BB, DA and CB to AA, E, DA + CB and DA - CB.
    const FACTORS: Mix =
        Mix::new([&[(1, 0)], &[(1, 0), (-1, 1)], &[(1, 2), (1, 3)], &[(1, 2), (-1, 3)]]);
    let factors = rung.mul_lazy(rung.permute([A, B, A, B])).mix(&FACTORS).reduce();

    // AA^2, E^2, x_3 and (DA - CB)^2. Then AA E, a24 E^2, nothing and z_3.
    let squares = factors.square_lazy();
    let left = factors.permute_with(squares.reduce(), [0, 5, 6, 7]);
    let products = left.mul_lazy(factors.permute_with(constants, [1, 5, 6, 7]));

    const NEXT: Mix = Mix::new([
        &[(1, 0), (1, 5)],
        &[(1, 0), (-1, 5), (-2, 4)],
        &[(1, 2), (-1, 7)],
        &[(1, 2), (1, 7)],
    ]);
    squares.mix_with(products, &NEXT)
}

/// u(k P) from u(P).
pub fn mul<V: Quad>(_: V, &u: &U256, k: &U256) -> Fraction {
    routine!(V, {
        let (zero, one) = (U256::ZERO, U256::ONE);
        let constants = Element::pack([zero, U256::from_word(A24 as Word), zero, u]);
        // Infinity is (1 : 0), and P is (u : 1).
        const START: Mix = Mix::new([&[(1, 0)], &[(1, 0)], &[(1, 3), (-1, 0)], &[(1, 3), (1, 0)]]);
        let mut rung = Element::<V>::pack([one, zero, zero, u]).lazy().mix(&START);
        for mask in doubles_sum(k) {
            rung = step(rung, mask, constants);
        }
        const END: Mix = Mix::new([&[(1, A), (1, B)], &[(1, A), (-1, B)], &[], &[]]);
        let [x, z, ..] = rung.mix(&END).reduce().unpack();
        [x, z]
    })
}
