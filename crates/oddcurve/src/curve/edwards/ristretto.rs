//! The formulas of ristretto255 (RFC 9496, section 4). An element is any of four points that
//! differ by a point whose order divides 4. Everything takes constant time.

use core::array::from_fn;

use super::roots::{SQRT_M1, abs, sqrt_ratio};
use super::{D, Edwards, Point, Stored};
use crate::backend::{Lanes, Mask, Portable, U256, routine};
use crate::curve::law::Law;
use crate::field::Gf;

const SQRT_AD_MINUS_ONE: U256 =
    U256::from_halves(0x376931bf2b8348ac0f3cfcc931f5d1fd, 0xaf9d8e0c1b7854bd7e97f6a0497b2e1b);
const INVSQRT_A_MINUS_D: U256 =
    U256::from_halves(0x786c8905cfaffca216c27b91fe01d840, 0x9d2f16175a4172be99c8fdaa805d40ea);
const ONE_MINUS_D_SQ: U256 =
    U256::from_halves(0x029072a8b2b3e0d79994abddbe70dfe4, 0x2c81a138cd5e350fe27c09c1945fc176);
const D_MINUS_ONE_SQ: U256 =
    U256::from_halves(0x5968b37af66c22414cdcd32f529b4eeb, 0xd29e4a2cb01e199931ad5aaa44ed4d20);

/// An element of the curve's field.
pub type Coordinate = Gf<Portable, Edwards>;

/// Section 4.3.3.
pub fn equals(p: &Stored, q: &Stored) -> Mask {
    (p.x * q.y).equals(p.y * q.x) | (p.y * q.y).equals(p.x * q.x)
}

pub fn is_identity(p: &Stored) -> Mask {
    p.x.is_zero() | p.y.is_zero()
}

/// `a` if `mask` is set, else `b`.
pub fn select(mask: Mask, a: &Stored, b: &Stored) -> Stored {
    let (a, b) = (a.to_limbs(), b.to_limbs());
    Point::from_limbs(from_fn(|i| U256::select(mask, &a[i], &b[i])))
}

/// Section 4.3.1: the element that `s` encodes, and whether there is one. If not, the point is
/// meaningless.
#[inline(always)]
pub fn decode<B: Lanes<N>, const N: usize>(_: B, s: [&Coordinate; N]) -> [(Stored, Mask); N] {
    routine!(B, {
        let (s, one) = (Gf::<B, Edwards>::pack(s.map(|s| s.0)), Gf::small(1));
        let ss = s.square();
        let (u1, u2) = (one - ss, one + ss);
        let u2_sqr = u2.square();
        let v = -(Gf::splat(&D) * u1.square() + u2_sqr);
        let (was_square, invsqrt) = sqrt_ratio(one, v * u2_sqr);
        let den_x = invsqrt * u2;
        let (x, y) = (abs((s + s) * den_x), u1 * invsqrt * den_x * v);
        let t = x * y;
        let valid = B::unpack_masks(was_square & !(s.is_odd() | t.is_odd() | y.is_zero()));
        let points = Point { x, y, z: one, t }.store();
        from_fn(|lane| (points[lane], valid[lane]))
    })
}

/// Section 4.3.2.
#[inline(always)]
pub fn encode<B: Lanes<N>, const N: usize>(backend: B, points: [&Stored; N]) -> [[u8; 32]; N] {
    let s = routine!(B, {
        let Point { x, y, z, t } = Point::<B>::load(backend, points);
        let (u1, u2) = ((z + y) * (z - y), x * y);
        let (_, invsqrt) = sqrt_ratio(Gf::small(1), u1 * u2.square());
        let (den1, den2) = (invsqrt * u1, invsqrt * u2);
        let z_inv = den1 * den2 * t;
        let (rotate, i) = ((t * z_inv).is_odd(), Gf::splat(&SQRT_M1));
        let (x, y) = (Gf::select(rotate, y * i, x), Gf::select(rotate, x * i, y));
        let den_inv = Gf::select(rotate, den1 * Gf::splat(&INVSQRT_A_MINUS_D), den2);
        abs(den_inv * (z - y.negate_if((x * z_inv).is_odd()))).unpack()
    });
    s.map(|s| Coordinate::new(s).to_bytes())
}

/// Section 4.3.4.
pub fn derive<B: Lanes<N>, const N: usize>(backend: B, items: [&[u8; 64]; N]) -> [Stored; N] {
    let half = |i: usize| {
        map(
            backend,
            items.map(|bytes| U256::from_le_bytes(&bytes.as_chunks().0[i % 2]).low_bits(255)),
        )
    };
    half(0).plus(&half(1)).store()
}

/// MAP, of section 4.3.4.
#[inline(always)]
fn map<B: Lanes<N>, const N: usize>(_: B, t: [U256; N]) -> Point<B> {
    routine!(B, {
        let (t, one, d) = (Gf::<B, Edwards>::pack(t), Gf::small(1), Gf::splat(&D));
        let r = Gf::splat(&SQRT_M1) * t.square();
        let v = -(one + r * d) * (r + d);
        let (was_square, s) = sqrt_ratio((r + one) * Gf::splat(&ONE_MINUS_D_SQ), v);
        let s = Gf::select(was_square, s, -abs(s * t));
        let c = Gf::select(was_square, Gf::small(-1), r);
        let n = c * (r - one) * Gf::splat(&D_MINUS_ONE_SQ) - v;
        let ss = s.square();
        let (w0, w1, w2, w3) = ((s + s) * v, n * Gf::splat(&SQRT_AD_MINUS_ONE), one - ss, one + ss);
        Point { x: w0 * w3, y: w2 * w1, z: w1 * w3, t: w0 * w2 }
    })
}
