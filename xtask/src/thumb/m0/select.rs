//! Choices that depend on a secret. A mask is 0 or all ones. These routines follow the AAPCS.

use crate::thumb::{Asm, emit};

/// `(out, table, entries, index)`: copies an entry of `width` elements, reading them all, or gives
/// zeros if there is no such entry. `entries` is at least 1, and both numbers are below 2^15.
/// `out` must not overlap the table.
pub fn lookup(asm: &mut Asm, width: usize) {
    let size = 32 * width;
    // Each pass down the table gathers four words in r4-r7. It ends at r8 and wants the entry at
    // r12. The stack holds the next output, the top of the next column and the end of the output.
    emit!(asm, "push <r4-r7, lr>; mov r4, r8; push <r4>; movs r4, #{size}");
    emit!(asm, "muls r2, r4; adds r2, r1; mov r8, r2; muls r3, r4; adds r3, r1; mov r12, r3");
    emit!(asm, "adds r2, r0, r4; subs r4, #16; mov lr, r4");
    asm.label(1);
    emit!(asm, "push <r0-r2>; movs r4, #0; movs r5, #0; movs r6, #0; movs r7, #0");
    asm.label(2);
    emit!(asm, "mov r0, r12; subs r0, r1; subs r0, #1; sbcs r0, r0");
    for i in [4, 6] {
        emit!(asm, "ldm r1!, <r2, r3>; ands r2, r0; ands r3, r0");
        emit!(asm, "orrs r{i}, r2; orrs r{}, r3", i + 1);
    }
    emit!(asm, "add r1, lr; cmp r1, r8; bne 2b");
    emit!(asm, "pop <r0-r2>; stm r0!, <r4-r7>; movs r3, #16; adds r1, r3; add r8, r3; add r12, r3");
    emit!(asm, "cmp r0, r2; bne 1b; pop <r4>; mov r8, r4; pop <r4-r7, pc>");
}

/// `(a, b, elements, mask)`: exchanges two arrays of at least one element if the mask is set.
pub fn swap_if(asm: &mut Asm) {
    emit!(asm, "push <r4-r7, lr>; lsls r2, #5; adds r2, r0; mov r12, r2");
    asm.label(1);
    for _ in 0..2 {
        emit!(asm, "ldm r0!, <r4, r5>; ldm r1!, <r6, r7>; subs r0, #8; subs r1, #8");
        for (a, b) in [("r4", "r6"), ("r5", "r7")] {
            emit!(asm, "subs r2, {a}, {b}; ands r2, r3; subs {a}, r2; adds {b}, r2");
        }
        emit!(asm, "stm r0!, <r4, r5>; stm r1!, <r6, r7>");
    }
    emit!(asm, "cmp r0, r12; bne 1b; pop <r4-r7, pc>");
}
