//! Coordinate systems and the group law. Every formula is complete.

use super::Curve;
use crate::backend::{
    Arithmetic, Backend, Lanes, Portable, U256, elements, fused, fused_routine, fused_times,
    per_lane, routine,
};
use crate::field::{Gf, Lazy};

elements! {
    /// Extended coordinates: e = E/Z, u = U/Z and u^2 = T/Z.
    pub struct Point<B: Arithmetic, C> {
        pub e: Gf<B, C>,
        pub z: Gf<B, C>,
        pub u: Gf<B, C>,
        pub t: Gf<B, C>,
    }

    pub struct Affine<B: Arithmetic, C> {
        pub e: Gf<B, C>,
        pub u: Gf<B, C>,
    }

    /// What an addition yields: e = E/D^2 and u = F/D. A doubling that follows may not need T.
    pub struct Sum<B: Arithmetic, C> {
        pub e: Gf<B, C>,
        pub d: Gf<B, C>,
        pub f: Gf<B, C>,
    }

    /// The coordinates in which runs of doublings are cheapest: x = X/J^2 and w = y/x = W/J.
    pub struct Jacobian<B: Arithmetic, C> {
        /// 2X, which is only ever added to something.
        pub twice_x: Lazy<B, C>,
        pub w: Gf<B, C>,
        pub j: Gf<B, C>,
    }
}

impl<C: Curve> Point<Portable, C> {
    pub const IDENTITY: Self = Self::from_limbs([U256::ONE, U256::ONE, U256::ZERO, U256::ZERO]);

    pub const GENERATOR: Self = {
        let [e, u] = C::GENERATOR;
        Self::from_limbs([e, U256::ONE, u, U256::from_word(u.0[0] * u.0[0])])
    };
}

impl<B: Arithmetic, C: Curve> Point<B, C> {
    #[inline(always)]
    pub const fn from_limbs([e, z, u, t]: [B::Limbs; 4]) -> Self {
        Self { e: Gf::new(e), z: Gf::new(z), u: Gf::new(u), t: Gf::new(t) }
    }

    #[inline(always)]
    pub fn to_limbs(self) -> [B::Limbs; 4] {
        [self.e.0, self.z.0, self.u.0, self.t.0]
    }

    #[inline(always)]
    pub fn neg(&self) -> Self {
        Self { u: -self.u, ..*self }
    }

    /// 8M, and 1M + 2S to extend the sum.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Sum<B, C> {
        fused_routine!(B, C, "add", self, other, |p, q| {
            let pz = p.z.mul_lazy(q.z);
            let pt = p.t.mul_lazy(q.t);
            let h = (p.z + p.t).mul_lazy(q.z + q.t) - pz - pt;
            p.finish_sum(q.e, q.u, pz, pt, h.reduce())
        })
    }

    /// 7M + 1S, and 1M + 2S to extend the sum.
    #[inline(always)]
    pub fn add_affine(&self, other: &Affine<B, C>) -> Sum<B, C> {
        fused_routine!(B, C, "add_affine", self, other, |p, q| {
            let t2 = q.u.square();
            let h = p.z.mul_lazy(t2) + p.t;
            p.finish_sum(q.e, q.u, p.z.lazy(), p.t.mul_lazy(t2), h.reduce())
        })
    }

    /// The rest of an addition, given Pz = Z1 Z2, Pt = T1 T2 and H = Z1 T2 + Z2 T1.
    #[inline(always)]
    fn finish_sum(
        &self,
        e2: Gf<B, C>,
        u2: Gf<B, C>,
        pz: Lazy<B, C>,
        pt: Lazy<B, C>,
        h: Gf<B, C>,
    ) -> Sum<B, C> {
        let d = pz.plus(-C::B_PRIME, pt).reduce();
        let s = pz.plus(C::B_PRIME, pt).reduce();
        let pe = self.e * e2;
        let pu = self.u * u2;
        let f = ((self.e + self.u).mul_lazy(e2 + u2) - pe - pu).reduce();
        // E = (Pz + b' Pt)(Pe + a' Pu) + 2 b' Pu H
        let factor = match C::A_PRIME {
            0 => pe,
            a => pe.lazy().plus(a, pu.lazy()).reduce(),
        };
        let cross = pu.mul_lazy(h);
        let e = s.mul_lazy(factor).plus(2 * C::B_PRIME, cross).reduce();
        Sum { e, d, f }
    }

    /// 2^`count` times this.
    #[inline(always)]
    pub fn double_times(&self, count: u32) -> Self {
        match count {
            0 => *self,
            _ => self.double().double_times(count - 1),
        }
    }

    #[inline(always)]
    pub fn double(&self) -> Jacobian<B, C> {
        fused_routine!(B, C, "double", self, |p| C::double_extended(p))
    }
}

impl<B: Backend, C: Curve> Point<B, C> {
    /// `a` where `mask` is set, `b` elsewhere.
    #[inline(always)]
    pub fn select(mask: B::Mask, a: &Self, b: &Self) -> Self {
        Self {
            e: Gf::select(mask, a.e, b.e),
            z: Gf::select(mask, a.z, b.z),
            u: Gf::select(mask, a.u, b.u),
            t: Gf::select(mask, a.t, b.t),
        }
    }

    #[inline(always)]
    pub fn is_identity(&self) -> B::Mask {
        self.u.is_zero()
    }

    /// Whether both stand for the same element.
    #[inline(always)]
    pub fn equals(&self, other: &Self) -> B::Mask {
        (self.u * other.e).equals(other.u * self.e)
    }
}

impl<B: Arithmetic, C: Curve> Affine<B, C> {
    #[inline(always)]
    pub const fn from_limbs([e, u]: [B::Limbs; 2]) -> Self {
        Self { e: Gf::new(e), u: Gf::new(u) }
    }

    #[inline(always)]
    pub fn to_limbs(self) -> [B::Limbs; 2] {
        [self.e.0, self.u.0]
    }

    #[inline(always)]
    pub fn extend(&self) -> Point<B, C> {
        Point { e: self.e, z: Gf::small(1), u: self.u, t: self.u.square() }
    }
}

impl<B: Backend, C: Curve> Affine<B, C> {
    #[inline(always)]
    pub fn store<const N: usize>(&self) -> [Affine<Portable, C>; N]
    where
        B: Lanes<N>,
    {
        let (e, u) = (self.e.unpack(), self.u.unpack());
        per_lane(|lane| Affine::from_limbs([e[lane], u[lane]]))
    }

    #[inline(always)]
    pub fn negate_if(&self, mask: B::Mask) -> Self {
        Self { e: self.e, u: self.u.negate_if(mask) }
    }
}

impl<B: Arithmetic, C: Curve> Sum<B, C> {
    #[inline(always)]
    fn to_point(self) -> Point<B, C> {
        Point { e: self.e, z: self.d.square(), u: self.d * self.f, t: self.f.square() }
    }

    #[inline(always)]
    pub fn add_affine(&mut self, other: &Affine<B, C>) {
        fused_times!(B, C, "sum_add_affine", 1, self, other, |sum, q| sum.to_point().add_affine(q));
    }

    #[inline(always)]
    pub fn extend(&self) -> Point<B, C> {
        fused_routine!(B, C, "extend", self, |sum| sum.to_point())
    }

    /// 2^`count` times this.
    #[inline(always)]
    pub fn double_times(&self, count: u32) -> Point<B, C> {
        match count {
            0 => self.extend(),
            _ => fused_routine!(B, C, "double_sum", self, |s| C::double_extended(&s.to_point()))
                .double_times(count - 1),
        }
    }
}

impl<B: Arithmetic, C: Curve> Jacobian<B, C> {
    /// 2^`count` times this, as (2X - W^2 + a J^2 : W^2 : W J : J^2).
    #[inline(always)]
    pub fn double_times(mut self, count: u32) -> Point<B, C> {
        let p = &mut self;
        routine!(B, {
            fused_times!(B, C, "double_jacobian", count, p, |p| C::double_jacobian(p));
            fused!(B, C, "leave_jacobian", p, |p| {
                let (z, t) = (p.w.square(), p.j.square());
                let e = (p.twice_x - z).plus(C::A, t.lazy()).reduce();
                Point { e, z, u: p.w * p.j, t }
            })
        })
    }
}
