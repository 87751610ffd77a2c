//! From field elements to points: decoding, and the map.

use super::{Affine, Curve, Jacobian, Point, Stored, StoredAffine};
use crate::backend::{
    Arithmetic, Lanes, Mask, Portable, apart, dispatch, fused, per_lane, routine,
};
use crate::curve::law::Law;
use crate::curve::{Chunk, engine, in_lanes};
use crate::field::Gf;

/// An element of the curve's field.
pub type Coordinate<C> = Gf<Portable, C>;

/// The point with this u and an even e, and whether there is one. If not, the identity.
pub fn decode<C: Curve>(u: &Coordinate<C>) -> (StoredAffine<C>, Mask) {
    let [decoded] = dispatch!(|serial| decode_in_lanes(serial, [u]));
    decoded
}

/// [`decode`] for a chunk.
pub fn decode_each<C: Curve>(u: &[Coordinate<C>]) -> Chunk<(StoredAffine<C>, Mask)> {
    dispatch! { roots |lanes| in_lanes(u, |u| decode_in_lanes(lanes, u)) }
}

/// e^2, given u. The constant 1 comes as an operand, as a fused formula needs.
#[inline(always)]
pub fn quartic<B: Arithmetic, C: Curve>(u: &Gf<B, C>, one: &Gf<B, C>) -> Gf<B, C> {
    fused!(B, C, "quartic", u, one, |u, one| {
        let t = u.square();
        one.lazy().plus(C::B_PRIME, t.square_lazy()).plus(C::A_PRIME, t.lazy()).reduce()
    })
}

#[inline(always)]
fn decode_in_lanes<B: Lanes<N>, C: Curve, const N: usize>(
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

/// The specification's map. It is neither uniform nor one-way.
pub fn map<C: Curve>(f: &Coordinate<C>) -> Stored<C> {
    dispatch!(|serial| engine::store(map_in_lanes(serial, [f])))
}

/// For a chunk of pairs, the sum of their [`map`]s.
pub fn map_sum_each<C: Curve>(pairs: &[[Coordinate<C>; 2]]) -> Chunk<Stored<C>> {
    dispatch! { roots |lanes| in_lanes(pairs, |pairs| {
        let half = |i: usize| map_in_lanes(lanes, pairs.map(|pair| &pair[i]));
        half(0).add(&half(1)).extend().store()
    }) }
}

#[inline(always)]
pub fn map_in_lanes<B: Lanes<N>, C: Curve, const N: usize>(
    _: B,
    f: [&Coordinate<C>; N],
) -> Point<B, C> {
    routine!(B, {
        let [n, d, m] = C::map_to_dual(Gf::pack(f.map(|f| f.0)));
        let sixteen_b = Gf::small(4 * (C::A * C::A - C::B_PRIME));
        let twice_x = sixteen_b.mul_lazy((n * d).square()).times(2);
        let w = n.square_lazy().plus(-C::B_PRIME, d.square_lazy()).reduce();
        Jacobian { twice_x, w, j: m + m }.double_times(0)
    })
}
