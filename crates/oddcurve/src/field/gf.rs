//! Elements of GF(2^255 - m) on any backend.

use core::marker::PhantomData;
use core::ops::{Add, Mul, Neg, Sub};

use crate::backend::{
    Arithmetic, Backend, Mask, Modulus, Pack, Portable, Prime, Serial, U256, Word, elements,
};

elements! {
    /// One element of the field `P` in each lane of the backend `B`. All takes constant time,
    /// unless its name says otherwise.
    pub struct Gf<B: Arithmetic, P>(pub B::Limbs, PhantomData<P>);
}

impl<B: Arithmetic, P: Prime> Gf<B, P> {
    #[inline(always)]
    pub const fn new(limbs: B::Limbs) -> Self {
        Self(limbs, PhantomData)
    }

    /// The residue of `value` in every lane.
    #[inline(always)]
    pub fn splat(value: &U256) -> Self {
        Self::new(B::splat::<P>(value))
    }

    #[inline(always)]
    pub fn small(constant: i32) -> Self {
        let magnitude = U256::from_word(constant.unsigned_abs() as Word);
        match constant {
            0.. => Self::splat(&magnitude),
            _ => Self::splat(&P::VALUE.wrapping_sub(&magnitude)),
        }
    }

    #[inline(always)]
    pub fn square(&self) -> Self {
        Self::new(B::square::<P>(&self.0))
    }

    /// This to the power 2^`count`.
    #[inline(always)]
    pub fn square_times(&self, count: u32) -> Self {
        Self::new(B::square_times::<P>(&self.0, count))
    }

    #[inline(always)]
    pub fn pack<const N: usize>(values: [U256; N]) -> Self
    where
        B: Pack<N>,
    {
        Self::new(B::pack::<P>(values))
    }

    /// Integers congruent to the lanes, not necessarily below q.
    #[inline(always)]
    pub fn unpack<const N: usize>(self) -> [U256; N]
    where
        B: Pack<N>,
    {
        B::unpack::<P>(&self.0)
    }
}

impl<B: Backend, P: Prime> Gf<B, P> {
    /// `a` where `mask` is set, `b` elsewhere.
    #[inline(always)]
    pub fn select(mask: B::Mask, a: Self, b: Self) -> Self {
        Self::new(B::select(mask, &a.0, &b.0))
    }

    #[inline(always)]
    pub fn negate_if(&self, mask: B::Mask) -> Self {
        Self::new(B::negate_if::<P>(&self.0, mask))
    }

    #[inline(always)]
    pub fn is_zero(&self) -> B::Mask {
        B::is_zero::<P>(&self.0)
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> B::Mask {
        (self - other).is_zero()
    }

    /// Whether the value in [0, q) is odd.
    #[inline(always)]
    pub fn is_odd(&self) -> B::Mask {
        B::is_odd::<P>(&self.0)
    }

    /// Zero counts as a square.
    #[inline(always)]
    pub fn is_square(&self) -> B::Mask {
        match B::is_square::<P>(&self.0) {
            Some(square) => square,
            None => self.sqrt().1,
        }
    }

    /// The inverse, or 0 for 0.
    #[inline(always)]
    pub fn invert(&self) -> Self {
        Self::new(B::invert::<P>(&self.0))
    }

    /// The same for a public value.
    #[inline(always)]
    pub fn invert_vartime(&self) -> Self {
        Self::new(B::invert_vartime::<P>(&self.0))
    }
}

impl<B: Serial, P: Prime> Gf<B, P> {
    /// The residue of a little-endian integer, and whether that integer is below q.
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> (Self, Mask) {
        let value = U256::from_le_bytes(bytes);
        (Self::new(value), value.is_below(&P::VALUE))
    }

    /// The value in [0, q), little-endian.
    #[inline]
    pub fn to_bytes(self) -> [u8; 32] {
        Portable::canonical::<P>(&self.0).to_le_bytes()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<B: Arithmetic, P: Prime> $trait for Gf<B, P> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(B::$method::<P>(&self.0, &other.0))
            }
        }

        /// An assembly routine then reads its operands where they lie. By value, they are copied.
        impl<B: Arithmetic, P: Prime> $trait for &Gf<B, P> {
            type Output = Gf<B, P>;

            #[inline(always)]
            fn $method(self, other: Self) -> Gf<B, P> {
                Gf::new(B::$method::<P>(&self.0, &other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul);

impl<B: Arithmetic, P: Prime> Neg for Gf<B, P> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::small(0) - self
    }
}
