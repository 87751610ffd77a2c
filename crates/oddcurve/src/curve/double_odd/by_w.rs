//! The do255 encoding: the w = 1/u of the element's point of class 1, whose order is even.
//!
//! Its two coordinates are (d, w), for the point (d : w^2 : w : 1). That is an affine point with
//! Z and T exchanged, so `Affine` holds them as its e and u. The identity has w = 0.

use super::encoding::Coordinate;
use super::{Affine, Curve, Point, Stored, StoredAffine, ladder};
use crate::backend::{Backend, Lanes, Mask, Serial, apart, routine};
use crate::curve::model::Multiplier;
use crate::field::Gf;

pub fn exchange_z_and_t<C: Curve>(point: &Stored<C>) -> Stored<C> {
    Point { z: point.t, t: point.z, ..*point }
}

/// The element's other point, where `mask` is set.
#[inline(always)]
fn add_n_if<B: Backend, C: Curve>(p: &Affine<B, C>, mask: B::Mask) -> Affine<B, C> {
    Affine { e: p.e.negate_if(mask), u: p.u.negate_if(mask) }
}

/// d^2 = (w^2 - a)^2 - 4b = w^4 + a' w^2 + b'.
#[inline(always)]
pub fn discriminant<B: Backend, C: Curve>(ww: Gf<B, C>) -> Gf<B, C> {
    (ww.square_lazy().plus(C::A_PRIME, ww.lazy()) + Gf::small(C::B_PRIME)).reduce()
}

/// Class 1 is where w^2 - a + d is a square.
#[inline(always)]
fn in_class_one<B: Backend, C: Curve>(d: Gf<B, C>, ww: Gf<B, C>) -> B::Mask {
    (ww + Gf::small(-C::A) + d).is_square()
}

pub fn decode<B: Lanes<N>, C: Curve, const N: usize>(
    _: B,
    w: [&Coordinate<C>; N],
) -> [(StoredAffine<C>, Mask); N] {
    routine!(B, {
        let w = Gf::<B, C>::pack(w.map(|w| w.0));
        let ww = w.square();
        let (d, found) = discriminant(ww).sqrt();
        let point =
            Affine { e: d.negate_if(!in_class_one(d, ww)), u: Gf::select(found, w, Gf::small(0)) };
        let (points, valid) = (point.store(), B::unpack_masks(found | w.is_zero()));
        core::array::from_fn(|lane| (points[lane], valid[lane]))
    })
}

/// Of each element's two points, the one of class 1.
pub fn choose<B: Lanes<N>, C: Curve, const N: usize>(
    _: B,
    points: [&StoredAffine<C>; N],
) -> [StoredAffine<C>; N] {
    routine!(B, {
        let p = Affine::<B, C> {
            e: Gf::pack(points.map(|p| p.e.0)),
            u: Gf::pack(points.map(|p| p.u.0)),
        };
        add_n_if(&p, !in_class_one(p.e, p.u.square())).store()
    })
}

/// The point of class 1, given a double with Z and T exchanged, and either point of it as `normal`.
/// A doubling ends in class 0 on curve e and in class 1 on curve s, so no Legendre symbol is needed.
pub fn choose_doubled<C: Curve>(twice: &Stored<C>, normal: &StoredAffine<C>) -> StoredAffine<C> {
    let same = (&(&normal.u * &twice.z) - &twice.u).is_zero();
    add_n_if(normal, if C::DOUBLING_ADDS_N { !same } else { same })
}

pub fn shared_by_ladder<B: Serial, C: Curve>(
    _: B,
    w: &Coordinate<C>,
    k: &Multiplier<C>,
) -> (Coordinate<C>, Mask) {
    let ww = Gf::<B, C>::new(w.0).square();
    let valid = apart!(discriminant(ww).is_square() | ww.is_zero());
    let t0 = &ww.invert();
    let product = &apart!(ladder::run(t0, || *k, |[product, _]| *product));
    (Gf::new(B::mul::<C>(&product.z.0, &B::invert::<C>(&product.t.0))), valid)
}
