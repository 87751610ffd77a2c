//! Sums, differences and reductions on four 64-bit words.

use super::registers;
use crate::backend::{Mask, Prime, U256, check_bound};

/// Four words and a top word that is read as signed. A product's top word is below 2^17, so that
/// of a lazy combination is below 2^22 in magnitude.
#[derive(Clone, Copy)]
pub struct Unreduced(pub(super) [u64; 4], pub(super) u64);

/// Defines an operation on `Unreduced` as one chain of carries or borrows.
macro_rules! chain {
    ($name:ident, $first:literal, $next:literal) => {
        #[inline(always)]
        pub(super) fn $name(self, &Self(b, b4): &Self) -> Self {
            let Self([mut r0, mut r1, mut r2, mut r3], mut r4) = self;
            registers!(
                concat!($first, " {r0}, {b0}"),
                concat!($next, " {r1}, {b1}"),
                concat!($next, " {r2}, {b2}"),
                concat!($next, " {r3}, {b3}"),
                concat!($next, " {r4}, {b4}"),
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                r4 = inout(reg) r4,
                b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                b4 = in(reg) b4,
            );
            Self([r0, r1, r2, r3], r4)
        }
    };
}

impl Unreduced {
    chain!(add, "add", "adc");
    chain!(sub, "sub", "sbb");

    /// 2^`bits` times this. (A double-word shift is slow on AMD's processors.)
    #[inline(always)]
    pub(super) fn shift(self, bits: u32) -> Self {
        let Self([mut r0, mut r1, mut r2, mut r3], mut r4) = self;
        if bits == 1 {
            registers!(
                "add {r0}, {r0}", "adc {r1}, {r1}", "adc {r2}, {r2}", "adc {r3}, {r3}",
                "adc {r4}, {r4}",
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                r4 = inout(reg) r4,
            );
        } else {
            registers!(
                "shlx {r4}, {r4}, {up}", "shrx {t}, {r3}, {down}", "or {r4}, {t}",
                "shlx {r3}, {r3}, {up}", "shrx {t}, {r2}, {down}", "or {r3}, {t}",
                "shlx {r2}, {r2}, {up}", "shrx {t}, {r1}, {down}", "or {r2}, {t}",
                "shlx {r1}, {r1}, {up}", "shrx {t}, {r0}, {down}", "or {r1}, {t}",
                "shlx {r0}, {r0}, {up}",
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                r4 = inout(reg) r4, t = out(reg) _,
                up = in(reg) u64::from(bits), down = in(reg) u64::from(64 - bits),
            );
        }
        Self([r0, r1, r2, r3], r4)
    }

    /// Writes this as low + 2^255 t, and returns low + m t. For t < 0 it adds q, and returns
    /// low + 2^255 + m (t - 1). Either is between 0 and 2^256.
    #[inline(always)]
    pub(super) fn reduce<P: Prime>(self) -> U256 {
        let Self([mut r0, mut r1, mut r2, mut r3], top) = self;
        check_bound!((top as i64).unsigned_abs() < 1 << 22);
        registers!(
            "mov {sign}, {t}", "sar {sign}, 63",
            "add {r3}, {r3}", "adc {t}, {t}", "add {t}, {sign}",
            "imul {t}, {t}, {m}",
            // The top word of 2^255 + m (t - 1) is 2^63 - 1.
            "mov {high}, {sign}", "shr {high}, 1", "shr {r3}, 1",
            "add {r0}, {t}", "adc {r1}, {sign}", "adc {r2}, {sign}", "adc {r3}, {high}",
            r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
            t = inout(reg) top => _, sign = out(reg) _, high = out(reg) _, m = const P::M,
        );
        U256([r0, r1, r2, r3])
    }
}

/// Defines a sum or a difference modulo q. A carry out of 256 bits is worth 2m. Putting that in
/// can carry out again, but then the low word is far enough from its limit to take 2m alone.
macro_rules! modular {
    ($name:ident, $first:literal, $next:literal) => {
        #[inline(always)]
        pub fn $name<P: Prime>(a: &U256, &U256(b): &U256) -> U256 {
            let [mut r0, mut r1, mut r2, mut r3] = a.0;
            registers!(
                concat!($first, " {r0}, {b0}"),
                concat!($next, " {r1}, {b1}"),
                concat!($next, " {r2}, {b2}"),
                concat!($next, " {r3}, {b3}"),
                "sbb {t}, {t}", "and {t:e}, {m2}",
                concat!($first, " {r0}, {t}"),
                concat!($next, " {r1}, 0"),
                concat!($next, " {r2}, 0"),
                concat!($next, " {r3}, 0"),
                "sbb {t}, {t}", "and {t:e}, {m2}",
                concat!($first, " {r0}, {t}"),
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
                t = out(reg) _, m2 = const 2 * P::M,
            );
            U256([r0, r1, r2, r3])
        }
    };
}
modular!(add, "add", "adc");
modular!(sub, "sub", "sbb");

/// `a` if `mask` is set, else `b`.
#[inline(always)]
pub fn select(mask: Mask, &U256(a): &U256, b: &U256) -> U256 {
    let [mut r0, mut r1, mut r2, mut r3] = b.0;
    registers!(
        "test {mask}, {mask}",
        "cmovnz {r0}, {a0}", "cmovnz {r1}, {a1}", "cmovnz {r2}, {a2}", "cmovnz {r3}, {a3}",
        r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
        a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3],
        mask = in(reg) mask.word(),
    );
    U256([r0, r1, r2, r3])
}
