//! The field of P-224, with this backend's products and division steps.

use super::divsteps::Steps;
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
}
