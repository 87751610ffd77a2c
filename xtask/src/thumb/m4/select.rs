//! Choices that depend on a secret. A mask is 0 or all ones.

use crate::asm::{Asm, emit};

/// `(out, table, entries, index)`: copies an entry of `width` elements, reading them all, or gives
/// zeros if there is no such entry. 1 <= entries <= 256, and the index counts modulo 256.
/// `out` must not overlap the table.
pub fn lookup(asm: &mut Asm, width: usize) {
    // Each pass down the table gathers one element. The counter's top byte borrows only at the
    // entry wanted, the next two count the entries left, and the lowest counts the passes left.
    // The loop takes four entries, in 30 bytes each, and r3 says where in it to start.
    emit!(asm, "push <r4-r11, lr>; negs r4, r2; and r4, #3; rsb r4, r4, r4, lsl #4");
    emit!(asm, "lsls r2, #8; orr r2, r2, r3, lsl #24; adds r2, #{width}");
    emit!(asm, "adr r3, 2f; add r3, r3, r4, lsl #1; adds r3, #1");
    asm.label(1);
    emit!(asm, "push <r0-r3>; mov lr, r2; movs r5, #0");
    for register in 6..=12 {
        emit!(asm, "mov r{register}, r5");
    }
    emit!(asm, "bx r3; .p2align 2");
    asm.label(2);
    for _ in 0..4 {
        emit!(asm, "subs.w lr, lr, #0x01000100");
        for first in [5, 9] {
            emit!(asm, "ldm r1!, <r0, r2-r4>; itttt cc");
            for (i, source) in [0, 2, 3, 4].into_iter().enumerate() {
                emit!(asm, "movcc r{}, r{source}", first + i);
            }
        }
        emit!(asm, "adds.n r1, #{}", 32 * width - 32);
    }
    emit!(asm, "tst lr, #0xff00; bne 2b");
    emit!(asm, "pop <r0-r3>; adds r1, #32; stm r0!, <r5-r12>");
    emit!(asm, "subs r2, #1; lsls r4, r2, #24; bne 1b; pop <r4-r11, pc>");
}

/// `(out, a, b, mask)`: a if the mask is set, else b.
pub fn select(asm: &mut Asm) {
    emit!(asm, "uadd8 r3, r3, r3");
    for at in (0..32).step_by(4) {
        emit!(
            asm,
            "ldr r3, [r1, #{at}]; ldr r12, [r2, #{at}]; sel r3, r3, r12; str r3, [r0, #{at}]"
        );
    }
    emit!(asm, "bx lr");
}

/// `(a, b, mask)`: exchanges two elements if the mask is set.
pub fn swap_if(asm: &mut Asm) {
    emit!(asm, "push <r4-r7, lr>; uadd8 r3, r2, r2; movs r2, #2");
    asm.label(1);
    for offset in [0, 8] {
        emit!(asm, "ldr r4, [r0, #{offset}]; ldr r5, [r0, #{}]", offset + 4);
        emit!(asm, "ldr r6, [r1, #{offset}]; ldr r7, [r1, #{}]", offset + 4);
        for (at, a, b) in [(offset, "r4", "r6"), (offset + 4, "r5", "r7")] {
            emit!(asm, "sel r3, {b}, {a}; sel {b}, {a}, {b}");
            emit!(asm, "str r3, [r0, #{at}]; str {b}, [r1, #{at}]");
        }
    }
    emit!(asm, "adds r0, #16; adds r1, #16; subs r2, #1; bne 1b");
    emit!(asm, "pop <r4-r7, pc>");
}

/// `(out, a, mask)`: -a = !a - (2m - 1), less 2m more if that borrows. The low word is then above
/// 2^31, and takes the second subtraction alone.
pub fn negate_if(asm: &mut Asm) {
    emit!(asm, "push <r4-r7, lr>; movw lr, #2 * M - 1; and r3, lr, r2");
    for half in 0..2 {
        emit!(asm, "ldm r1!, <r4-r7>");
        for word in 4..8 {
            emit!(asm, "eor r{word}, r2");
            match (half, word) {
                (0, 4) => emit!(asm, "subs r3, r4, r3"),
                _ => emit!(
                    asm,
                    "sbcs r{word}, r{word}, #0; str r{word}, [r0, #{}]",
                    16 * half + 4 * (word - 4)
                ),
            }
        }
    }
    emit!(asm, "itt cc; subcc r3, r3, lr; subcc r3, #1");
    emit!(asm, "str r3, [r0]; pop <r4-r7, pc>");
}
