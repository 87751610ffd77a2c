//! The backend for x86-64 processors with BMI1, BMI2, ADX and AVX2: Broadwell, Zen and later.

mod carries;
mod divsteps;
mod lookup;
#[cfg(feature = "p224")]
mod p224;
mod products;

use crate::backend::divsteps::{binary, is_square_with, packed, trimmed};
use crate::backend::machine::machine;
use crate::backend::{Arithmetic, Backend, Mask, Portable, Prime, U256};
use carries::Unreduced;
use divsteps::Steps;

// Two sets, so that `-C target-feature=+adx,+bmi2` skips the part that Valgrind hides from CPUID.
cpufeatures::new!(cpuid_adx, "adx", "bmi2");
cpufeatures::new!(cpuid_avx2, "avx2", "bmi1");

/// Proof that the processor has BMI1, BMI2, ADX and AVX2.
#[derive(Clone, Copy)]
pub struct Adx(());

impl Adx {
    #[inline]
    pub(in crate::backend) fn detect() -> Option<Self> {
        (cpuid_adx::get() && cpuid_avx2::get()).then_some(Self(()))
    }
}

machine!(Adx, "adx");

impl Arithmetic for Adx {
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
        products::mul(a, b).reduce::<P>()
    }

    #[inline(always)]
    fn square<P: Prime>(a: &U256) -> U256 {
        products::square(a).reduce::<P>()
    }

    #[inline(always)]
    fn lazy(a: &U256) -> Unreduced {
        Unreduced(a.0, 0)
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &U256, b: &U256) -> Unreduced {
        products::mul(a, b).fold::<P>()
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &U256) -> Unreduced {
        products::square(a).fold::<P>()
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &U256, factor: u32) -> Unreduced {
        products::mul_small(a, factor)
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

impl Backend for Adx {
    type Mask = Mask;
    type Index = u8;

    #[inline(always)]
    fn select(mask: Mask, a: &U256, b: &U256) -> U256 {
        carries::select(mask, a, b)
    }

    #[inline(always)]
    fn lookup<const K: usize>(table: &[[U256; K]], index: u8) -> [U256; K] {
        // SAFETY: the token shows that the processor has AVX2.
        unsafe { lookup::lookup(table, index) }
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
        #[target_feature(enable = "bmi2")]
        fn with_bmi2<P: Prime>(x: &U256) -> U256 {
            trimmed::invert::<Adx, Steps, P>(x)
        }
        // SAFETY: the token shows that the processor has BMI2.
        unsafe { with_bmi2::<P>(&Portable::canonical::<P>(a)) }
    }

    fn invert_vartime<P: Prime>(a: &U256) -> U256 {
        #[target_feature(enable = "bmi1,bmi2")]
        fn with_bmi<P: Prime>(x: &U256) -> Option<U256> {
            binary::invert_vartime::<P>(x)
        }
        // SAFETY: the token shows that the processor has BMI1 and BMI2.
        unsafe { with_bmi::<P>(&Portable::canonical::<P>(a)) }
            .unwrap_or_else(|| Self::invert::<P>(a))
    }
}

/// Assembly that computes from registers to registers, and touches nothing else but the flags.
///
/// Blocks are short and leave the choice of registers to the compiler, which can then keep the
/// values of a whole formula in them.
macro_rules! registers {
    ($($assembly:tt)*) => {
        // SAFETY: a register block, which only `Adx` reaches.
        unsafe { core::arch::asm!($($assembly)* options(pure, nomem, nostack)) }
    };
}
use registers;
