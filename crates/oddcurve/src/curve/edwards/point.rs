//! Coordinate systems and the group law. Every formula is complete.

use super::{Edwards, TWICE_D};
use crate::backend::{Arithmetic, Portable, elements, fused, fused_routine, fused_times, routine};
use crate::field::{Gf, Lazy};

elements! {
    /// Extended coordinates: x = X/Z, y = Y/Z and x y = T/Z.
    pub struct Point<B: Arithmetic> {
        pub x: Gf<B, Edwards>,
        pub y: Gf<B, Edwards>,
        pub z: Gf<B, Edwards>,
        pub t: Gf<B, Edwards>,
    }

    /// A table entry, in the form that is cheapest to add.
    pub struct Niels<B: Arithmetic> {
        pub y_plus_x: Gf<B, Edwards>,
        pub y_minus_x: Gf<B, Edwards>,
        pub twice_dxy: Gf<B, Edwards>,
    }

    /// The same for any point: each coordinate of `numerators` is over `z`.
    pub struct Cached<B: Arithmetic> {
        pub numerators: Niels<B>,
        pub z: Gf<B, Edwards>,
    }

    /// What an addition or a doubling yields: x = E/G and y = H/F.
    pub struct Sum<B: Arithmetic> {
        pub e: Gf<B, Edwards>,
        pub f: Gf<B, Edwards>,
        pub g: Gf<B, Edwards>,
        pub h: Gf<B, Edwards>,
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "ed25519"), allow(dead_code, reason = "only Ed25519 encodes these"))]
pub struct Affine {
    pub x: Gf<Portable, Edwards>,
    pub y: Gf<Portable, Edwards>,
}

#[cfg(feature = "ed25519")]
impl Affine {
    pub fn extend(&self) -> Point<Portable> {
        Point { x: self.x, y: self.y, z: Gf::small(1), t: self.x * self.y }
    }
}

impl<B: Arithmetic> Point<B> {
    #[inline(always)]
    pub const fn from_limbs([x, y, z, t]: [B::Limbs; 4]) -> Self {
        Self { x: Gf::new(x), y: Gf::new(y), z: Gf::new(z), t: Gf::new(t) }
    }

    #[inline(always)]
    pub fn to_limbs(self) -> [B::Limbs; 4] {
        [self.x.0, self.y.0, self.z.0, self.t.0]
    }

    /// 1M.
    #[inline(always)]
    pub fn cached(&self) -> Cached<B> {
        let twice_d = &Gf::<B, Edwards>::splat(&TWICE_D);
        fused!(B, Edwards, "cache", self, twice_d, |p, twice_d| Cached {
            numerators: Niels {
                y_plus_x: p.y + p.x,
                y_minus_x: p.y - p.x,
                twice_dxy: p.t * *twice_d,
            },
            z: p.z,
        })
    }

    /// 5M, and 4M to extend the sum.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Sum<B> {
        routine!(B, self.add_cached(&other.cached()))
    }

    /// 4M, and 4M to extend the sum.
    #[inline(always)]
    fn add_cached(&self, other: &Cached<B>) -> Sum<B> {
        fused!(B, Edwards, "add", self, other, |p, q| {
            p.finish_sum(&q.numerators, p.z.mul_lazy(q.z))
        })
    }

    /// 3M, and 4M to extend the sum.
    #[inline(always)]
    pub fn add_niels(&self, other: &Niels<B>) -> Sum<B> {
        fused_routine!(B, Edwards, "add_affine", self, other, |p, q| p.finish_sum(q, p.z.lazy()))
    }

    /// The rest of an addition, given Z1 Z2.
    #[inline(always)]
    fn finish_sum(&self, other: &Niels<B>, zz: Lazy<B, Edwards>) -> Sum<B> {
        let a = (self.y - self.x).mul_lazy(other.y_minus_x);
        let b = (self.y + self.x).mul_lazy(other.y_plus_x);
        let (e, h) = ((b - a).reduce(), (b + a).reduce());
        let (c, d) = (self.t.mul_lazy(other.twice_dxy), zz.times(2));
        Sum { e, f: (d - c).reduce(), g: (d + c).reduce(), h }
    }

    /// 4S. It does not read T.
    #[inline(always)]
    fn doubled(&self) -> Sum<B> {
        let (a, b) = (self.x.square_lazy(), self.y.square_lazy());
        // All four are negated, which leaves the point as it is and spares a subtraction.
        let (g, h) = (a - b, a + b);
        let e = (h - (self.x + self.y).square_lazy()).reduce();
        let f = (self.z.square_lazy().times(2) + g).reduce();
        Sum { e, f, g: g.reduce(), h: h.reduce() }
    }

    #[inline(always)]
    pub fn double(&self) -> Sum<B> {
        fused_routine!(B, Edwards, "double", self, |p| p.doubled())
    }
}

impl<B: Arithmetic> Sum<B> {
    #[inline(always)]
    fn to_point(self) -> Point<B> {
        let Self { e, f, g, h } = self;
        Point { x: e * f, y: g * h, z: f * g, t: e * h }
    }

    #[inline(always)]
    pub fn extend(&self) -> Point<B> {
        fused_routine!(B, Edwards, "extend", self, |sum| sum.to_point())
    }

    #[inline(always)]
    pub fn add_niels(&mut self, other: &Niels<B>) {
        fused_times!(B, Edwards, "sum_add_affine", 1, self, other, |s, q| s
            .to_point()
            .add_niels(q));
    }

    #[inline(always)]
    pub fn add_cached(&mut self, other: &Cached<B>) {
        fused_times!(B, Edwards, "sum_add", 1, self, other, |s, q| s.to_point().add_cached(q));
    }

    /// 3M + 4S for each doubling.
    #[inline(always)]
    pub fn double_in_place(&mut self, count: u32) {
        fused_times!(B, Edwards, "sum_double", count, self, |sum| sum.to_point().doubled());
    }

    /// 2^`count` times this. The last step takes 4M.
    #[inline(always)]
    pub fn double_times(&self, count: u32) -> Point<B> {
        if const { B::FUSES } {
            // One copy, where the compiler would make two of what follows.
            let sum = &mut { *self };
            sum.double_in_place(count);
            return sum.extend();
        }
        let doubled;
        let sum = if count == 0 {
            self
        } else {
            doubled = routine!(B, {
                let mut sum = *self;
                sum.double_in_place(count);
                sum
            });
            &doubled
        };
        sum.extend()
    }
}
