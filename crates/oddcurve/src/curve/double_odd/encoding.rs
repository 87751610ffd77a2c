//! Between field elements and points: the jq255 encoding, and the map.

use super::{Affine, Curve, Jacobian, Point};
use crate::backend::{Backend, routine};
use crate::field::Gf;

impl<B: Backend, C: Curve> Affine<B, C> {
    /// The point with this u and an even e, and whether there is one. If not, the identity.
    #[inline(always)]
    pub fn decode(u: Gf<B, C>) -> (Self, B::Mask) {
        routine!(B, {
            let (t, one) = (u.square(), Gf::small(1));
            let z = one.lazy().plus(C::B_PRIME, t.square_lazy()).plus(C::A_PRIME, t.lazy());
            let (e, valid) = z.reduce().sqrt();
            let (e, u) = (Gf::select(valid, e, one), Gf::select(valid, u, Gf::small(0)));
            (Self { e, u }, valid)
        })
    }
}

impl<B: Backend, C: Curve> Point<B, C> {
    /// Of the element's two points, the one with an even e, given 1/Z. Its u is the encoding.
    #[inline(always)]
    pub fn normalize(&self, inverse: &Gf<B, C>) -> Affine<B, C> {
        routine!(B, {
            let (e, u) = (self.e * *inverse, self.u * *inverse);
            let odd = e.is_odd();
            Affine { e: e.negate_if(odd), u: u.negate_if(odd) }
        })
    }

    /// The specification's map. It is neither uniform nor one-way.
    #[inline(always)]
    pub fn map(f: Gf<B, C>) -> Self {
        routine!(B, {
            let [n, d, m] = C::map_to_dual(f);
            let sixteen_b = Gf::small(4 * (C::A * C::A - C::B_PRIME));
            let twice_x = sixteen_b.mul_lazy((n * d).square()).times(2);
            let w = n.square_lazy().plus(-C::B_PRIME, d.square_lazy()).reduce();
            Jacobian { twice_x, w, j: m + m }.double_times(0)
        })
    }
}
