//! Point formulas on v^2 = 4 (x^3 - 3x + b). Holding v = 2y spares a doubling most of its small
//! factors.
//!
//! No point here is the identity, and the additions are not complete. `mul.rs` shows that it never
//! meets their exceptions. Every X is below 30p, and every V below 32p.

#![allow(clippy::op_ref, reason = "products are by reference")]

use crate::backend::p224::Montgomery;
use crate::backend::routine;
use crate::field::p224::Fp;

/// X = x Z^2 and V = v Z^3, for a Z that is kept elsewhere or is 1.
#[derive(Clone, Copy)]
pub struct Pair<B> {
    pub x: Fp<B>,
    pub v: Fp<B>,
}

#[derive(Clone, Copy)]
pub struct Jacobian<B> {
    pub pair: Pair<B>,
    pub z: Fp<B>,
}

/// What Meloni's addition of two points with the same Z finds before V. They must differ in x.
struct Chord<B> {
    /// The new Z over the old: 2 (X2 - X1).
    h: Fp<B>,
    /// X1 h^2 and h^3.
    x1: Fp<B>,
    hhh: Fp<B>,
    x3: Fp<B>,
    /// V3 = `slope` `run` - V1 h^3.
    slope: Fp<B>,
    run: Fp<B>,
}

impl<B: Montgomery> Chord<B> {
    #[inline(always)]
    fn new(first: &Pair<B>, second: &Pair<B>) -> Self {
        let d = second.x.lift::<32>() - first.x;
        let h = d.double();
        let hh = h.square();
        let r = first.v.lift::<32>() - second.v;
        let rr = r.square_lifted::<20>();
        let x1 = &first.x * &hh;
        let e = &d * &hh;
        let x3 = rr - x1 - x1 - e;
        Self { h, x1, hhh: e.double(), x3, slope: r.double(), run: x3 - x1 }
    }
}

impl<B: Montgomery> Pair<B> {
    /// The same point, with its Z multiplied by `factor`. 3M + 1S.
    #[inline(always)]
    pub fn rescale(&self, factor: &Fp<B>) -> Self {
        let square = factor.square();
        let v = &self.v * factor;
        Self { x: &self.x * &square, v: &v * &square }
    }

    /// The sum with a point that has the same Z and another x. Both the sum and this point get the
    /// new Z, and the second result is the new Z over the old. 4M + 2S.
    #[inline(always)]
    pub fn add_and_rescale(&mut self, other: &Self) -> (Self, Fp<B>) {
        let Chord { h, x1, hhh, x3, slope, run } = Chord::new(self, other);
        *self = Self { x: x1, v: &self.v * &hhh };
        (Self { x: x3, v: (&slope * &run).lift::<4>() - self.v }, h)
    }
}

impl<B: Montgomery> Jacobian<B> {
    pub fn from_affine(pair: Pair<B>) -> Self {
        Self { pair, z: Fp::ONE }
    }

    /// Doubles this `count` times, for 4M + 4S and seven reductions each. No product directly
    /// follows one that it needs.
    #[inline(always)]
    pub fn double_times(&mut self, count: usize) {
        routine!(B, {
            for _ in 0..count {
                let Self { pair: Pair { x, v }, z } = self;
                let zz = z.square_lifted::<32>();
                let vv = v.square();
                // Minus the tangent's slope, times the new Z.
                let m = &(zz - *x).triple() * &(zz + *x);
                *z = &*z * &*v;
                let s = &*x * &vv;
                *x = m.square_lifted::<16>() - s - s;
                *v = Fp::mul_minus_square(&m.double(), &(*x - s), &vv);
            }
        })
    }

    /// Adds a point that has the same Z and another x. 5M + 2S.
    #[inline(always)]
    fn add_same_z(&mut self, other: &Pair<B>) {
        let Chord { h, hhh, x3, slope, run, .. } = Chord::new(&self.pair, other);
        self.z = &self.z * &h;
        self.pair = Pair { x: x3, v: Fp::mul_minus_mul(&slope, &run, &self.pair.v, &hhh) };
    }

    /// Turns P into P + Q, for 8M + 3S. Q is affine, and neither P nor -P.
    #[cfg(large_tables)]
    #[inline(always)]
    pub fn add_affine(&mut self, q: &Pair<B>) {
        routine!(B, self.add_same_z(&q.rescale(&self.z)))
    }

    /// Turns P into 2P + Q, as (P + Q) + P, for 13M + 5S. Q is affine, and neither P, -P nor -2P.
    #[inline(always)]
    pub fn double_and_add(&mut self, q: &Pair<B>) {
        routine!(B, {
            let (sum, h) = self.pair.add_and_rescale(&q.rescale(&self.z));
            self.z = &self.z * &h;
            self.add_same_z(&sum);
        })
    }
}
