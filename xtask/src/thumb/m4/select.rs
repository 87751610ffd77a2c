//! Choices that depend on a secret. A mask is 0 or all ones.

use crate::thumb::{Asm, emit};

/// `(out, table, entries, index)`: copies an entry of `width` elements, reading them all, or gives
/// zeros if there is no such entry. 1 <= entries <= 2^15, and the index counts modulo 2^15.
/// `out` must not overlap the table.
pub fn lookup(asm: &mut Asm, width: usize) {
    // One counter serves twice: its top half counts the entries left, and its low 15 bits reach 0
    // at the entry wanted. Bit 15 starts set, so that no borrow links the halves.
    emit!(asm, "subs r2, #1; orr r3, #1 << 15; pkhbt r2, r3, r2, lsl #16");
    emit!(asm, "add r3, r0, #{}; push <r0-r11, lr>; mov lr, r2", 32 * width);
    asm.label(1);
    emit!(asm, "movs r5, #0");
    for register in 6..=12 {
        emit!(asm, "mov r{register}, r5");
    }
    emit!(asm, ".p2align 2");
    asm.label(2);
    emit!(asm, "lsls r0, lr, #17");
    for first in [5, 9] {
        emit!(asm, "ldm r1!, <r0, r2-r4>; itttt eq");
        for (i, source) in [0, 2, 3, 4].into_iter().enumerate() {
            emit!(asm, "moveq r{}, r{source}", first + i);
        }
    }
    emit!(asm, "adds r1, #{}; subs lr, #0x10001; bcs 2b", 32 * width - 32);
    emit!(asm, "pop <r0-r3>; adds r1, #32; mov lr, r2; stm r0!, <r5-r12>");
    emit!(asm, "push <r0-r3>; cmp r0, r3; bne 1b");
    emit!(asm, "add sp, #16; pop <r4-r11, pc>");
}

/// `(a, b, elements, mask)`: exchanges two arrays of at least one element if the mask is set.
pub fn swap_if(asm: &mut Asm) {
    emit!(asm, "push <r4-r7, lr>; lsls r2, #1; uadd8 r3, r3, r3");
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
