//! Multiplication in little memory: a Montgomery ladder on t = u^2, which P and -P share.
//!
//! It runs just as well on values that are not on the curve, so its input must be validated.

use super::{Curve, Jacobian, Stored, StoredAffine};
use crate::backend::{Arithmetic, Mask, Serial, routine};
use crate::curve::engine;
use crate::curve::model::Multiplier;
use crate::field::Gf;

/// t = T/Z.
#[derive(Clone, Copy)]
pub struct Fraction<B: Arithmetic, C> {
    pub t: Gf<B, C>,
    pub z: Gf<B, C>,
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
pub fn step<B: Arithmetic, C: Curve>(
    [r1, r2]: &[Fraction<B, C>; 2],
    t0: &Gf<B, C>,
) -> [Fraction<B, C>; 2] {
    let (pt, pz) = (r1.t.mul_lazy(r2.t), r1.z.mul_lazy(r2.z));
    let cross = (r1.t - r1.z).mul_lazy(r2.t + r2.z) - pt + pz;
    let sum = Fraction {
        t: cross.reduce().square(),
        z: *t0 * pz.plus(-C::B_PRIME, pt).reduce().square(),
    };
    let [k, v, w] = r1.forms();
    [Fraction { t: k.mul_lazy(v).times(4).reduce(), z: w.square() }, sum]
}

#[inline(always)]
fn swap_if<B: Serial, C: Curve>(mask: Mask, [r1, r2]: &mut [Fraction<B, C>; 2]) {
    for (a, b) in [(&mut r1.t, &mut r2.t), (&mut r1.z, &mut r2.z)] {
        (*a, *b) = (Gf::select(mask, *b, *a), Gf::select(mask, *a, *b));
    }
}

/// t(k P) and t((k + 1) P), given t(P), which is not zero.
pub fn run<B: Serial, C: Curve>(t0: &Gf<B, C>, k: &Multiplier<C>) -> [Fraction<B, C>; 2] {
    let mut pair = [Gf::small(0), *t0].map(|t| Fraction { t, z: Gf::small(1) });
    let mut swapped = Mask::FALSE;
    for position in (0..255).rev() {
        let bit = Mask::from_low_bit(k.value().bits_from(position));
        swap_if(bit ^ swapped, &mut pair);
        swapped = bit;
        routine!(B, pair = step(&pair, t0));
    }
    swap_if(swapped, &mut pair);
    pair
}

/// k P, for P other than the identity. The ladder finds e^2 and e u of (k/2) P, which is all that
/// a doubling needs.
pub fn mul<B: Serial, C: Curve>(_: B, point: &StoredAffine<C>, k: &Multiplier<C>) -> Stored<C> {
    let (e0, u0) = (Gf::<B, C>::new(point.e.0), Gf::<B, C>::new(point.u.0));
    let t0 = u0.square();
    let [r1, r2] = &run(&t0, &k.half());
    // (f^2 : 1 - b' t1^2 : 2h), scaled by Z1^2 g to clear the denominators.
    let twice = routine!(B, {
        let [tz, f, w] = r1.forms();
        let g = r2.z * e0 * u0;
        let d = r1.z.lazy().plus(-C::B_PRIME, t0.mul_lazy(r1.t)).reduce();
        let j = r2.t * d.square() - r2.z * (e0.square() * tz + f * t0);
        Jacobian { twice_x: (f * g).square_lazy().times(2), w: w * g, j }
    });
    engine::store(twice.double_times(0))
}
