//! One ladder across three lanes, which the nine products of a step fill three times.
//!
//! The names are those of RFC 7748, section 5. Lanes 0 and 1 share a vector and lane 2 does not, so
//! few values pass between those.

use super::{A24, Fraction, doubles_sum};
use crate::backend::{Factors, Mask, Products, ThreeLanes, Trio, U256};
use crate::curve::edwards::Edwards;

/// X and Z. Lane 0 has the double and lane 1 the sum.
type Rung<V> = [Products<V, Edwards>; 2];

#[inline(always)]
pub fn step<V: ThreeLanes>([x, z]: Rung<V>, doubles_sum: Mask, u: Products<V, Edwards>) -> Rung<V> {
    const SWAP: [u8; 3] = [1, 0, 2];

    // A and C, then B and D. The point to be doubled goes to lane 0.
    let (plus, minus) = (x + z, x - z);
    let chosen_plus = Factors::select(doubles_sum, plus.permute(SWAP), plus);
    let chosen_minus = Factors::select(doubles_sum, minus.permute(SWAP), minus);

    // DA, CB and AA.
    let first =
        plus.permute_with(chosen_plus, [0, 1, 3]) * minus.permute_with(chosen_plus, [1, 0, 3]);

    // x_3, (DA - CB)^2 and BB.
    let swapped = first.permute(SWAP);
    let sums = (first + swapped).permute_with(first - swapped, [0, 4, 2]);
    let second = sums.permute_with(chosen_minus, [0, 1, 3]).square();

    // z_2, z_3 and x_2, from E and AA + a24 E in lane 2.
    let e = first - second;
    let factor = first + e.mul_small(A24);
    let left = e.permute_with(second.factors(), [2, 4, 5]);
    let third = left * factor.permute_with(u.permute_with(first, [0, 1, 5]).factors(), [2, 4, 5]);
    [third.permute_with(second, [2, 3, 2]), third]
}

/// u(k P) from u(P).
pub fn mul<V: ThreeLanes>(lanes: Trio<V>, &u: &U256, k: &U256) -> Fraction {
    V::routine(
        #[inline(always)]
        || {
            let (zero, one) = (U256::ZERO, U256::ONE);
            // Infinity is (1 : 0), and P is (u : 1).
            let start = Products::pack(lanes, [one, u, zero]);
            let mut rung = [start, Products::pack(lanes, [zero, one, zero])];
            for mask in doubles_sum(k) {
                rung = step(rung, mask, start);
            }
            let [x, z, _] = rung[0].permute_with(rung[1], [0, 3, 0]).unpack();
            [x, z]
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::testing::{THREE_LANES, pairs};
    use crate::backend::{Modulus, Portable};
    use crate::curve::montgomery::{Element, ladder};

    #[test]
    fn agrees_with_one_lane() {
        for (u, k) in pairs(&Edwards::VALUE, 200).iter().step_by(29) {
            // That ladder ends with twice the coordinates.
            let [expected] = ladder::mul(Portable, [u], k);
            let ours = mul(THREE_LANES, u, k).map(Element::<Portable>::new);
            let twice = ours.map(|x| (x + x).to_bytes());
            assert_eq!(twice, expected.map(|x| Element::<Portable>::new(x).to_bytes()));
        }
    }
}
