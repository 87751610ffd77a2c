//! The BLAKE2s compression function (RFC 7693, section 3.2), as a loop over one round.
//!
//! `oddcurve_blake2s_compress(state[8], block[16], counter_low, counter_high, last_mask)` follows
//! the AAPCS. Both arrays are word-aligned, and the mask is all ones for the last block, else 0.

use super::THUMB;
use crate::asm::{Asm, emit};
use crate::generate::Generated;

pub const IV: [u32; 8] = [
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
];

pub const SIGMA: [[u8; 16]; 10] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
    [14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3],
    [11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4],
    [7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8],
    [9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13],
    [2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9],
    [12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11],
    [13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10],
    [6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5],
    [10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0],
];

pub fn files() -> [Generated; 2] {
    [file("m0", m0), file("m4", m4)]
}

fn file(core: &str, body: fn(&mut Asm)) -> Generated {
    let mut asm = Asm::new(&THUMB, "The BLAKE2s compression function.");
    asm.routine("oddcurve_blake2s_compress", body);
    Generated { path: format!("backend/fused/thumb/{core}_blake2s.s"), contents: asm.finish() }
}

/// The columns that a round's g-th mixing takes from rows a, b, c and d.
pub fn columns(g: usize) -> [usize; 4] {
    [0, 1, 2, 3].map(|row| (g + row * (g / 4)) % 4)
}

/// Label 8 marks the IV, row d's half first. The schedule follows, in byte offsets, up to label 9.
fn tables(asm: &mut Asm) {
    emit!(asm, ".p2align 2");
    asm.label(8);
    for word in IV[4..].iter().chain(&IV[..4]) {
        emit!(asm, ".word {word:#x}");
    }
    for round in SIGMA {
        let offsets = round.map(|index| (4 * index).to_string());
        emit!(asm, ".byte {}", offsets.join(", "));
    }
    asm.label(9);
}

/// The working vector is on the stack. r0 points to the block, and r1 into the schedule.
fn m0(asm: &mut Asm) {
    emit!(asm, "push <r0, r4-r7, lr>; mov r12, r1; adr r1, 8f");
    emit!(asm, "ldm r1!, <r4-r7>; eors r4, r2; eors r5, r3");
    emit!(asm, "ldr r2, [sp, #24]; eors r6, r2; push <r4-r7>");
    emit!(asm, "ldm r1!, <r4-r7>; push <r4-r7>; ldm r0!, <r2-r7>");
    emit!(asm, "sub sp, #8; push <r2-r7>; ldm r0!, <r2, r3>");
    emit!(asm, "str r2, [sp, #24]; str r3, [sp, #28]");
    emit!(asm, "mov r0, r12; movs r2, #16");
    asm.label(1);
    for g in 0..8 {
        let rows = |asm: &mut Asm, op: &str| {
            for (row, column) in columns(g).into_iter().enumerate() {
                emit!(asm, "{op} r{}, [sp, #{}]", 4 + row, 16 * row + 4 * column);
            }
        };
        rows(asm, "ldr");
        for (half, rotate_d, b_bits) in [(0, "rors r7, r2", 12), (1, "movs r3, #8; rors r7, r3", 7)]
        {
            emit!(asm, "ldrb r3, [r1, #{}]; ldr r3, [r0, r3]", 2 * g + half);
            emit!(asm, "adds r4, r3; adds r4, r5; eors r7, r4; {rotate_d}");
            emit!(asm, "adds r6, r7; eors r5, r6");
            emit!(asm, "movs r3, #{b_bits}; rors r5, r3");
        }
        rows(asm, "str");
    }
    emit!(asm, "adds r1, #16; adr r3, 9f; cmp r1, r3; beq 2f; b 1b");
    asm.label(2);
    emit!(asm, "ldr r0, [sp, #64]; movs r1, #4");
    asm.label(3);
    emit!(asm, "pop <r2, r3>; ldr r4, [sp, #24]; ldr r5, [sp, #28]");
    emit!(asm, "eors r2, r4; eors r3, r5");
    emit!(asm, "ldr r4, [r0]; ldr r5, [r0, #4]");
    emit!(asm, "eors r2, r4; eors r3, r5; stm r0!, <r2, r3>");
    emit!(asm, "subs r1, #1; bne 3b; add sp, #36; pop <r4-r7, pc>");
    tables(asm);
}

/// Rows a and c are on the stack. Rows b and d are in registers, and owe their last rotation,
/// which the next instruction to read them makes for free. r5 points to the block, and r4 into
/// the schedule.
fn m4(asm: &mut Asm) {
    const B: [&str; 4] = ["r6", "r7", "r8", "r9"];
    const D: [&str; 4] = ["r10", "r11", "r12", "lr"];
    emit!(asm, "push <r0, r4-r11, lr>; mov r5, r1; adr r4, 8f");
    emit!(asm, "ldm r4!, <r10-r12, lr>; ldm r4!, <r6-r9>");
    emit!(asm, "push <r6-r9>; ldm r0!, <r6-r9>; push <r6-r9>");
    emit!(asm, "ldm r0, <r6-r9>; ldr.w r1, [sp, #72]");
    emit!(asm, "eor r10, r2; eor r11, r3; eor r12, r1");
    for (b, d) in B.into_iter().zip(D) {
        emit!(asm, "ror {b}, {b}, #25; ror {d}, {d}, #24");
    }
    emit!(asm, ".p2align 2");
    asm.label(1);
    for g in 0..8 {
        let [a, b, c, d] = columns(g);
        let (a, b, c, d) = (4 * a, B[b], 16 + 4 * c, D[d]);
        emit!(asm, "ldrb r2, [r4, #{}]", 2 * g);
        emit!(asm, "ldrb r3, [r4, #{}]", 2 * g + 1);
        emit!(asm, "ldr r2, [r5, r2]; ldr r3, [r5, r3]");
        emit!(asm, "ldr r0, [sp, #{a}]; ldr r1, [sp, #{c}]");
        for (word, b_owes, d_owes, d_next) in [("r2", 7, 8, 16), ("r3", 12, 16, 8)] {
            emit!(asm, "adds r0, {word}; add r0, r0, {b}, ror #{b_owes}");
            emit!(asm, "eor {d}, r0, {d}, ror #{d_owes}");
            emit!(asm, "add r1, r1, {d}, ror #{d_next}");
            emit!(asm, "eor {b}, r1, {b}, ror #{b_owes}");
        }
        emit!(asm, "str r0, [sp, #{a}]; str r1, [sp, #{c}]");
    }
    emit!(asm, "adds r4, #16; adr r0, 9f; cmp r4, r0; bne 1b");
    emit!(asm, "ldr r4, [sp, #32]");
    for (i, (b, d)) in B.into_iter().zip(D).enumerate() {
        let (low, high) = (4 * i, 16 + 4 * i);
        emit!(asm, "ldr r0, [sp, #{low}]; ldr r1, [sp, #{high}]");
        emit!(asm, "ldr r2, [r4, #{low}]; ldr r3, [r4, #{high}]");
        emit!(asm, "eors r2, r0; eors r2, r1");
        emit!(asm, "eor r3, r3, {b}, ror #7; eor r3, r3, {d}, ror #8");
        emit!(asm, "str r2, [r4, #{low}]; str r3, [r4, #{high}]");
    }
    emit!(asm, "add sp, #36; pop <r4-r11, pc>");
    tables(asm);
}
