//! The field of P-224, with this backend's products and division steps.

use super::divsteps::Steps;
use super::instructions::chain;
use super::products::Multiplier;
use super::words::Words;
use crate::backend::U256;
use crate::backend::divsteps::{invert_with, packed};
use crate::backend::p224::{P224, WideProducts};

impl<M: Multiplier> WideProducts for Words<M> {
    #[inline(always)]
    fn mul_wide(a: &U256, b: &U256) -> (U256, U256) {
        U256::split(&M::mul(a, b))
    }

    #[inline(always)]
    fn square_wide(a: &U256) -> (U256, U256) {
        U256::split(&M::square(a))
    }

    fn invert_modulo_p(a: &U256) -> U256 {
        invert_with::<P224>(a, packed::round::<Steps>)
    }

    // The compiler would take the carries through registers.
    #[inline(always)]
    fn wrapping_add(a: &U256, &U256(b): &U256) -> U256 {
        let [mut r0, mut r1, mut r2, mut r3] = a.0;
        chain!(adds r0, b[0]; adcs r1, b[1]; adcs r2, b[2]; adc r3, b[3];);
        U256([r0, r1, r2, r3])
    }

    #[inline(always)]
    fn wrapping_sub(a: &U256, &U256(b): &U256) -> U256 {
        let [mut r0, mut r1, mut r2, mut r3] = a.0;
        chain!(subs r0, b[0]; sbcs r1, b[1]; sbcs r2, b[2]; sbc r3, b[3];);
        U256([r0, r1, r2, r3])
    }
}
