//! Inversion and the Legendre symbol, by Bernstein and Yang's divsteps (ePrint 2019/266).
//!
//! From f = q, g = a and delta = 1/2, a divstep is
//!
//! ```text
//! if g is odd and delta > 0:  (delta, f, g) = (1 - delta, g, (g - f)/2)
//! otherwise:                  (delta, f, g) = (1 + delta, f, (g + (g mod 2) f)/2)
//! ```
//!
//! For 0 <= g <= f < 2^256, 590 steps reach g = 0 and f = +-gcd (Wuille's bound for this variant,
//! github.com/sipa/safegcd-bounds). Inversion takes 600 steps and the symbol 616.
//!
//! A batch of n steps depends on the low bits alone, and maps (f, g) to (u f + v g, s f + t g)/2^n,
//! where |u| + |v| and |s| + |t| are at most 2^n. A round joins two batches, and applies their
//! matrix to the full numbers. These have nine limbs of 30 bits, the last one signed, and are
//! stored in pairs, limb by limb, after two words of padding.
//!
//! Throughout, r2 holds -(delta + 1/2), r4-r7 the matrix (u, v, s, t), and r8, r9 the low limbs.

use super::linear;
use crate::asm::{Asm, emit};

/// Bytes in a pair of numbers, with its padding.
const PAIR: usize = 80;
/// The offsets of a pair's first and last limbs.
const LOW: usize = 8;
const TOP: usize = 72;

const INVERT_BATCH: usize = 15;
const INVERT_ROUNDS: usize = 20;
/// The symbol needs f modulo 8 at every step, which costs two more low bits.
const SYMBOL_BATCH: usize = 14;
const SYMBOL_ROUNDS: usize = 22;
const _: () = assert!(2 * INVERT_BATCH * INVERT_ROUNDS >= 590);
const _: () = assert!(2 * SYMBOL_BATCH * SYMBOL_ROUNDS >= 590);

/// Starts a batch of n steps on F = f0 and G = g0 + 2^30, where f0 and g0 are the low 30 - n bits
/// of f and g, signed. The 2^30 makes the two words carry v and t along, above those bits.
///
/// In units of 2^30, F stays within 1 and G within 1 - 2^-i after step i. So G +- F is at most
/// 2^31 - 2^(31 - n), plus low parts below 2^(30 - n), and fits a signed word.
fn pack(asm: &mut Asm, n: usize) {
    emit!(asm, "sbfx r0, r8, #0, #{0}; sbfx r1, r9, #0, #{0}", 30 - n);
    emit!(asm, "add r1, #1 << 30");
}

/// One step on F = r0 and G = r1. It leaves in r4 the mask that tells whether they were swapped.
fn step(asm: &mut Asm) {
    // G gains F times 0, 1 or, for a swap, -1. F then gains G - F.
    emit!(asm, "sbfx r3, r1, #0, #1; and r4, r3, r2, asr #31; rsb r3, r3, r4, lsl #1");
    emit!(asm, "eors r2, r4; mla r1, r3, r0, r1; subs r2, #1; mls r0, r4, r1, r0; asrs r1, #1");
}

/// Ends a batch. Rounding off the low parts gives v and t. Then u f0 = 2^n F - v g0 modulo 2^20
/// gives u, and likewise s, since f0 is odd.
fn unpack(asm: &mut Asm, n: usize) {
    let bits = 30 - n;
    // 3 f0 xor 2 is the inverse of f0 to 5 bits, and each Newton step doubles that.
    emit!(asm, "sbfx r4, r8, #0, #{bits}; add r3, r4, r4, lsl #1");
    emit!(asm, "eor r3, #2; movs r5, #2");
    for _ in 0..2 {
        emit!(asm, "mls r6, r4, r3, r5; muls r3, r6");
    }
    emit!(asm, "sbfx r6, r9, #0, #{bits}");
    for (word, u, v) in [("r0", "r4", "r5"), ("r1", "r6", "r7")] {
        emit!(asm, "add {v}, {word}, #1 << {}; asrs {v}, #{bits}", bits - 1);
        emit!(asm, "lsls {word}, #{n}; mls {word}, {v}, r6, {word}");
        emit!(asm, "muls {word}, r3; sbfx {u}, {word}, #0, #20");
    }
}

/// Between a round's two batches: advances the low limbs, and pushes the matrix.
fn advance(asm: &mut Asm, n: usize) {
    emit!(asm, "mul r0, r4, r8; mla r0, r5, r9, r0");
    emit!(asm, "mul r1, r6, r8; mla r1, r7, r9, r1");
    emit!(asm, "lsr r8, r0, #{n}; lsr r9, r1, #{n}; push <r4-r7>");
}

/// Multiplies the matrix by the one that [`advance`] pushed.
fn compose(asm: &mut Asm) {
    emit!(asm, ".p2align 2; pop <r0, r1, r3, r8>");
    for (u, v) in [("r4", "r5"), ("r6", "r7")] {
        emit!(asm, "mul r9, {u}, r1; muls {u}, r0");
        emit!(asm, "mla {u}, {v}, r3, {u}; mla {v}, {v}, r8, r9");
    }
}

/// Runs a batch for inversion. Changes r0-r7.
pub fn invert_batch(asm: &mut Asm) {
    pack(asm, INVERT_BATCH);
    for _ in 0..INVERT_BATCH {
        step(asm);
    }
    unpack(asm, INVERT_BATCH);
    emit!(asm, "bx lr");
}

/// Runs a batch for the symbol, and adds to the count in r10; see [`legendre`]. Changes r0-r7, r12.
pub fn symbol_batch(asm: &mut Asm) {
    pack(asm, SYMBOL_BATCH);
    emit!(asm, "movs r6, #0; movs r7, #0; mov r12, #{}", SYMBOL_BATCH / 2);
    asm.label(1);
    for _ in 0..2 {
        // r6 gathers g & !f at the swaps, and r7 the f of every halving.
        emit!(asm, "bic r5, r1, r0");
        step(asm);
        emit!(asm, "ands r5, r4; eors r6, r5; eors r7, r0");
    }
    emit!(asm, "subs r12, #1; bne 1b");
    // The index of (F, G) is twice its changes to negative, less one if F is now negative.
    emit!(asm, "eor r7, r7, r7, lsr #1; eors r7, r6; eor r7, r7, r6, lsr #30");
    emit!(asm, "and r7, #2; add r10, r7; add r10, r10, r0, asr #31");
    unpack(asm, SYMBOL_BATCH);
    emit!(asm, "bx lr");
}

/// Applies the matrix to the pair (x, y) at r0, and divides by 2^30 modulo q. Keeps r2 and r4-r7.
///
/// Each sum first gains the multiple k q, |k| <= 2^29, that clears its low limb. For (f, g) that
/// multiple is 0. The sums stay within 2^60 + 2^45, and max(|x|, |y|) grows by at most q/2.
pub fn transform(asm: &mut Asm) {
    const SUMS: [(&str, &str, &str, &str, &str); 2] =
        [("r8", "r9", "r4", "r5", "r12"), ("r10", "r11", "r6", "r7", "lr")];
    let put_limb = |asm: &mut Asm| {
        for (i, (low, high, ..)) in SUMS.into_iter().enumerate() {
            emit!(asm, "bic r1, {low}, #3 << 30; str.w r1, [r0, #{}]", 4 * i);
            emit!(asm, "lsr {low}, #30; orr {low}, {low}, {high}, lsl #2");
            emit!(asm, "asr {high}, #30");
        }
    };
    // The assembler finds 1/m modulo 2^32 by Newton's method.
    emit!(asm, ".set .Linverse0_M, (3 * M) ^ 2");
    for i in 0..3 {
        let x = format!(".Linverse{i}_M");
        let next = i + 1;
        emit!(asm, ".set .Linverse{next}_M, ({x} * (2 - M * {x})) & 0xffffffff");
    }
    emit!(asm, "push <r2, lr>; ldr r1, [r0, #8]; ldr r3, [r0, #12]");
    emit!(asm, "movw r2, #.Linverse3_M & 0xffff");
    emit!(asm, "movt r2, #.Linverse3_M >> 16");
    for (low, high, u, v, k) in SUMS {
        emit!(asm, "smull {low}, {high}, {u}, r1; smlal {low}, {high}, {v}, r3");
        emit!(asm, "mul {k}, {low}, r2; sbfx {k}, {k}, #0, #30");
    }
    emit!(asm, "movw r1, #M; negs r1, r1");
    for (low, high, .., k) in SUMS {
        emit!(asm, "smlal {low}, {high}, {k}, r1");
    }
    // The first limb put is the cleared one, which lands in the padding.
    emit!(asm, "add r2, r0, #64; .p2align 2");
    asm.label(1);
    for _ in 0..2 {
        put_limb(asm);
        emit!(asm, "ldr r1, [r0, #16]; ldr r3, [r0, #20]; add.w r0, r0, #8");
        for (low, high, u, v, _) in SUMS {
            emit!(asm, "smlal {low}, {high}, {u}, r1; smlal {low}, {high}, {v}, r3");
        }
    }
    emit!(asm, "cmp r0, r2; bne 1b; mov r1, #1 << 15");
    for (low, high, .., k) in SUMS {
        emit!(asm, "smlal {low}, {high}, {k}, r1");
    }
    put_limb(asm);
    emit!(asm, "str r8, [r0, #8]; str r10, [r0, #12]; pop <r2, pc>");
}

/// Sets the pair at sp to (q, a), for the element a at r0, and r2 to its first value.
pub fn start(asm: &mut Asm) {
    emit!(asm, "mov r11, lr; ldm r0, <r0-r7>; bl oddcurve_acc_canonical_M");
    emit!(asm, "mvn r9, #3 << 30; movw r8, #M - 1; sub r10, r9, r8");
    for limb in 0..8 {
        let (word, shift) = (30 * limb / 32, 30 * limb % 32);
        if limb == 0 {
            emit!(asm, "and r8, r0, r9; strd r10, r8, [sp, #{LOW}]");
            continue;
        }
        emit!(asm, "lsrs r{word}, #{shift}");
        emit!(asm, "orr r{word}, r{word}, r{}, lsl #{}", word + 1, 32 - shift);
        emit!(asm, "and r{word}, r9; strd r9, r{word}, [sp, #{}]", LOW + 8 * limb);
    }
    emit!(asm, "lsrs r7, #16; movw r6, #0x7fff; strd r6, r7, [sp, #{TOP}]");
    emit!(asm, "mov r2, #-1; bx r11");
}

/// `(out, a)`. A second pair (d, e) starts at (0, 1) and keeps d a = f and e a = g modulo q, so
/// that the inverse is d f in the end. For a = 0, d stays 0. After 20 rounds |d| < 11 q.
pub fn invert(asm: &mut Asm) {
    let (counter, out) = (0, 2 * PAIR);
    emit!(asm, "push <r0, r4-r11, lr>; movs r2, #0; movs r3, #0");
    emit!(asm, "movs r0, #{}", PAIR / 8);
    asm.label(1);
    emit!(asm, "push <r2, r3>; subs r0, #1; bne 1b");
    emit!(asm, "sub sp, #{PAIR}; movs r0, #1; str r0, [sp, #{}]", PAIR + LOW + 4);
    emit!(asm, "mov r0, r1; bl oddcurve_divsteps_start_M");
    emit!(asm, "movs r0, #{INVERT_ROUNDS}; .p2align 2");
    asm.label(2);
    // The counter lives in the padding of (f, g), and moves out while that is overwritten.
    emit!(asm, "ldrd r8, r9, [sp, #{LOW}]; str r0, [sp, #{PAIR}]");
    emit!(asm, "bl oddcurve_invert_batch");
    advance(asm, INVERT_BATCH);
    emit!(asm, "bl oddcurve_invert_batch");
    compose(asm);
    emit!(asm, "mov r0, sp; bl oddcurve_divsteps_transform_M");
    emit!(asm, "ldr r0, [sp, #{PAIR}]; str r0, [sp, #{counter}]");
    emit!(asm, "add r0, sp, #{PAIR}; bl oddcurve_divsteps_transform_M");
    emit!(asm, "ldr r0, [sp, #{counter}]; subs r0, #1; bne 2b");

    // One more matrix, with u = +-2^30 and v = 0, gives d the sign of f.
    emit!(asm, "ldr r4, [sp, #{TOP}]; and r4, #1 << 31; orr r4, #1 << 30");
    emit!(asm, "movs r5, #0; add r0, sp, #{PAIR}");
    emit!(asm, "bl oddcurve_divsteps_transform_M");
    for limb in 0..9 {
        emit!(asm, "ldr r{limb}, [sp, #{}]", PAIR + LOW + 8 * limb);
    }
    for word in 0..8 {
        if word > 0 {
            emit!(asm, "lsrs r{word}, #{}", 2 * word);
        }
        emit!(asm, "orr r{word}, r{word}, r{}, lsl #{}", word + 1, 30 - 2 * word);
    }
    emit!(asm, "bic r7, #1 << 31; asr r8, #15");
    linear::fold_signed(asm);
    emit!(asm, "add sp, #{out}; pop <r8>; stm r8, <r0-r7>; pop <r4-r11, pc>");
}

/// Raises `count` by 0 or 1, so that it is odd exactly when `sign` is negative.
fn match_parity(asm: &mut Asm, count: &str, sign: &str) {
    emit!(asm, "eor r0, {count}, {sign}, lsr #31; and r0, #1; add {count}, r0");
}

/// Turns r10 into the index of the matrix's image of (+0, 1), whose sign is that of v, or else u.
fn follow_column(asm: &mut Asm) {
    emit!(asm, "add r0, r5, r4, asr #31");
    match_parity(asm, "r10", "r0");
}

/// `(a)`, following the Jacobi symbol (g / |f|) through the steps, after Hamburg (ePrint 2021/1271).
///
/// Halving g flips the symbol if f is 3 or 5 modulo 8. The swap (f, g) -> (g, -f) flips it if bit 1
/// of g & !f is set, and again if f goes from positive to negative.
///
/// A batch does not know the signs. But swaps turn the vector (f, g) clockwise, and the rest of a
/// step keeps the sign of f; call the number of sign changes so far a vector's index. The steps are
/// linear and keep orientation, so a vector that starts less than a half turn ahead of another
/// stays so: its index is the same or one more, and its final sign tells which. Up to sign, every
/// vector is that far ahead of (+0, 1), which in turn is ahead of the packed (F, G), if that starts
/// at index -1 when f0 < 0. So the index of (F, G) gives that of each batch's column (v, t), then
/// of the round's, then of (f, g). The other flips add 2 each to the same count h, and the
/// symbol is -1 to the power (h + 1)/2, rounded down.
pub fn legendre(asm: &mut Asm) {
    let (counter, count) = (PAIR, PAIR + 4);
    emit!(asm, "movs r1, #{SYMBOL_ROUNDS}; movs r2, #0; push <r1, r2, r4-r11, lr>");
    emit!(asm, "sub sp, #{PAIR}; bl oddcurve_divsteps_start_M; .p2align 2");
    asm.label(1);
    emit!(asm, "ldrd r8, r9, [sp, #{LOW}]; mov r10, #0");
    emit!(asm, "bl oddcurve_symbol_batch");
    follow_column(asm);
    advance(asm, SYMBOL_BATCH);
    emit!(asm, "bl oddcurve_symbol_batch");
    compose(asm);
    follow_column(asm);
    emit!(asm, "ldr r0, [sp, #{count}]; add r0, r10; str r0, [sp, #{count}]");
    for entry in 4..8 {
        emit!(asm, "lsls r{entry}, #{}", 30 - 2 * SYMBOL_BATCH);
    }
    emit!(asm, "mov r0, sp; bl oddcurve_divsteps_transform_M");
    emit!(asm, "ldr r3, [sp, #{TOP}]; ldr r1, [sp, #{count}]; ldr r4, [sp, #{counter}]");
    match_parity(asm, "r1", "r3");
    emit!(asm, "str r1, [sp, #{count}]; subs r4, #1; str r4, [sp, #{counter}]; bne 1b");
    // The top limb of f is 0 or -1, unless a = 0 left f = q, whose top limb is 2^15 - 1.
    emit!(asm, "adds r1, #1; and r1, #2; rsb r0, r1, #1");
    emit!(asm, "negs r3, r3; bic r0, r0, r3, asr #31");
    emit!(asm, "add sp, #{}; pop <r4-r11, pc>", PAIR + 8);
}
