//! Products modulo p = 2^224 - 2^96 + 1 on four 64-bit words. The reduction needs no multiplier.
//!
//! Factors are below 2^239, so the high word of any product with a factor's last word is below
//! 2^47. A lift of k p = k + 2^32 k (2^192 - 2^64) costs next to nothing: k joins such a word as
//! word 4 of the product, and 2^32 k joins a word that the reduction adds and subtracts anyway.

use super::{Adx, Steps, registers};
use crate::backend::U256;
use crate::backend::divsteps::{invert_with, packed};
use crate::backend::p224::{Montgomery, P224};

/// Like `registers!`, for a block that also reads the four words at `{a}`.
macro_rules! reading {
    ($a:expr, $($assembly:tt)*) => {
        // SAFETY: as in `registers!`, and the block reads only the 32 bytes of a borrowed value.
        unsafe {
            core::arch::asm!(
                $($assembly)* a = in(reg) core::ptr::from_ref::<U256>($a),
                options(pure, readonly, nostack),
            )
        }
    };
}

/// a b + 2^256 `LIFT`, in five words.
#[inline(always)]
fn first_row<const LIFT: u32>(a: &U256, b: u64) -> (u64, [u64; 4]) {
    let (r0, r1, r2, r3, r4);
    reading!(
        a,
        "mulx {r1}, {r0}, [{a}]",
        "mulx {r2}, {lo}, [{a} + 8]", "add {r1}, {lo}",
        "mulx {r3}, {lo}, [{a} + 16]", "adc {r2}, {lo}",
        "mulx {r4}, {lo}, [{a} + 24]", "adc {r3}, {lo}",
        "adc {r4}, {lift}",
        in("rdx") b, lift = const LIFT,
        r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3, r4 = out(reg) r4,
        lo = out(reg) _,
    );
    (r0, [r1, r2, r3, r4])
}

/// `sum` + a b, in five words.
#[inline(always)]
fn next_row(sum: [u64; 4], a: &U256, b: u64) -> (u64, [u64; 4]) {
    let [mut r0, mut r1, mut r2, mut r3] = sum;
    let r4;
    reading!(
        a,
        "xor {r4:e}, {r4:e}",
        "mulx {hi}, {lo}, [{a}]", "adcx {r0}, {lo}", "adox {r1}, {hi}",
        "mulx {hi}, {lo}, [{a} + 8]", "adcx {r1}, {lo}", "adox {r2}, {hi}",
        "mulx {hi}, {lo}, [{a} + 16]", "adcx {r2}, {lo}", "adox {r3}, {hi}",
        "mulx {hi}, {lo}, [{a} + 24]", "adcx {r3}, {lo}", "adox {r4}, {hi}",
        "adc {r4}, 0",
        in("rdx") b,
        r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
        r4 = out(reg) r4, lo = out(reg) _, hi = out(reg) _,
    );
    (r0, [r1, r2, r3, r4])
}

/// a b + 2^256 `LIFT`.
#[inline(always)]
fn mul<const LIFT: u32>(a: &U256, &U256(b): &U256) -> [u64; 8] {
    let (r0, high) = first_row::<LIFT>(a, b[0]);
    let (r1, high) = next_row(high, a, b[1]);
    let (r2, high) = next_row(high, a, b[2]);
    let (r3, [r4, r5, r6, r7]) = next_row(high, a, b[3]);
    [r0, r1, r2, r3, r4, r5, r6, r7]
}

/// a^2 + 2^256 `LIFT`.
#[inline(always)]
fn square<const LIFT: u32>(&U256([a0, a1, a2, a3]): &U256) -> [u64; 8] {
    let [r0, mut r1, mut r2, mut r3, mut r4, mut r5, mut r6, r7]: [u64; 8];
    // The six cross products and half the lift, whose sum is below 2^432.
    registers!(
        "mov rdx, {a0}",
        "mulx {r2}, {r1}, {a1}",
        "mulx {r3}, {lo}, {a2}", "add {r2}, {lo}",
        "mulx {r4}, {lo}, {a3}", "adc {r3}, {lo}", "lea {r4}, [{r4} + {half}]",
        "mov rdx, {a1}",
        "mulx {r5}, {lo}, {a3}", "adc {r4}, {lo}", "adc {r5}, 0",
        "mulx {r6}, {lo}, {a2}", "add {r3}, {lo}", "adc {r4}, {r6}",
        "mov rdx, {a2}",
        "mulx {r6}, {lo}, {a3}", "adc {r5}, {lo}", "adc {r6}, 0",
        a0 = in(reg) a0, a1 = in(reg) a1, a2 = in(reg) a2, a3 = in(reg) a3, half = const LIFT / 2,
        r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3, r4 = out(reg) r4,
        r5 = out(reg) r5, r6 = out(reg) r6, lo = out(reg) _, out("rdx") _,
    );
    // One chain doubles them, with no carry out, while the other adds the four squares.
    registers!(
        "xor edx, edx",
        "mov rdx, {a0}", "mulx {hi}, {a0}, rdx",
        "adox {r1}, {r1}", "adcx {r1}, {hi}",
        "mov rdx, {a1}", "mulx {hi}, {a1}, rdx",
        "adox {r2}, {r2}", "adcx {r2}, {a1}",
        "adox {r3}, {r3}", "adcx {r3}, {hi}",
        "mov rdx, {a2}", "mulx {hi}, {a2}, rdx",
        "adox {r4}, {r4}", "adcx {r4}, {a2}",
        "adox {r5}, {r5}", "adcx {r5}, {hi}",
        "mov rdx, {a3}", "mulx {a3}, {a2}, rdx",
        "adox {r6}, {r6}", "adcx {r6}, {a2}",
        "adc {a3}, 0",
        a0 = inout(reg) a0 => r0, a1 = inout(reg) a1 => _, a2 = inout(reg) a2 => _,
        a3 = inout(reg) a3 => r7,
        r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3, r4 = inout(reg) r4,
        r5 = inout(reg) r5, r6 = inout(reg) r6, hi = out(reg) _, out("rdx") _,
    );
    [r0, r1, r2, r3, r4, r5, r6, r7]
}

/// t - u, in two's complement.
#[inline(always)]
fn difference(mut t: [u64; 8], u: &[u64; 8]) -> [u64; 8] {
    // SAFETY: the block reads only the 64 bytes of `u`, with instructions of every x86-64.
    unsafe {
        core::arch::asm!(
            "sub {0}, [{u}]", "sbb {1}, [{u} + 8]", "sbb {2}, [{u} + 16]", "sbb {3}, [{u} + 24]",
            "sbb {4}, [{u} + 32]", "sbb {5}, [{u} + 40]", "sbb {6}, [{u} + 48]",
            "sbb {7}, [{u} + 56]",
            inout(reg) t[0], inout(reg) t[1], inout(reg) t[2], inout(reg) t[3],
            inout(reg) t[4], inout(reg) t[5], inout(reg) t[6], inout(reg) t[7],
            u = in(reg) u, options(pure, readonly, nostack),
        );
    }
    t
}

/// (t - m p)/2^256 + `LIFT` (p - 1), for an m between -2^256 and 2^256 that makes it whole.
///
/// With n = 2^32 m in words n0 to n4, t - m p = t + 2^64 n - 2^192 n - m. So the words of m are
/// those of t + 2^64 n - 2^192 n, and each gives the next word of n. The last, m3, keeps the borrow
/// of n0 as its sign. The low half of n0 is zero, so that subtraction touches only n4.
#[inline(always)]
fn reduce<const LIFT: u32>([t0, t1, t2, t3, mut t4, mut t5, mut t6, mut t7]: [u64; 8]) -> U256 {
    // With the lift, n4 is always negative.
    let n4 = (u64::from(LIFT) << 32).wrapping_neg() - (t0 & 0xffff_ffff);
    registers!(
        "shlx {n1}, {t0}, {half}", "shrx {t0}, {t0}, {half}",
        "add {t1}, {n1}",
        "shlx {n1}, {t1}, {half}", "shrx {t1}, {t1}, {half}", "lea {n1}, [{n1} + {t0}]",
        "adc {t2}, {n1}",
        // From here t0 is n2, and then t1 is n3.
        "shlx {t0}, {t2}, {half}", "shrx {t2}, {t2}, {half}", "lea {t0}, [{t0} + {t1}]",
        "adc {t3}, {t0}",
        "shlx {t1}, {t3}, {half}", "shrx {t3}, {t3}, {half}", "lea {t1}, [{t1} + {t2}]",
        "lea {n4}, [{n4} + {t3}]",
        "adc {t4}, {t1}", "adc {t5}, {n4}", "adc {t6}, -1", "adc {t7}, -1",
        "sub {t4}, {n1}", "sbb {t5}, {t0}", "sbb {t6}, {t1}", "sbb {t7}, {n4}",
        t0 = inout(reg) t0 => _, t1 = inout(reg) t1 => _, t2 = inout(reg) t2 => _,
        t3 = inout(reg) t3 => _,
        t4 = inout(reg) t4, t5 = inout(reg) t5, t6 = inout(reg) t6, t7 = inout(reg) t7,
        n1 = out(reg) _, n4 = inout(reg) n4 => _, half = in(reg) 32u64,
    );
    U256([t4, t5, t6, t7])
}

/// Defines a sum or a difference of integers.
macro_rules! chain {
    ($name:ident, $first:literal, $next:literal) => {
        #[inline(always)]
        fn $name(a: &U256, &U256(b): &U256) -> U256 {
            let [mut r0, mut r1, mut r2, mut r3] = a.0;
            registers!(
                concat!($first, " {r0}, {b0}"),
                concat!($next, " {r1}, {b1}"),
                concat!($next, " {r2}, {b2}"),
                concat!($next, " {r3}, {b3}"),
                r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
                b0 = in(reg) b[0], b1 = in(reg) b[1], b2 = in(reg) b[2], b3 = in(reg) b[3],
            );
            U256([r0, r1, r2, r3])
        }
    };
}

impl Montgomery for Adx {
    chain!(plus, "add", "adc");
    chain!(minus, "sub", "sbb");

    #[inline(always)]
    fn times<const LIFT: u32>(a: &U256, b: &U256) -> U256 {
        reduce::<LIFT>(mul::<LIFT>(a, b))
    }

    #[inline(always)]
    fn squared<const LIFT: u32>(a: &U256) -> U256 {
        reduce::<LIFT>(square::<LIFT>(a))
    }

    #[inline(always)]
    fn times_minus_times<const LIFT: u32>(a: &U256, b: &U256, c: &U256, d: &U256) -> U256 {
        let second = mul::<0>(c, d);
        reduce::<LIFT>(difference(mul::<LIFT>(a, b), &second))
    }

    #[inline(always)]
    fn times_minus_squared<const LIFT: u32>(a: &U256, b: &U256, c: &U256) -> U256 {
        let second = square::<0>(c);
        reduce::<LIFT>(difference(mul::<LIFT>(a, b), &second))
    }

    fn inverse(a: &U256) -> U256 {
        invert_with::<P224>(a, packed::round::<Steps>)
    }
}
