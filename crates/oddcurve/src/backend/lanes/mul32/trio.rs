//! Three lanes that work together, on a formula that adds only two products at a time.
//!
//! Such a sum needs no reduction. The types keep to that rule, and `bounds.rs` shows that it suffices.

use core::marker::PhantomData;
use core::ops::{Add, Mul, Sub};

use super::limbs::{self, Limbs, limbs};
use super::{Mul32, Register};
use crate::backend::{Mask, Pack, Prime, U256};

/// Three lanes that can change places.
pub trait ThreeLanes: Register<3> {
    /// Lane i gets lane `from[i]`, where those of `a` are 0 to 2, and those of `b` 3 to 5. The pattern
    /// is public, and constant once inlined.
    fn permute(a: Self, b: Self, from: [u8; 3]) -> Self;
}

/// A machine's `Ladder` role, where it has three lanes for it.
#[derive(Clone, Copy)]
pub struct Trio<V>(pub(in crate::backend) PhantomData<V>);

/// Three residues. If `SUMS`, they may be sums or differences, which cannot be added again.
#[derive(Clone, Copy)]
pub struct Three<V, P, const SUMS: bool>(Limbs<V>, PhantomData<P>);

pub type Products<V, P> = Three<V, P, false>;
pub type Factors<V, P> = Three<V, P, true>;

impl<V: ThreeLanes, P: Prime, const SUMS: bool> Three<V, P, SUMS> {
    #[inline(always)]
    fn new(limbs: Limbs<V>) -> Self {
        Self(limbs, PhantomData)
    }

    /// Lane i gets lane `from[i]`. Lanes 3 to 5 are those of `other`.
    #[inline(always)]
    pub fn permute_with(self, other: Self, from: [u8; 3]) -> Self {
        Self::new(limbs!(|i| V::permute(self.0[i], other.0[i], from)))
    }

    #[inline(always)]
    pub fn permute(self, from: [u8; 3]) -> Self {
        self.permute_with(self, from)
    }

    /// All of `a` if `mask` is set, or else all of `b`.
    #[inline(always)]
    pub fn select(mask: Mask, a: Self, b: Self) -> Self {
        let mask = V::splat((mask.word() as u8).into()).equals(V::splat(0xff));
        Self::new(limbs!(|i| V::select(mask, a.0[i], b.0[i])))
    }
}

impl<V: ThreeLanes, P: Prime> Products<V, P> {
    #[inline(always)]
    pub fn pack(_: Trio<V>, values: [U256; 3]) -> Self {
        Self::new(Mul32::<V, 3>::pack::<P>(values))
    }

    /// Integers congruent to the lanes, not necessarily below q.
    #[inline(always)]
    pub fn unpack(self) -> [U256; 3] {
        Mul32::<V, 3>::unpack::<P>(&self.0)
    }

    #[inline(always)]
    pub fn factors(self) -> Factors<V, P> {
        Three::new(self.0)
    }
}

impl<V: ThreeLanes, P: Prime> Factors<V, P> {
    #[inline(always)]
    pub fn square(self) -> Products<V, P> {
        Three::new(limbs::square::<V, P>(&self.0))
    }

    /// This times a constant below 2^17.
    #[inline(always)]
    pub fn mul_small(self, factor: u32) -> Products<V, P> {
        Three::new(limbs::mul_small::<V, P>(&self.0, V::splat(factor.into())))
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident: $from:ident => $to:ident = $function:path;)*) => {$(
        impl<V: ThreeLanes, P: Prime> $trait for $from<V, P> {
            type Output = $to<V, P>;

            #[inline(always)]
            fn $method(self, other: Self) -> $to<V, P> {
                Three::new($function(&self.0, &other.0))
            }
        }
    )*};
}
operators! {
    Add add: Products => Factors = limbs::sum;
    Sub sub: Products => Factors = limbs::difference::<V, P>;
    Mul mul: Factors => Products = limbs::mul::<V, P>;
}
