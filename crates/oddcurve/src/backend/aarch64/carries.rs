//! Sums, differences and reductions on four 64-bit words.

use super::instructions::{alone, chain, mul_halves, mul_signed_halves};
use crate::backend::{Prime, U256, check_bound};

/// Four words and a top word that is read as signed. A product's top word is below 2^17, so that
/// of a lazy combination is below 2^22 in magnitude.
#[derive(Clone, Copy)]
pub struct Unreduced(pub(super) [u64; 4], pub(super) u64);

const LOW_63: u64 = u64::MAX >> 1;

impl Unreduced {
    #[inline(always)]
    pub(super) fn add(self, &Self(b, top): &Self) -> Self {
        let Self([mut r0, mut r1, mut r2, mut r3], mut r4) = self;
        chain!(adds r0, b[0]; adcs r1, b[1]; adcs r2, b[2]; adcs r3, b[3]; adc r4, top;);
        Self([r0, r1, r2, r3], r4)
    }

    #[inline(always)]
    pub(super) fn sub(self, &Self(b, top): &Self) -> Self {
        let Self([mut r0, mut r1, mut r2, mut r3], mut r4) = self;
        chain!(subs r0, b[0]; sbcs r1, b[1]; sbcs r2, b[2]; sbcs r3, b[3]; sbc r4, top;);
        Self([r0, r1, r2, r3], r4)
    }

    #[inline(always)]
    pub(super) fn plus_words(self, b: [u64; 4]) -> Self {
        let Self([mut r0, mut r1, mut r2, mut r3], mut r4) = self;
        chain!(adds r0, b[0]; adcs r1, b[1]; adcs r2, b[2]; adcs r3, b[3]; adc r4;);
        Self([r0, r1, r2, r3], r4)
    }

    /// 2^`bits` times this.
    #[inline(always)]
    pub(super) fn shift(self, bits: u32) -> Self {
        let Self([r0, r1, r2, r3], r4) = self;
        let word = |high: u64, low: u64| (high << bits) | alone(low >> (64 - bits));
        Self([r0 << bits, word(r1, r0), word(r2, r1), word(r3, r2)], word(r4, r3))
    }

    /// Writes this, which is not negative, as low + 2^255 t, and returns low + m t.
    #[inline(always)]
    pub(super) fn reduce_product<P: Prime>(self) -> U256 {
        let Self([mut r0, mut r1, mut r2, mut r3], top) = self;
        let t = alone(r3 >> 63) | (top << 1);
        r3 &= LOW_63;
        chain!(adds r0, mul_halves(t, P::M.into()); adcs r1; adcs r2; adc r3;);
        U256([r0, r1, r2, r3])
    }

    /// The same for either sign. For t < 0 it adds q, and returns low + 2^255 + m (t - 1). Either
    /// result is between 0 and 2^256.
    #[inline(always)]
    pub(super) fn reduce<P: Prime>(self) -> U256 {
        let Self([mut r0, mut r1, mut r2, mut r3], top) = self;
        check_bound!((top as i64).unsigned_abs() < 1 << 22);
        let sign = alone((top as i64 >> 63) as u64);
        let t = (alone(r3 >> 63) | (top << 1)).wrapping_add(sign);
        let excess = mul_signed_halves(t, P::M.into());
        r3 &= LOW_63;
        // The top word of 2^255 + m (t - 1) is 2^63 - 1.
        chain!(adds r0, excess; adcs r1, sign; adcs r2, sign; adc r3, sign >> 1;);
        U256([r0, r1, r2, r3])
    }
}

/// Defines a sum or a difference modulo q. A carry out of 256 bits is worth 2m. Putting that in
/// can carry out again, but then the low word is far enough from its limit to take 2m alone.
macro_rules! modular {
    ($name:ident, $first:ident, $next:ident, $out:ident, $last:ident) => {
        #[inline(always)]
        pub fn $name<P: Prime>(a: &U256, &U256(b): &U256) -> U256 {
            let ([mut r0, mut r1, mut r2, mut r3], m2) = (a.0, 2 * u64::from(P::M));
            let wrapped = chain!(
                $first r0, b[0]; $next r1, b[1]; $next r2, b[2]; $next r3, b[3]; => if $out, m2
            );
            let wrapped = chain!($first r0, wrapped; $next r1; $next r2; $next r3; => if $out, m2);
            U256([r0.$last(wrapped), r1, r2, r3])
        }
    };
}
modular!(add, adds, adcs, cs, wrapping_add);
modular!(sub, subs, sbcs, cc, wrapping_sub);
