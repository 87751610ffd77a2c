//! Constant-time multiplication of the generator, by signed combs.

use super::tables::COMB;
use super::{Affine, Curve, Point};
use crate::backend::{Serial, U256, routine};
use crate::curve::recode;
use crate::field::Residue;

impl<B: Serial, C: Curve> Point<B, C> {
    /// k G.
    pub fn mul_base(_: B, k: &Residue<C::Order>) -> Self {
        let signs = k.add(&const { recode::comb_offset(COMB.bits()) });
        let entry = |comb, pass| routine!(B, comb_entry::<B, C>(signs.value(), comb, pass));

        let top = COMB.spacing - 1;
        let mut sum = entry(0, top).to_sum();
        for pass in (0..=top).rev() {
            if pass < top {
                let term = entry(0, pass);
                sum = sum.double_times(1).add_affine(&term);
            }
            for comb in 1..COMB.combs {
                let term = entry(comb, pass);
                sum = sum.extend().add_affine(&term);
            }
        }
        sum.extend()
    }
}

#[inline(always)]
fn comb_entry<B: Serial, C: Curve>(signs: &U256, comb: usize, pass: usize) -> Affine<B, C> {
    let position = comb * COMB.teeth * COMB.spacing + pass;
    let digit = recode::comb(signs, position, COMB.teeth, COMB.spacing);
    let entries = &C::TABLES.comb[comb * COMB.entries_per_comb()..][..COMB.entries_per_comb()];
    Affine::from_limbs(B::lookup(entries, digit.magnitude as u8)).negate_if(digit.negative)
}
