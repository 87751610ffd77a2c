//! Inversion and the Legendre symbol, by the Cortex-M4's method: `thumb/m4/divsteps.rs` has its
//! bounds and reasons.
//!
//! Here each 30-bit limb is stored times 4, so that the halves of a product part where limbs do. The
//! two numbers of a pair alternate, limb by limb.

use super::{ACC, load, store, with_frame};
use crate::asm::{Asm, emit};

/// Bytes in a pair of numbers, and the offset of its last limbs.
const PAIR: usize = 72;
const TOP: usize = 64;

/// Steps in a batch, and rounds of two batches.
const INVERT: (usize, usize) = (15, 20);
const SYMBOL: (usize, usize) = (14, 22);
const _: () = assert!(2 * INVERT.0 * INVERT.1 >= 590 && 2 * SYMBOL.0 * SYMBOL.1 >= 590);

/// The rows (u, v) and (s, t) of the matrix, and those of a round's first batch.
const MATRIX: [[&str; 2]; 2] = [["s2", "s3"], ["s4", "s5"]];
const FIRST: [[&str; 2]; 2] = [["t3", "t4"], ["t5", "t6"]];
/// The low bits of f and g, and the words F and G that a batch works on.
const LOWS: [&str; 2] = ["s6", "s7"];
const F: &str = "a0";
const G: &str = "a1";
/// -(delta + 1/2)
const ZETA: &str = "s0";
const ROUNDS_LEFT: &str = "s1";
/// The symbol's count of sign changes, in this round and in all.
const INDEX: &str = "s8";
const COUNT: &str = "s9";

/// Keeps the low `bits` of a word, as a signed number.
fn signed_low(asm: &mut Asm, to: &str, from: &str, bits: usize) {
    emit!(asm, "slli {to}, {from}, {0}; srai {to}, {to}, {0}", 32 - bits);
}

/// F = f0 and G = g0 + 2^30, with f0 and g0 left in t0 and t1.
fn pack(asm: &mut Asm, n: usize) {
    signed_low(asm, "t0", LOWS[0], 30 - n);
    signed_low(asm, "t1", LOWS[1], 30 - n);
    emit!(asm, "mv {F}, t0; li {G}, 1 << 30; add {G}, {G}, t1");
}

/// Leaves the mask of a swap in a3. G gains F times -1, 0 or 1; in a swap, F then becomes the old G.
fn step(asm: &mut Asm) {
    emit!(asm, "andi a2, {G}, 1; mul a3, a2, {ZETA}; srai a3, a3, 31");
    emit!(asm, "or a2, a2, a3; mul a2, a2, {F}; add {G}, {G}, a2");
    emit!(asm, "and a2, {G}, a3; add {F}, {F}, a2; srai {G}, {G}, 1");
    emit!(asm, "xor {ZETA}, {ZETA}, a3; addi {ZETA}, {ZETA}, -1");
}

/// Rounding gives v and t. Then u f0 = 2^n F - v g0 modulo 2^20 gives u, and likewise s.
fn unpack(asm: &mut Asm, n: usize) {
    // 3 f0 xor 2 is the inverse of f0 to 5 bits, and each Newton step doubles that.
    emit!(asm, "slli a2, t0, 1; add a2, a2, t0; xori a2, a2, 2; li a4, 2");
    for _ in 0..2 {
        emit!(asm, "mul a3, a2, t0; sub a3, a4, a3; mul a2, a2, a3");
    }
    emit!(asm, "slli a2, a2, 12; li a4, 1 << {}", 29 - n);
    for (word, [u, v]) in [F, G].into_iter().zip(MATRIX) {
        emit!(asm, "add {v}, {word}, a4; srai {v}, {v}, {}", 30 - n);
        emit!(asm, "slli {word}, {word}, {n}; mul a3, {v}, t1; sub {word}, {word}, a3");
        emit!(asm, "mul {u}, {word}, a2; srai {u}, {u}, 12");
    }
    emit!(asm, "ret");
}

pub fn invert_batch(asm: &mut Asm) {
    pack(asm, INVERT.0);
    const UNROLLED: usize = 3;
    const { assert!(INVERT.0.is_multiple_of(UNROLLED)) };
    emit!(asm, "li a7, {}; .p2align 2", INVERT.0 / UNROLLED);
    asm.label(1);
    (0..UNROLLED).for_each(|_| step(asm));
    emit!(asm, "addi a7, a7, -1; bnez a7, 1b");
    unpack(asm, INVERT.0);
}

/// Also adds the index of (F, G) to `INDEX`.
pub fn symbol_batch(asm: &mut Asm) {
    // These gather g & !f at the swaps, and the f of every halving.
    let (swaps, halvings) = ("a5", "a6");
    pack(asm, SYMBOL.0);
    emit!(asm, "li {swaps}, 0; li {halvings}, 0; li a7, {}; .p2align 2", SYMBOL.0);
    asm.label(1);
    emit!(asm, "not a4, {F}; and a4, a4, {G}");
    step(asm);
    emit!(asm, "and a4, a4, a3; xor {swaps}, {swaps}, a4; xor {halvings}, {halvings}, {F}");
    emit!(asm, "addi a7, a7, -1; bnez a7, 1b");
    emit!(asm, "srli a2, {halvings}, 1; xor a2, a2, {halvings}; xor a2, a2, {swaps}");
    emit!(asm, "srli {swaps}, {swaps}, 30; xor a2, a2, {swaps}; andi a2, a2, 2");
    emit!(asm, "srai a3, {F}, 31; add a2, a2, a3; add {INDEX}, {INDEX}, a2");
    unpack(asm, SYMBOL.0);
}

/// Two batches on the pair at sp, which leave the product of their matrices.
fn round(asm: &mut Asm, batch: &str, n: usize, after_each: impl Fn(&mut Asm)) {
    let [f, g] = LOWS;
    emit!(asm, "lw {f}, 0(sp); lw {g}, 4(sp); srli {f}, {f}, 2; srli {g}, {g}, 2; call {batch}");
    after_each(asm);
    for ((sum, [u, v]), [old_u, old_v]) in ["a0", "a1"].into_iter().zip(MATRIX).zip(FIRST) {
        emit!(asm, "mul {sum}, {u}, {f}; mul a2, {v}, {g}; add {sum}, {sum}, a2");
        emit!(asm, "mv {old_u}, {u}; mv {old_v}, {v}");
    }
    emit!(asm, "srli {f}, a0, {n}; srli {g}, a1, {n}; call {batch}");
    let [[a, b], [c, d]] = FIRST;
    for [u, v] in MATRIX {
        emit!(asm, "mul a0, {u}, {b}; mul a1, {v}, {c}; mul {u}, {u}, {a}; mul {v}, {v}, {d}");
        emit!(asm, "add {u}, {u}, a1; add {v}, {v}, a0");
    }
    after_each(asm);
}

/// Applies the matrix to the pair at a0, and divides by 2^30 modulo q. Changes no saved register.
///
/// Each sum first gains the multiple k q, |k| <= 2^29, that clears its low limb.
pub fn transform(asm: &mut Asm) {
    // A column has 64 bits: a1, and above it the row's carry.
    let rows = [(MATRIX[0], "t0", "t2"), (MATRIX[1], "t1", "t3")];
    let add = |asm: &mut Asm, carry: &str, mulh: &str, a: &str, b: &str| {
        emit!(asm, "mul a2, {a}, {b}; add a1, a1, a2; sltu a2, a1, a2; add {carry}, {carry}, a2");
        emit!(asm, "{mulh} a2, {a}, {b}; add {carry}, {carry}, a2");
    };
    let column = |asm: &mut Asm, [u, v]: [&str; 2], carry: &str, mulh: &str| {
        emit!(asm, "slli a1, {carry}, 2; srai {carry}, {carry}, 30");
        add(asm, carry, mulh, u, "a3");
        add(asm, carry, mulh, v, "a4");
    };

    // The assembler finds 1/m modulo 2^32 by Newton's method.
    emit!(asm, ".set .Linverse0_M, (3 * M) ^ 2");
    for i in 0..3 {
        let x = format!(".Linverse{i}_M");
        emit!(asm, ".set .Linverse{}_M, ({x} * (2 - M * {x})) & 0xffffffff", i + 1);
    }
    emit!(asm, "lw a3, 0(a0); lw a4, 4(a0); li a5, .Linverse3_M; li a6, -4 * M");
    for ([u, v], carry, k) in rows {
        emit!(asm, "mul a1, {u}, a3; mulhsu {carry}, {u}, a3");
        add(asm, carry, "mulhsu", v, "a4");
        emit!(asm, "mul {k}, a1, a5; srai {k}, {k}, 2");
        add(asm, carry, "mulh", k, "a6");
    }
    emit!(asm, "addi a5, a0, {}; .p2align 2", TOP - 8);
    asm.label(1);
    emit!(asm, "lw a3, 8(a0); lw a4, 12(a0)");
    for (i, (row, carry, _)) in rows.into_iter().enumerate() {
        column(asm, row, carry, "mulhsu");
        emit!(asm, "sw a1, {}(a0)", 4 * i);
    }
    emit!(asm, "addi a0, a0, 8; bne a0, a5, 1b");
    asm.comment("The top limbs are signed, and that of q is 2^15");
    emit!(asm, "lw a3, 8(a0); lw a4, 12(a0); li a6, 4 << 15");
    for (i, (row, carry, k)) in rows.into_iter().enumerate() {
        column(asm, row, carry, "mulh");
        add(asm, carry, "mulh", k, "a6");
        emit!(asm, "sw a1, {}(a0); slli {carry}, {carry}, 2; sw {carry}, {}(a0)", 4 * i, 8 + 4 * i);
    }
    emit!(asm, "ret");
}

/// Sets the pair at sp to q and the accumulator, which is below q, and `ZETA` to its first value.
pub fn start(asm: &mut Asm) {
    emit!(asm, "li a0, -4 * M; sw a0, 0(sp); slli a1, {}, 2; sw a1, 4(sp); li a0, -4", ACC[0]);
    for limb in 1..8 {
        let (low, high) = (ACC[limb - 1], ACC[limb]);
        emit!(asm, "srli a1, {low}, {}; slli a2, {high}, {}", 32 - 2 * limb, 2 * limb);
        emit!(
            asm,
            "or a1, a1, a2; slli a1, a1, 2; sw a0, {}(sp); sw a1, {}(sp)",
            8 * limb,
            8 * limb + 4
        );
    }
    emit!(asm, "li a0, 4 * 0x7fff; sw a0, {TOP}(sp)");
    emit!(
        asm,
        "srli a1, {}, 16; slli a1, a1, 2; sw a1, {}(sp); li {ZETA}, -1; ret",
        ACC[7],
        TOP + 4
    );
}

/// Starts on the element at `pointer`, up to the label 1 of the loop.
fn begin(asm: &mut Asm, pointer: &str, rounds: usize) {
    load(asm, pointer, 0);
    emit!(asm, "call oddcurve_acc_canonical_M; call oddcurve_divsteps_start_M");
    emit!(asm, "li {ROUNDS_LEFT}, {rounds}");
    asm.label(1);
}

/// `(out, a)`. A second pair (d, e) starts at (0, 1) and keeps d a = f and e a = g modulo q, so
/// that the inverse is d f in the end.
pub fn invert(asm: &mut Asm) {
    let (out, [[u, v], _]) = ("s10", MATRIX);
    with_frame(asm, 2 * PAIR, |asm| {
        emit!(asm, "mv {out}, a0; li a0, 4");
        for at in (0..PAIR).step_by(4) {
            emit!(asm, "sw {}, {}(sp)", if at == 4 { "a0" } else { "zero" }, PAIR + at);
        }
        begin(asm, "a1", INVERT.1);
        round(asm, "oddcurve_invert_batch", INVERT.0, |_| ());
        for pair in [0, PAIR] {
            emit!(asm, "addi a0, sp, {pair}; call oddcurve_divsteps_transform_M");
        }
        emit!(asm, "addi {ROUNDS_LEFT}, {ROUNDS_LEFT}, -1; bnez {ROUNDS_LEFT}, 1b");

        asm.comment("One more matrix, with u = +-2^30 and v = 0, gives d the sign of f");
        emit!(
            asm,
            "lw {u}, {TOP}(sp); li {v}, 0; srai {u}, {u}, 31; ori {u}, {u}, 1; slli {u}, {u}, 30"
        );
        emit!(asm, "addi a0, sp, {PAIR}; call oddcurve_divsteps_transform_M");
        emit!(asm, "lw a0, {PAIR}(sp)");
        for (i, word) in ACC.into_iter().enumerate() {
            emit!(asm, "srli {word}, a0, {}; lw a0, {}(sp)", 2 + 2 * i, PAIR + 8 + 8 * i);
            emit!(asm, "slli a1, a0, {}; or {word}, {word}, a1", 28 - 2 * i);
        }
        // Bit 255 is set for a negative d and cleared otherwise, so that the signed carry ends there.
        let last = ACC[7];
        emit!(asm, "srai a0, a0, 17; srli a1, a0, 31; sub a0, a0, a1; slli a1, a1, 31");
        emit!(asm, "slli {last}, {last}, 1; srli {last}, {last}, 1; or {last}, {last}, a1");
        emit!(asm, "li a1, M; mul a0, a0, a1");
        for word in &ACC[..7] {
            emit!(
                asm,
                "srai a1, a0, 31; add {word}, {word}, a0; sltu a0, {word}, a0; add a0, a0, a1"
            );
        }
        emit!(asm, "add {last}, {last}, a0");
        store(asm, out, 0);
    });
}

/// Raises `count` by 0 or 1, so that it is odd exactly when a0 is negative.
fn match_parity(asm: &mut Asm, count: &str) {
    emit!(asm, "srli a0, a0, 31; xor a0, a0, {count}; andi a0, a0, 1; add {count}, {count}, a0");
}

/// `(a)`: 1, -1 or 0.
pub fn legendre(asm: &mut Asm) {
    let [[u, v], _] = MATRIX;
    with_frame(asm, PAIR, |asm| {
        emit!(asm, "li {COUNT}, 0");
        begin(asm, "a0", SYMBOL.1);
        emit!(asm, "li {INDEX}, 0");
        // The matrix's image of (+0, 1) has the sign of v, or else of u.
        round(asm, "oddcurve_symbol_batch", SYMBOL.0, |asm| {
            emit!(asm, "seqz a0, {v}; mul a0, a0, {u}; or a0, a0, {v}");
            match_parity(asm, INDEX);
        });
        for entry in MATRIX.as_flattened() {
            emit!(asm, "slli {entry}, {entry}, {}", 30 - 2 * SYMBOL.0);
        }
        emit!(asm, "mv a0, sp; call oddcurve_divsteps_transform_M");
        emit!(asm, "lw a0, {TOP}(sp); add {COUNT}, {COUNT}, {INDEX}");
        match_parity(asm, COUNT);
        emit!(asm, "addi {ROUNDS_LEFT}, {ROUNDS_LEFT}, -1; bnez {ROUNDS_LEFT}, 1b");
        asm.comment("The top limb of f is positive only if a = 0 left f = q");
        emit!(
            asm,
            "lw a1, {TOP}(sp); addi a0, {COUNT}, 1; andi a0, a0, 2; neg a0, a0; addi a0, a0, 1"
        );
        emit!(asm, "slti a1, a1, 1; mul a0, a0, a1");
    });
}
