//! The 512-bit product, by one level of Karatsuba's method.
//!
//! With x = 2^128, L = a0 b0, H = a1 b1 and D = |a0 - a1| |b0 - b1|, the product is
//! L + x (L + H -+ D) + x^2 H. Cut each of these into halves and let T = L1 + H0. The quarters are
//!
//! ```text
//! L0,    T + L0 -+ D0,    T + H1 -+ D1,    H1
//! ```
//!
//! plus carries, two of which cost less in the reduction and are left to the caller. One is T's own
//! carry into the third quarter, which has no chain left to take it. The other is the total carry
//! into H1. That is 0, 1 or 2, since the middle quarters come to L1 + x H0 + (a0 b1 + a1 b0), less x
//! if T carries, and then H0 is not 0.
//!
//! Both routines return with `sp` lowered by [`FRAME`] bytes, and with
//!
//! - the quarters at [`L0`], in r8-r11, in r4-r7 and at [`H1`],
//! - the carry into the third, less 1, in r12, and the carry into the fourth in lr.

use super::{add, sub};
use crate::asm::{Asm, emit};

// The frame, as offsets from the final `sp`.
pub const L0: usize = 0;
pub const H1: usize = 16;
const H0: usize = 32;
const D0: usize = 48;
const SUBTRACT_D: usize = 64;
const D1: usize = 68;
const A: usize = 84;
const B: usize = 88;
const RETURN: usize = 92;
pub const FRAME: usize = 96;

/// Sets `words` to the distance between the halves of the number at `pointer`, and `sign` to -1 if
/// the upper half is the larger, else to 0.
fn distance(asm: &mut Asm, pointer: &str, words: [&str; 4], spare: [&str; 2], sign: &str) {
    emit!(asm, "ldm {pointer}!, <{}>", words.join(", "));
    for (i, word) in words.iter().enumerate() {
        if i % 2 == 0 {
            emit!(asm, "ldm {pointer}!, <{}>", spare.join(", "));
        }
        emit!(asm, "{} {word}, {}", sub(i), spare[i % 2]);
    }
    emit!(asm, "sbcs {sign}, {sign}");
    for (i, word) in words.iter().enumerate() {
        emit!(asm, "eors {word}, {sign}; {} {word}, {sign}", sub(i));
    }
}

/// Multiplies the numbers at r1 and r2.
pub fn mul(asm: &mut Asm) {
    emit!(asm, "push <r1, r2, lr>");
    asm.comment("D. Its first factor waits where D1 will go.");
    distance(asm, "r1", ["r4", "r5", "r6", "r7"], ["r0", "r3"], "r0");
    emit!(asm, "push <r4-r7>");
    distance(asm, "r2", ["r1", "r5", "r6", "r7"], ["r3", "r4"], "r2");
    emit!(asm, "eors r2, r0; mvns r2, r2; mov r0, sp; push <r2>");
    emit!(asm, "sub sp, #16; bl oddcurve_m0_half_mul");
    emit!(asm, "add r0, sp, #{}; stm r0!, <r4-r7>", D1 - D0);
    asm.comment("H, then L.");
    emit!(asm, "ldr r0, [sp, #{}]; ldr r1, [sp, #{}]", A - D0, B - D0);
    emit!(asm, "adds r0, #16; adds r1, #16; ldm r1, <r1, r5-r7>");
    emit!(asm, "sub sp, #16; bl oddcurve_m0_half_mul; push <r4-r7>; sub sp, #16");
    emit!(asm, "ldr r0, [sp, #{A}]; ldr r1, [sp, #{B}]; ldm r1, <r1, r5-r7>");
    emit!(asm, "bl oddcurve_m0_half_mul");
    add_outer_products(asm);

    asm.comment("Add D, or its complement and 1.");
    emit!(asm, "ldr r1, [sp, #{SUBTRACT_D}]; lsrs r2, r1, #1");
    for i in 0..4 {
        emit!(asm, "ldr r2, [sp, #{}]; eors r2, r1; mov r3, r{}", D0 + 4 * i, 8 + i);
        emit!(asm, "adcs r2, r3; mov r{}, r2", 8 + i);
    }
    emit!(asm, "add r0, sp, #{D1}");
    for i in [4, 6] {
        emit!(asm, "ldm r0!, <r2, r3>; eors r2, r1; eors r3, r1");
        emit!(asm, "adcs r{i}, r2; adcs r{}, r3", i + 1);
    }
    emit!(asm, "movs r0, #2; adcs r0, r1");
    finish(asm);
}

/// Squares the number at r1. D is always subtracted.
pub fn square(asm: &mut Asm) {
    emit!(asm, "push <r1, lr>");
    distance(asm, "r1", ["r4", "r5", "r6", "r7"], ["r0", "r3"], "r0");
    emit!(asm, "sub sp, #{}; bl oddcurve_m0_half_square", B - D0);
    emit!(asm, "add r0, sp, #{}; stm r0!, <r4-r7>", D1 - D0);
    emit!(asm, "ldr r4, [sp, #{}]; adds r4, #16; ldm r4, <r4-r7>", B - D0);
    emit!(asm, "sub sp, #16; bl oddcurve_m0_half_square; push <r4-r7>; sub sp, #16");
    emit!(asm, "ldr r4, [sp, #{B}]; ldm r4, <r4-r7>; bl oddcurve_m0_half_square");
    add_outer_products(asm);

    asm.comment("Subtract D.");
    emit!(asm, "add r0, sp, #{D0}; ldm r0, <r0-r2>");
    for i in 0..4 {
        if i == 3 {
            emit!(asm, "ldr r0, [sp, #{}]", D0 + 12);
        }
        emit!(asm, "mov r3, r{0}; {1} r3, r{2}; mov r{0}, r3", 8 + i, sub(i), i % 3);
    }
    load(asm, D1);
    emit!(asm, "sbcs r4, r0; sbcs r5, r1; sbcs r6, r2; sbcs r7, r3");
    emit!(asm, "sbcs r0, r0; adds r0, #2");
    finish(asm);
}

/// Loads four words of the frame into r0-r3, keeping the flags.
fn load(asm: &mut Asm, offset: usize) {
    emit!(asm, "add r0, sp, #{offset}; ldm r0, <r0-r3>");
}

/// From L1 in r4-r7, puts T + L0 in r8-r11 and T + H1 in r4-r7. The carries of T and of these two,
/// each less 1, go to r12 and lr.
fn add_outer_products(asm: &mut Asm) {
    asm.comment("T = L1 + H0, then T + L0 and T + H1.");
    load(asm, H0);
    (0..4).for_each(|i| emit!(asm, "{} r{}, r{i}", add(i), 4 + i));
    emit!(asm, "sbcs r0, r0; mov r12, r0");
    load(asm, L0);
    (0..4).for_each(|i| emit!(asm, "{} r{i}, r{}; mov r{}, r{i}", add(i), 4 + i, 8 + i));
    load(asm, H1);
    (0..4).for_each(|i| emit!(asm, "adcs r{}, r{i}", 4 + i));
    emit!(asm, "sbcs r0, r0; mov lr, r0");
}

/// Totals the carries into H1, given the part that r12 and lr lack in r0, and returns.
fn finish(asm: &mut Asm) {
    emit!(asm, "add lr, r0; add lr, r12; ldr r3, [sp, #{RETURN}]; bx r3");
}

/// Writes the product of the numbers at r1 and r2 to the 16 words at r0.
pub fn wide(asm: &mut Asm) {
    emit!(asm, "push <r0>; bl oddcurve_m0_product; ldr r0, [sp, #{FRAME}]");
    for offset in [L0, L0 + 8] {
        emit!(asm, "add r2, sp, #{offset}; ldm r2, <r2, r3>; stm r0!, <r2, r3>");
    }
    for i in [8, 10] {
        emit!(asm, "mov r2, r{i}; mov r3, r{}; stm r0!, <r2, r3>", i + 1);
    }
    emit!(asm, "mov r1, r12; negs r1, r1; movs r1, #0; mov r2, lr");
    (4..8).for_each(|i| emit!(asm, "adcs r{i}, r1"));
    emit!(asm, "stm r0!, <r4-r7>; add r4, sp, #{H1}; ldm r4, <r4-r7>; adcs r4, r2");
    (5..8).for_each(|i| emit!(asm, "adcs r{i}, r1"));
    emit!(asm, "stm r0!, <r4-r7>; add sp, #{}", FRAME + 4);
}
