//! The backend for x86-64 processors with BMI2, ADX and AVX2: Broadwell, Zen and later.

#[cfg(ifma)]
pub mod avx512;
mod carries;
mod divsteps;
mod inverse;
mod lookup;
#[cfg(feature = "p224")]
mod p224;
mod products;

use super::divsteps::is_square_with;
use super::{Arithmetic, Backend, Mask, Portable, Prime, U256};
use carries::Wide;

// Two sets, so that `-C target-feature=+adx,+bmi2` skips the part that Valgrind hides from CPUID.
cpufeatures::new!(cpuid_adx, "adx", "bmi2");
cpufeatures::new!(cpuid_avx2, "avx2");

/// Proof that the processor has BMI2, ADX and AVX2.
#[derive(Clone, Copy)]
pub struct Adx(());

impl Adx {
    #[inline]
    pub(super) fn detect() -> Option<Self> {
        (cpuid_adx::get() && cpuid_avx2::get()).then_some(Self(()))
    }
}

impl Arithmetic for Adx {
    type Limbs = U256;
    type Lazy = Wide;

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
    fn lazy(a: &U256) -> Wide {
        Wide(a.0, 0)
    }

    #[inline(always)]
    fn mul_lazy<P: Prime>(a: &U256, b: &U256) -> Wide {
        products::mul(a, b).fold::<P>()
    }

    #[inline(always)]
    fn square_lazy<P: Prime>(a: &U256) -> Wide {
        products::square(a).fold::<P>()
    }

    #[inline(always)]
    fn mul_small_lazy<P: Prime>(a: &U256, factor: u32) -> Wide {
        products::mul_small(a, factor)
    }

    #[inline(always)]
    fn add_lazy<P: Prime>(a: &Wide, b: &Wide) -> Wide {
        a.add(b)
    }

    #[inline(always)]
    fn sub_lazy<P: Prime>(a: &Wide, b: &Wide) -> Wide {
        a.sub(b)
    }

    #[inline(always)]
    fn shift_lazy<P: Prime>(a: &Wide, bits: u32) -> Wide {
        a.shift(bits)
    }

    #[inline(always)]
    fn reduce<P: Prime>(a: &Wide) -> U256 {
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
        // SAFETY: this type is only reached through a token, so the processor has AVX2.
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
        Some(is_square_with::<P>(&Portable::canonical::<P>(a), divsteps::signed_round))
    }

    fn invert<P: Prime>(a: &U256) -> U256 {
        // SAFETY: this type is only reached through a token, so the processor has BMI2.
        unsafe { inverse::invert::<P>(&Portable::canonical::<P>(a)) }
    }
}

/// Assembly that computes from registers to registers, and touches nothing else but the flags.
///
/// Blocks are short and leave the choice of registers to the compiler, which can then keep the
/// values of a whole formula in them.
macro_rules! registers {
    ($($assembly:tt)*) => {
        // SAFETY: the block uses no memory and only the registers that it declares. It is reached
        // only through `Adx`, whose token proves that the processor has the instructions.
        unsafe { core::arch::asm!($($assembly)* options(pure, nomem, nostack)) }
    };
}
use registers;
