//! Linear combinations that are reduced once, at the end.

use core::marker::PhantomData;
use core::ops::{Add, Sub};

use super::Gf;
use crate::backend::{Arithmetic, Prime, elements};

elements! {
    /// A sum of small multiples of field elements and products. The magnitudes of the multiples may
    /// add up to 32.
    pub struct Lazy<B: Arithmetic, P>(pub B::Lazy, PhantomData<P>);
}

impl<B: Arithmetic, P: Prime> Gf<B, P> {
    #[inline(always)]
    pub fn lazy(self) -> Lazy<B, P> {
        Lazy::new(B::lazy(&self.0))
    }

    #[inline(always)]
    pub fn mul_lazy(self, other: Self) -> Lazy<B, P> {
        Lazy::new(B::mul_lazy::<P>(&self.0, &other.0))
    }

    /// This times a constant below 2^17.
    #[inline(always)]
    #[cfg(feature = "x25519")]
    pub fn mul_small_lazy(self, factor: u32) -> Lazy<B, P> {
        Lazy::new(B::mul_small_lazy::<P>(&self.0, factor))
    }

    #[inline(always)]
    pub fn square_lazy(self) -> Lazy<B, P> {
        Lazy::new(B::square_lazy::<P>(&self.0))
    }
}

impl<B: Arithmetic, P: Prime> Lazy<B, P> {
    #[inline(always)]
    pub const fn new(sum: B::Lazy) -> Self {
        Self(sum, PhantomData)
    }

    #[inline(always)]
    pub fn reduce(self) -> Gf<B, P> {
        Gf::new(B::reduce::<P>(&self.0))
    }

    /// `k` times this, for a constant power of two up to 16.
    #[inline(always)]
    pub fn times(self, k: u32) -> Self {
        debug_assert!(k.is_power_of_two() && k <= 16);
        match k {
            1 => self,
            _ => Self::new(B::shift_lazy::<P>(&self.0, k.trailing_zeros())),
        }
    }

    /// This plus `k` times `term`, for a constant that is zero or ± a power of two up to 16.
    #[inline(always)]
    pub fn plus(self, k: i32, term: Self) -> Self {
        match k {
            ..0 => self - term.times(k.unsigned_abs()),
            0 => self,
            1.. => self + term.times(k.unsigned_abs()),
        }
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $lazy:ident),*) => {$(
        impl<B: Arithmetic, P: Prime> $trait for Lazy<B, P> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(B::$lazy::<P>(&self.0, &other.0))
            }
        }

        impl<B: Arithmetic, P: Prime> $trait<Gf<B, P>> for Lazy<B, P> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Gf<B, P>) -> Self {
                self.$method(other.lazy())
            }
        }
    )*};
}
operators!(Add add add_lazy, Sub sub sub_lazy);
