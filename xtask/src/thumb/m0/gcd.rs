//! Inversion and the Legendre symbol, by the division steps of Bernstein and Yang (ePrint 2019/266).
//!
//! From f = q, g = x and delta = 1/2, a step makes
//!
//! ```text
//! (delta, f, g) = (1 - delta, g, (g - f) / 2)             if g is odd and delta > 0
//!                 (1 + delta, f, (g + (g mod 2) f) / 2)   otherwise
//! ```
//!
//! For 0 <= g <= f < 2^256, 590 steps reach g = 0 and f = +-gcd (the bound that Wuille computed and
//! O'Connor proved formally; see safegcd_implementation.md in libsecp256k1). We take 600, in
//! batches of 15. A batch reads only the low bits and yields a matrix with rows (u, v) and (s, t)
//! that takes (f, g) to 2^15 times their new values.
//!
//! In each row the magnitudes sum to at most 2^15. Numbers are kept in 15-bit limbs with a signed
//! top limb, so a row times two limbs, plus a carry, stays near 2^30 and fits a signed word.

use super::second_entry;
use crate::asm::{Asm, emit};

const BATCHES: usize = 40;
const STEPS: usize = 15;
const UNROLLED: usize = 3;
const LIMBS: usize = 17;

// The frame. Limbs of f and g alternate, as do those of d and e.
const ZETA: usize = 0;
const BATCH: usize = 4;
/// The pair of words before this takes the zero limbs that the division by 2^15 drops.
const FG: usize = 16;
const F_TOP: usize = FG + 8 * (LIMBS - 1);
/// Inversion only: d and e, with one more limb for a carry.
const DE: usize = FG + 8 * LIMBS;
const DE_CARRY: usize = DE + 8 * LIMBS;
const INVERT_FRAME: usize = DE_CARRY + 8;
/// Legendre symbol only: two words of state, in the 32 bytes that first hold the canonical input.
const SYMBOL: usize = DE;
const OLD_F_TOP: usize = DE + 4;
const LEGENDRE_FRAME: usize = DE + 32;

/// Fills in the caller's frame, from a canonical x at r1 and m in r2.
pub fn start(asm: &mut Asm) {
    emit!(asm, "movs r3, #0; str r3, [sp, #{BATCH}]; mvns r5, r3; str r5, [sp, #{ZETA}]");
    emit!(asm, "lsrs r5, #17; subs r2, r5, r2; adds r2, #1");
    asm.comment("r3 holds r4 bits of x that are read but not yet written.");
    emit!(asm, "add r0, sp, #{FG}; movs r4, #0; movs r6, #{LIMBS}");
    asm.label(1);
    emit!(asm, "cmp r4, #15; bhs 2f");
    emit!(asm, "ldrh r7, [r1]; adds r1, #2; lsls r7, r4; orrs r3, r7; adds r4, #16");
    asm.label(2);
    emit!(asm, "mov r7, r3; ands r7, r5; stm r0!, <r2, r7>; mov r2, r5");
    emit!(asm, "lsrs r3, #15; subs r4, #15; subs r6, #1; bne 1b; bx lr");
}

/// Applies the matrix (r8, r9; r7, r10) to the r2 pairs of limbs at r0, and writes one pair more
/// at r1. The second entry point takes the end of the input in r4, and starts from the carries in
/// r2 and r3. Keeps r7-r11, and leaves the last pair in r2 and r3.
pub fn transform(asm: &mut Asm) {
    emit!(asm, "lsls r4, r2, #3; adds r4, r0; movs r2, #0; movs r3, #0");
    second_entry(asm, "oddcurve_m0_transform_with_carry", transform_limbs);
}

fn transform_limbs(asm: &mut Asm) {
    emit!(asm, "mov r12, r4");
    asm.label(1);
    emit!(asm, "ldm r0!, <r4, r5>");
    emit!(asm, "mov r6, r8; muls r6, r4; adds r2, r6; mov r6, r9; muls r6, r5; adds r2, r6");
    emit!(asm, "muls r4, r7; adds r3, r4; mov r6, r10; muls r5, r6; adds r3, r5");
    emit!(asm, "lsls r4, r2, #17; lsrs r4, #17; asrs r2, #15");
    emit!(asm, "lsls r5, r3, #17; lsrs r5, #17; asrs r3, #15");
    emit!(asm, "stm r1!, <r4, r5>; cmp r0, r12; bne 1b; stm r1!, <r2, r3>; bx lr");
}

/// Runs a batch on the low bits of f and g in r0 and r1; r4 holds zeta = -delta - 1/2.
///
/// The rows are kept negated and packed, as r2 = -(u + 2^16 v) and r3 = -(s + 2^16 t). That fits,
/// because an entry reaches 2^15 only in a row of the identity that is doubled every time.
fn batch(asm: &mut Asm, legendre: bool) {
    emit!(asm, "ldr r4, [sp, #{ZETA}]; movs r2, #0; mvns r2, r2; lsls r3, r2, #16");
    emit!(asm, "movs r7, #{}", STEPS / UNROLLED);
    asm.label(2);
    emit!(asm, "mov r8, r7");
    for _ in 0..UNROLLED {
        asm.comment("r6 is the mask of a swap, and r5 the multiple of f that g takes: 0, 1 or -1.");
        emit!(asm, "lsls r5, r1, #31; lsrs r5, #31; asrs r6, r4, #31; muls r6, r5; orrs r5, r6");
        emit!(asm, "mov r7, r0; muls r7, r5; adds r1, r7; muls r5, r2; adds r3, r5");
        emit!(asm, "eors r4, r6; subs r4, #1; mov r7, r1; ands r7, r6; ands r6, r3; asrs r1, #1");
        if legendre {
            emit!(asm, "adds r7, r0; bics r0, r7; add r9, r0");
            emit!(asm, "mov r0, r7; muls r7, r7; add r11, r7");
            emit!(asm, "adds r6, r2; bics r2, r6; lsrs r2, #31; add r10, r2; lsls r2, r6, #1");
        } else {
            emit!(asm, "adds r0, r7; adds r2, r6; lsls r2, #1");
        }
    }
    emit!(asm, "mov r7, r8; subs r7, #1; bne 2b; str r4, [sp, #{ZETA}]");
}

/// Moves the packed rows to where [`transform`] takes them.
fn unpack_matrix(asm: &mut Asm) {
    emit!(asm, "sxth r7, r2; subs r2, r7; asrs r2, #16; negs r2, r2; mov r9, r2");
    emit!(asm, "negs r7, r7; mov r8, r7");
    emit!(asm, "sxth r7, r3; subs r3, r7; asrs r3, #16; negs r3, r3; mov r10, r3; negs r7, r7");
}

/// Updates r2 limbs of f and g.
fn update_fg(asm: &mut Asm) {
    emit!(asm, "add r0, sp, #{FG}; add r1, sp, #{}; bl oddcurve_m0_transform", FG - 8);
}

fn next_batch(asm: &mut Asm) {
    emit!(asm, "ldr r0, [sp, #{BATCH}]; adds r0, #1; str r0, [sp, #{BATCH}]");
    emit!(asm, "cmp r0, #{BATCHES}; beq 3f; b 1b");
    asm.label(3);
}

fn limit_to_all_limbs(asm: &mut Asm) {
    emit!(asm, "cmp r2, #{LIMBS}; bls 3f; movs r2, #{LIMBS}");
    asm.label(3);
}

/// Inverts the element at r1 into r0.
///
/// The matrices also act on (d, e) = (0, 1), with no division, so that d x = 2^n f after n steps.
/// Scaling x by 2^600 = 2^90 m^2 beforehand makes the final d f the inverse. If x = 0, d stays 0.
pub fn invert(asm: &mut Asm) {
    const _: () = assert!(BATCHES * STEPS == 2 * 255 + 90);
    emit!(asm, "push <r0>; movs r2, #0; movs r3, #0; movs r4, #0; movs r5, #0; push <r2-r5>");
    emit!(asm, "ldr r5, =M*M; lsls r4, r5, #26; lsrs r5, #6; push <r2-r5>");
    emit!(asm, "mov r2, sp; bl oddcurve_m0_mul_M; add sp, #32");
    emit!(asm, "ldr r0, [sp]; mov r1, r0; bl oddcurve_m0_canonical_M");
    emit!(asm, "ldr r1, [sp]; ldr r2, =M; sub sp, #{INVERT_FRAME}; bl oddcurve_m0_start_gcd");
    emit!(asm, "movs r0, #0; str r0, [sp, #{DE}]; movs r0, #1; str r0, [sp, #{}]", DE + 4);

    asm.label(1);
    emit!(asm, "ldr r0, [sp, #{FG}]; ldr r1, [sp, #{}]", FG + 4);
    batch(asm, false);
    unpack_matrix(asm);
    asm.comment("f and g need one limb for each batch left, and one for the final sign.");
    emit!(asm, "ldr r0, [sp, #{BATCH}]; movs r2, #{}; subs r2, r0", BATCHES + 1);
    limit_to_all_limbs(asm);
    update_fg(asm);
    asm.comment("d and e grow by a limb each time, until they reach 2^255.");
    emit!(asm, "ldr r2, [sp, #{BATCH}]; adds r2, #1");
    limit_to_all_limbs(asm);
    emit!(asm, "add r0, sp, #{DE}; mov r1, r0; bl oddcurve_m0_transform");
    emit!(asm, "add r1, sp, #{DE_CARRY}; cmp r0, r1; bne 4f; ldr r7, =M");
    // The carry is at most 2^15 + 4 in magnitude. Times m, it changes limb 2 by at most 2.
    for (carry, number) in [("r2", DE), ("r3", DE + 4)] {
        emit!(asm, "muls {carry}, r7");
        for limb in [number, number + 8] {
            emit!(asm, "ldr r0, [sp, #{limb}]; adds r0, {carry}; asrs {carry}, r0, #15");
            emit!(asm, "lsls r0, #17; lsrs r0, #17; str r0, [sp, #{limb}]");
        }
        emit!(asm, "ldr r0, [sp, #{0}]; adds r0, {carry}; str r0, [sp, #{0}]", number + 16);
    }
    asm.label(4);
    next_batch(asm);

    // Bit 1 of f is its sign. Then d f = 2^255 t + s with -2 <= t <= 1, which becomes
    // s + (t - 1) m + 2^255 as a difference does.
    asm.comment("Multiply d by f = +-1, and bring it into [0, 2^256).");
    emit!(asm, "ldr r0, [sp, #{FG}]; lsls r0, #30; asrs r0, #30; mov r8, r0");
    emit!(asm, "movs r7, #0; mov r9, r7; mov r10, r7; movs r2, #{LIMBS}");
    emit!(asm, "add r0, sp, #{DE}; mov r1, r0; bl oddcurve_m0_transform");
    emit!(asm, "subs r2, #1; ldr r0, =M; muls r2, r0; movs r0, #1; mov r8, r0");
    emit!(asm, "add r0, sp, #{DE}; mov r1, r0; add r4, sp, #{DE_CARRY}");
    emit!(asm, "bl oddcurve_m0_transform_with_carry");
    emit!(asm, "adds r2, #1; str r2, [sp, #{DE_CARRY}]");

    asm.comment("Pack the limbs. r3 holds r4 bits that are read but not yet written.");
    emit!(asm, "ldr r0, [sp, #{INVERT_FRAME}]; add r1, sp, #{DE}");
    emit!(asm, "movs r3, #0; movs r4, #0; movs r6, #{}", LIMBS + 1);
    asm.label(1);
    emit!(asm, "ldm r1!, <r2, r5>; lsls r2, r4; orrs r3, r2; adds r4, #15; cmp r4, #16; blo 2f");
    emit!(asm, "strh r3, [r0]; adds r0, #2; lsrs r3, #16; subs r4, #16");
    asm.label(2);
    emit!(asm, "subs r6, #1; bne 1b; add sp, #{}", INVERT_FRAME + 4);
}

/// The Legendre symbol of the element at r0, after Hamburg (ePrint 2021/1271).
///
/// By quadratic reciprocity, a step changes the sign of the Jacobi symbol (g / |f|) once for each
/// of these:
///
/// 1. The new f is 3 or 5 modulo 8, that is, its square is 9 modulo 16. r11 sums the squares.
/// 2. Bit 1 of f rises. r9 counts its falls, which differ only by the first and the last f.
/// 3. f turns from positive to negative, which the low bits do not show. But f is the product of
///    the row (u, v) with a fixed vector, and that row only turns anticlockwise, by less than half
///    a turn a step. So r10 counts how often it passes the negative u axis. One more is due if f
///    changed sign over the batch, and either began positive with the row ending in the upper half
///    plane, or began negative with it ending in the lower.
pub fn legendre(asm: &mut Asm) {
    emit!(asm, "sub sp, #{LEGENDRE_FRAME}");
    emit!(asm, "mov r1, r0; add r0, sp, #{DE}; bl oddcurve_m0_canonical_M");
    emit!(asm, "add r1, sp, #{DE}; ldr r2, =M; bl oddcurve_m0_start_gcd");
    emit!(asm, "ldr r0, [sp, #{FG}]; lsrs r0, #1; str r0, [sp, #{SYMBOL}]");

    asm.label(1);
    emit!(asm, "add r0, sp, #{FG}; ldm r0, <r0-r3>");
    emit!(asm, "lsls r2, #15; orrs r0, r2; lsls r3, #15; orrs r1, r3");
    // Fifteen squares that are all 1 modulo 16 must leave bit 3 clear.
    emit!(asm, "movs r2, #0; mov r9, r2; mov r10, r2; movs r2, #{}; mov r11, r2", 16 - STEPS);
    batch(asm, true);
    emit!(asm, "ldr r0, [sp, #{SYMBOL}]; add r0, r10; mov r1, r9; lsrs r1, #1; eors r0, r1");
    emit!(asm, "mov r1, r11; lsrs r1, #3; eors r0, r1; str r0, [sp, #{SYMBOL}]");
    // The packed row is negative exactly in the upper half plane.
    emit!(asm, "ldr r0, [sp, #{F_TOP}]; str r0, [sp, #{OLD_F_TOP}]; eors r0, r2; mov r11, r0");
    unpack_matrix(asm);
    emit!(asm, "movs r2, #{LIMBS}");
    update_fg(asm);
    emit!(asm, "ldr r0, [sp, #{OLD_F_TOP}]; eors r0, r2; mov r1, r11; ands r0, r1; lsrs r0, #31");
    emit!(asm, "ldr r1, [sp, #{SYMBOL}]; eors r1, r0; str r1, [sp, #{SYMBOL}]");
    next_batch(asm);

    asm.comment("The top limb of f is 0 for 1, negative for -1, and positive for q, when x = 0.");
    emit!(asm, "lsrs r0, r2, #31; eors r0, r1; lsls r0, #31");
    emit!(asm, "asrs r0, #31; movs r1, #1; orrs r0, r1");
    emit!(asm, "negs r2, r2; asrs r2, #31; bics r0, r2; add sp, #{LEGENDRE_FRAME}");
}
