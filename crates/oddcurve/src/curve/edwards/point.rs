//! Coordinate systems and the group law. Every formula is complete.

use super::{Edwards, TWICE_D};
use crate::backend::{Arithmetic, Portable, routine};
use crate::field::{Gf, Lazy};

/// Extended coordinates: x = X/Z, y = Y/Z and x y = T/Z.
#[derive(Clone, Copy)]
pub struct Point<B: Arithmetic> {
    pub x: Gf<B, Edwards>,
    pub y: Gf<B, Edwards>,
    pub z: Gf<B, Edwards>,
    pub t: Gf<B, Edwards>,
}

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "ed25519"), allow(dead_code, reason = "only Ed25519 encodes these"))]
pub struct Affine {
    pub x: Gf<Portable, Edwards>,
    pub y: Gf<Portable, Edwards>,
}

/// A table entry, in the form that is cheapest to add.
#[derive(Clone, Copy)]
pub struct Niels<B: Arithmetic> {
    pub y_plus_x: Gf<B, Edwards>,
    pub y_minus_x: Gf<B, Edwards>,
    pub twice_dxy: Gf<B, Edwards>,
}

/// What an addition or a doubling yields: x = E/G and y = H/F.
#[derive(Clone, Copy)]
pub struct Sum<B: Arithmetic> {
    pub e: Gf<B, Edwards>,
    pub f: Gf<B, Edwards>,
    pub g: Gf<B, Edwards>,
    pub h: Gf<B, Edwards>,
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

    /// 5M, and 4M to extend the sum.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Sum<B> {
        routine!(B, {
            let niels = Niels {
                y_plus_x: other.y + other.x,
                y_minus_x: other.y - other.x,
                twice_dxy: other.t * Gf::splat(&TWICE_D),
            };
            self.finish_sum(&niels, self.z.mul_lazy(other.z))
        })
    }

    /// 3M, and 4M to extend the sum.
    #[inline(always)]
    pub fn add_niels(&self, other: &Niels<B>) -> Sum<B> {
        routine!(B, self.finish_sum(other, self.z.lazy()))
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
        let (g, h) = (b - a, b + a);
        let e = ((self.x + self.y).square_lazy() - h).reduce();
        // F and H are both negated, which leaves y as it is.
        let f = (self.z.square_lazy().times(2) - g).reduce();
        Sum { e, f, g: g.reduce(), h: h.reduce() }
    }

    #[inline(always)]
    pub fn double(&self) -> Sum<B> {
        routine!(B, self.doubled())
    }
}

impl<B: Arithmetic> Sum<B> {
    #[inline(always)]
    fn to_point(self) -> Point<B> {
        let Self { e, f, g, h } = self;
        Point { x: e * f, y: g * h, z: f * g, t: e * h }
    }

    /// 2^`count` times this, in 3M + 4S for each doubling and 4M at the end.
    #[inline(always)]
    pub fn double_times(&self, count: u32) -> Point<B> {
        let doubled;
        let sum = if count == 0 {
            self
        } else {
            doubled = routine!(B, {
                let mut sum = *self;
                for _ in 0..count {
                    sum = sum.to_point().doubled();
                }
                sum
            });
            &doubled
        };
        routine!(B, sum.to_point())
    }
}
