//! Products on four 64-bit words, with `mulx` and the two carry chains of `adcx` and `adox`.

use super::carries::Unreduced;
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

/// A 512-bit product: `low` + 2^256 `high`, which is `low` + 2m `high` modulo q.
pub struct Product {
    low: [u64; 4],
    high: [u64; 4],
}

impl Product {
    /// In five words, of which the last is at most 2m.
    #[inline(always)]
    pub fn fold<P: Prime>(self) -> Unreduced {
        let (r0, [r1, r2, r3, top]) = next_row(self.low, self.high, 2 * u64::from(P::M));
        Unreduced([r0, r1, r2, r3], top)
    }

    /// In four words. The last word of `high` goes first. What it leaves from bit 255 up is below
    /// 2^18 and comes back times m, and the other words add less than 2^208.
    #[inline(always)]
    pub fn reduce<P: Prime>(self) -> U256 {
        let Self { low: [mut r0, mut r1, mut r2, mut r3], high } = self;
        registers!(
            "mulx {t}, {lo}, {t}", "add {r3}, {lo}", "adc {t}, 0",
            "btr {r3}, 63", "adc {t}, {t}", "imul {t}, {t}, {m}",
            "xor {zero:e}, {zero:e}",
            "mulx {h0}, {lo}, {h0}", "adcx {r0}, {lo}", "adox {r0}, {t}", "adcx {r1}, {h0}",
            "mulx {h1}, {lo}, {h1}", "adox {r1}, {lo}", "adcx {r2}, {h1}",
            "mulx {h2}, {lo}, {h2}", "adox {r2}, {lo}", "adcx {r3}, {h2}",
            "adox {r3}, {zero}",
            r0 = inout(reg) r0, r1 = inout(reg) r1, r2 = inout(reg) r2, r3 = inout(reg) r3,
            h0 = inout(reg) high[0] => _, h1 = inout(reg) high[1] => _, h2 = inout(reg) high[2] => _,
            t = inout(reg) high[3] => _, lo = out(reg) _, zero = out(reg) _,
            in("rdx") 2 * u64::from(P::M), m = const P::M,
        );
        U256([r0, r1, r2, r3])
    }
}

#[inline(always)]
pub fn mul(&U256(a): &U256, &U256(b): &U256) -> Product {
    let (r0, high) = first_row(a, b[0]);
    let (r1, high) = next_row(high, a, b[1]);
    let (r2, high) = next_row(high, a, b[2]);
    let (r3, high) = next_row(high, a, b[3]);
    Product { low: [r0, r1, r2, r3], high }
}

/// The top word is below `factor`.
#[inline(always)]
pub fn mul_small(a: &U256, factor: u32) -> Unreduced {
    let (r0, [r1, r2, r3, top]) = first_row(a.0, factor.into());
    Unreduced([r0, r1, r2, r3], top)
}

#[inline(always)]
pub fn square(&U256([a0, a1, a2, a3]): &U256) -> Product {
    let [r0, mut r1, mut r2, mut r3, mut r4, mut r5, mut r6, r7]: [u64; 8];
    // The six cross products, whose sum is below 2^448.
    registers!(
        "mov rdx, {a0}",
        "mulx {r2}, {r1}, {a1}",
        "mulx {r3}, {lo}, {a2}", "add {r2}, {lo}",
        "mulx {r4}, {lo}, {a3}", "adc {r3}, {lo}",
        "mov rdx, {a1}",
        "mulx {r5}, {lo}, {a3}", "adc {r4}, {lo}", "adc {r5}, 0",
        "mulx {r6}, {lo}, {a2}", "add {r3}, {lo}", "adc {r4}, {r6}",
        "mov rdx, {a2}",
        "mulx {r6}, {lo}, {a3}", "adc {r5}, {lo}", "adc {r6}, 0",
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
    Product { low: [r0, r1, r2, r3], high: [r4, r5, r6, r7] }
}
