//! The serial backend: four 64-bit words.

use super::carries::{self, Unreduced};
use super::instructions::registers;
use super::products::Multiplier;
use super::{divsteps::Steps, lookup};
use crate::backend::divsteps::{is_square_with, packed, trimmed};
use crate::backend::{Arithmetic, Backend, Mask, Portable, Prime, U256};

#[derive(Clone, Copy)]
pub struct Words<M>(pub(super) M);

impl<M: Multiplier> Arithmetic for Words<M> {
    type Limbs = U256;
    type Lazy = Unreduced;

    #[inline(always)]
    fn splat<P: Prime>(value: &U256) -> U256 {
        *value
    }

    #[inline(always)]
    fn add<P: Prime>(a: &U256, b: &U256) -> U256 {
        carries::add::<P>(a, b)
    }

    #[inline(always)]
    fn sub<P: Prime>(a: &U256, b: &U256) -> U256 {
        carries::sub::<P>(a, b)
    }

    #[inline(always)]
    fn mul<P: Prime>(a: &U256, b: &U256) -> U256 {
        Self::mul_lazy::<P>(a, b).reduce_product::<P>()
    }

    #[inline(always)]
    fn square<P: Prime>(a: &U256) -> U256 {
        Self::square_lazy::<P>(a).reduce_product::<P>()
    }

    #[inline(always)]
    fn lazy(a: &U256) -> Unreduced {
        Unreduced(a.0, 0)
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &U256, b: &U256) -> Unreduced {
        M::fold::<P>(M::mul(a, b))
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &U256) -> Unreduced {
        M::fold::<P>(M::square(a))
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &U256, factor: u32) -> Unreduced {
        M::scale(a.0, factor)
    }

    #[inline(always)]
    fn add_lazy<P: Prime>(a: &Unreduced, b: &Unreduced) -> Unreduced {
        a.add(b)
    }

    #[inline(always)]
    fn sub_lazy<P: Prime>(a: &Unreduced, b: &Unreduced) -> Unreduced {
        a.sub(b)
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &Unreduced, bits: u32) -> Unreduced {
        a.shift(bits)
    }

    #[inline(always)]
    fn reduce<P: Prime>(a: &Unreduced) -> U256 {
        a.reduce::<P>()
    }
}

impl<M: Multiplier> Backend for Words<M> {
    type Mask = Mask;
    type Index = u8;

    #[inline(always)]
    fn select(mask: Mask, &U256(a): &U256, &U256(b): &U256) -> U256 {
        let (r0, r1, r2, r3);
        registers!(
            "cmp {}, 0",
            "csel {}, {}, {}, ne", "csel {}, {}, {}, ne", "csel {}, {}, {}, ne", "csel {}, {}, {}, ne",
            in(reg) mask.word(),
            out(reg) r0, in(reg) a[0], in(reg) b[0], out(reg) r1, in(reg) a[1], in(reg) b[1],
            out(reg) r2, in(reg) a[2], in(reg) b[2], lateout(reg) r3, in(reg) a[3], in(reg) b[3],
        );
        U256([r0, r1, r2, r3])
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
        lookup::lookup(table, index)
    }

    #[inline(always)]
    fn is_zero<P: Prime>(a: &U256) -> Mask {
        Portable::is_zero::<P>(a)
    }

    #[inline(always)]
    fn is_odd<P: Prime>(a: &U256) -> Mask {
        Portable::is_odd::<P>(a)
    }

    fn is_square<P: Prime>(a: &U256) -> Option<Mask> {
        Some(is_square_with::<P>(&Portable::canonical::<P>(a), packed::signed_round::<Steps>))
    }

    fn invert<P: Prime>(a: &U256) -> U256 {
        trimmed::invert::<Self, Steps, P>(&Portable::canonical::<P>(a))
    }
}
