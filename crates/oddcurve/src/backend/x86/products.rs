//! Products on four 64-bit words, with `mulx` and the two carry chains of `adcx` and `adox`.

use super::carries::Wide;
use super::registers;
use crate::backend::{Prime, U256};

/// a b, in five words.
#[inline(always)]
fn first_row(a: [u64; 4], b: u64) -> (u64, [u64; 4]) {
    let (r0, r1, r2, r3, r4);
    registers!(
        "mulx {r1}, {r0}, {a0}",
        "mulx {r2}, {lo}, {a1}", "add {r1}, {lo}",
        "mulx {r3}, {lo}, {a2}", "adc {r2}, {lo}",
        "mulx {r4}, {lo}, {a3}", "adc {r3}, {lo}",
        "adc {r4}, 0",
        a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3], in("rdx") b,
        r0 = out(reg) r0, r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3, r4 = out(reg) r4,
        lo = out(reg) _,
    );
    (r0, [r1, r2, r3, r4])
}

/// `sum` + a b, in five words. It is at most (2^256 - 1) 2^64, so no carry leaves the last.
#[inline(always)]
fn next_row(sum: [u64; 4], a: [u64; 4], b: u64) -> (u64, [u64; 4]) {
    let [mut r0, mut r1, mut r2, mut r3] = sum;
    let r4;
    registers!(
        "xor {r4:e}, {r4:e}",
        "mulx {hi}, {lo}, {a0}", "adcx {r0}, {lo}", "adox {r1}, {hi}",
        "mulx {hi}, {lo}, {a1}", "adcx {r1}, {lo}", "adox {r2}, {hi}",
        "mulx {hi}, {lo}, {a2}", "adcx {r2}, {lo}", "adox {r3}, {hi}",
        "mulx {hi}, {lo}, {a3}", "adcx {r3}, {lo}", "adox {r4}, {hi}",
        "adc {r4}, 0",
        a0 = in(reg) a[0], a1 = in(reg) a[1], a2 = in(reg) a[2], a3 = in(reg) a[3], in("rdx") b,
        r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
        r4 = out(reg) r4, lo = out(reg) _, hi = out(reg) _,
    );
    (r0, [r1, r2, r3, r4])
}

/// `low` + 2^256 `high` as `low` + 2m `high`, whose top word is at most 2m.
#[inline(always)]
fn fold<P: Prime>(low: [u64; 4], high: [u64; 4]) -> Wide {
    let (r0, [r1, r2, r3, top]) = next_row(low, high, 2 * u64::from(P::M));
    Wide([r0, r1, r2, r3], top)
}

#[inline(always)]
pub fn mul<P: Prime>(&U256(a): &U256, &U256(b): &U256) -> Wide {
    let (r0, high) = first_row(a, b[0]);
    let (r1, high) = next_row(high, a, b[1]);
    let (r2, high) = next_row(high, a, b[2]);
    let (r3, high) = next_row(high, a, b[3]);
    fold::<P>([r0, r1, r2, r3], high)
}

#[inline(always)]
pub fn square<P: Prime>(&U256([a0, a1, a2, a3]): &U256) -> Wide {
    let (r0, r7, mut r1, mut r2, mut r3, mut r4, mut r5, mut r6): (
        _,
        _,
        u64,
        u64,
        u64,
        u64,
        u64,
        u64,
    );
    // The six cross products, whose sum is below 2^448.
    registers!(
        "xor edx, edx",
        "mov rdx, {a0}",
        "mulx {r2}, {r1}, {a1}",
        "mulx {r3}, {lo}, {a2}", "adcx {r2}, {lo}",
        "mulx {r4}, {lo}, {a3}", "adcx {r3}, {lo}",
        "mov rdx, {a1}",
        "mulx {r6}, {lo}, {a2}", "adox {r3}, {lo}", "adox {r4}, {r6}",
        "mulx {r5}, {lo}, {a3}", "adcx {r4}, {lo}",
        "mov rdx, {a2}",
        "mulx {r6}, {lo}, {a3}", "adcx {r5}, {lo}",
        "mov edx, 0", "adox {r5}, rdx",
        "adcx {r6}, rdx", "adox {r6}, rdx",
        a0 = in(reg) a0, a1 = in(reg) a1, a2 = in(reg) a2, a3 = in(reg) a3,
        r1 = out(reg) r1, r2 = out(reg) r2, r3 = out(reg) r3, r4 = out(reg) r4,
        r5 = out(reg) r5, r6 = out(reg) r6, lo = out(reg) _, out("rdx") _,
    );
    // One chain doubles them while the other adds the four squares.
    registers!(
        "xor edx, edx",
        "mov rdx, {a0}", "mulx {hi}, {a0}, rdx",
        "adcx {r1}, {r1}", "adox {r1}, {hi}",
        "mov rdx, {a1}", "mulx {hi}, {a1}, rdx",
        "adcx {r2}, {r2}", "adox {r2}, {a1}",
        "adcx {r3}, {r3}", "adox {r3}, {hi}",
        "mov rdx, {a2}", "mulx {hi}, {a2}, rdx",
        "adcx {r4}, {r4}", "adox {r4}, {a2}",
        "adcx {r5}, {r5}", "adox {r5}, {hi}",
        "mov rdx, {a3}", "mulx {a3}, {a2}, rdx",
        "adcx {r6}, {r6}", "adox {r6}, {a2}",
        "mov edx, 0", "adcx {a3}, rdx", "adox {a3}, rdx",
        a0 = inout(reg) a0 => r0, a1 = inout(reg) a1 => _, a2 = inout(reg) a2 => _,
        a3 = inout(reg) a3 => r7,
        r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3, r4 = inout(reg) r4,
        r5 = inout(reg) r5, r6 = inout(reg) r6, hi = out(reg) _, out("rdx") _,
    );
    fold::<P>([r0, r1, r2, r3], [r4, r5, r6, r7])
}
