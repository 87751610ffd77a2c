//! Multiplication in little memory: a Montgomery ladder on t = u^2, which P and -P share.
//!
//! It runs just as well on values that are not on the curve, so its input must be validated.

use super::encoding::Coordinate;
use super::{Affine, Curve, Jacobian, StoredAffine};
use crate::backend::{Arithmetic, Mask, Serial, apart, elements, fused, fused_times, routine};
use crate::curve::law::InLanes;
use crate::curve::model::Multiplier;
use crate::field::Gf;

elements! {
    /// t = T/Z.
    pub struct Fraction<B: Arithmetic, C> {
        pub t: Gf<B, C>,
        pub z: Gf<B, C>,
    }
}

impl<B: Arithmetic, C: Curve> Fraction<B, C> {
    /// What a doubling is made of, in 1M + 2S: T Z, then Z^2 e^2, then Z^2 - b' T^2.
    #[inline(always)]
    fn forms(&self) -> [Gf<B, C>; 3] {
        let (k, zz, tt) = (self.t * self.z, self.z.square_lazy(), self.t.square_lazy());
        let v = zz.plus(C::B_PRIME, tt).plus(C::A_PRIME, k.lazy());
        [k, v.reduce(), zz.plus(-C::B_PRIME, tt).reduce()]
    }
}

/// From (R1, R2), whose difference has t = `t0`, to (2 R1, R1 + R2), in 6M + 5S.
#[inline(always)]
pub fn step<B: Arithmetic, C: Curve>(pair: &mut [Fraction<B, C>; 2], t0: &Gf<B, C>) {
    routine!(
        B,
        fused_times!(B, C, "ladder_step", 1, pair, t0, |[r1, r2], t0| {
            let (pt, pz) = (r1.t.mul_lazy(r2.t), r1.z.mul_lazy(r2.z));
            let cross = (r1.t - r1.z).mul_lazy(r2.t + r2.z) - pt + pz;
            let sum = Fraction {
                t: cross.reduce().square(),
                z: *t0 * pz.plus(-C::B_PRIME, pt).reduce().square(),
            };
            let [k, v, w] = r1.forms();
            [Fraction { t: k.mul_lazy(v).times(4).reduce(), z: w.square() }, sum]
        })
    );
}

#[inline(always)]
fn swap_if<B: Serial, C: Curve>(mask: Mask, [r1, r2]: &mut [Fraction<B, C>; 2]) {
    B::swap_if(mask, &mut r1.t.0, &mut r2.t.0);
    B::swap_if(mask, &mut r1.z.0, &mut r2.z.0);
}

/// What `finish` makes of t(k P) and t((k + 1) P), given t(P), which is not zero.
#[inline(always)]
pub fn run<B: Serial, C: Curve, R>(
    t0: &Gf<B, C>,
    k: impl FnOnce() -> Multiplier<C>,
    finish: impl FnOnce(&[Fraction<B, C>; 2]) -> R,
) -> R {
    let mut pair = apart!([
        Fraction { t: Gf::small(0), z: Gf::small(1) },
        Fraction { t: *t0, z: Gf::small(1) }
    ]);
    apart!({
        let (k, mut swapped) = (k(), Mask::FALSE);
        for position in (0..255).rev() {
            let bit = Mask::from_low_bit(k.value().bit_at(position));
            swap_if(bit ^ swapped, &mut pair);
            swapped = bit;
            step(&mut pair, t0);
        }
        swap_if(swapped, &mut pair);
    });
    finish(&pair)
}

/// The u of k P with an even e, for P other than the identity. The ladder finds e^2 and e u of
/// (k/2) P, which is all that a doubling needs.
#[cfg_attr(tiny, inline(never))]
pub fn mul<B: Serial, C: Curve>(_: B, point: &StoredAffine<C>, k: &Multiplier<C>) -> Coordinate<C> {
    let twice = &apart!({
        let affine = || Affine::<B, C>::from_limbs([point.e.0, point.u.0]);
        let t0 = &Gf::new(B::square::<C>(&point.u.0));
        run(t0, || k.half(), |pair| apart!(recover(pair, &affine())))
    });
    apart!({
        let inverse = &B::invert::<C>(&B::square::<C>(&twice.w.0));
        apart!(twice.double_times(0)).normalize(inverse)[0].u
    })
}

/// Twice the ladder's first point: (f^2 : 1 - b' t1^2 : 2h), scaled by Z1^2 g to clear the
/// denominators.
#[inline(always)]
pub fn recover<B: Arithmetic, C: Curve>(
    pair: &[Fraction<B, C>; 2],
    point: &Affine<B, C>,
) -> Jacobian<B, C> {
    routine!(
        B,
        fused!(B, C, "ladder_recover", pair, point, |[r1, r2], &Affine { e: e0, u: u0 }| {
            let ([tz, f, w], t0) = (r1.forms(), u0.square());
            let g = r2.z * e0 * u0;
            let d = r1.z.lazy().plus(-C::B_PRIME, t0.mul_lazy(r1.t)).reduce();
            let j = r2.t * d.square() - r2.z * (e0.square() * tz + f * t0);
            Jacobian { twice_x: (f * g).square_lazy().times(2), w: w * g, j }
        })
    )
}
