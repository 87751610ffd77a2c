//! From field elements to points: decoding, and the map.

use super::{Affine, Curve, Jacobian, Point, StoredAffine};
use crate::backend::{Arithmetic, Lanes, Mask, Portable, apart, fused, per_lane, routine};
use crate::field::Gf;

/// An element of the curve's field.
pub type Coordinate<C> = Gf<Portable, C>;

/// e^2, given u. The constant 1 comes as an operand, as a fused formula needs.
#[inline(always)]
pub fn quartic<B: Arithmetic, C: Curve>(u: &Gf<B, C>, one: &Gf<B, C>) -> Gf<B, C> {
    fused!(B, C, "quartic", u, one, |u, one| {
        let t = u.square();
        one.lazy().plus(C::B_PRIME, t.square_lazy()).plus(C::A_PRIME, t.lazy()).reduce()
    })
}

/// The point with this u and an even e, and whether there is one. If not, the identity.
#[inline(always)]
pub fn decode<B: Lanes<N>, C: Curve, const N: usize>(
    _: B,
    u: [&Coordinate<C>; N],
) -> [(StoredAffine<C>, Mask); N] {
    routine!(B, {
        let u = Gf::<B, C>::pack(per_lane(|lane| u[lane].0));
        let one = Gf::small(1);
        let z = quartic(&u, &one);
        let (e, valid) = &z.sqrt();
        apart!({
            let e = B::select(*valid, &e.0, &one.0);
            let u = B::select(*valid, &u.0, &Gf::<B, C>::small(0).0);
            let (points, valid) =
                (Affine::<B, C>::from_limbs([e, u]).store(), B::unpack_masks(*valid));
            per_lane(|lane| (points[lane], valid[lane]))
        })
    })
}

/// The specification's map.
#[inline(always)]
pub fn map<B: Lanes<N>, C: Curve, const N: usize>(_: B, f: [&Coordinate<C>; N]) -> Point<B, C> {
    routine!(B, {
        let [n, d, m] = C::map_to_dual(Gf::pack(f.map(|f| f.0)));
        let sixteen_b = Gf::small(4 * (C::A * C::A - C::B_PRIME));
        let twice_x = sixteen_b.mul_lazy((n * d).square()).times(2);
        let w = n.square_lazy().plus(-C::B_PRIME, d.square_lazy()).reduce();
        Jacobian { twice_x, w, j: m + m }.double_times(0)
    })
}
