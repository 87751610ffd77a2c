//! Choices that depend on a secret. A mask is 0 or all ones.

use crate::asm::{Asm, emit};

/// `(out, table, entries, index)`: copies an entry of `width` elements, reading them all, or gives
/// zeros if there is no such entry. `entries` is at least 1, and `out`
/// must not overlap the table.
pub fn lookup(asm: &mut Asm, width: usize) {
    // Each pass down the table gathers one element. r7 walks the table, r6 counts down to the entry
    // wanted, which is the only time it borrows, and r5 is the mask.
    const SUMS: [&str; 8] = ["r8", "r9", "r10", "r11", "r12", "lr", "r0", "r1"];
    let [out, column, table_end, index, out_end] = [0, 4, 8, 12, 16];
    emit!(asm, "movs r4, #{}; muls r2, r4; adds r2, r1", 32 * width);
    emit!(asm, "adds r4, r0; push <r0-r4>; mov r7, r1");
    asm.label(1);
    emit!(asm, "ldr r6, [sp, #{index}]; movs r0, #0; movs r1, #0");
    SUMS[..6].iter().for_each(|sum| emit!(asm, "mov {sum}, r0"));
    asm.label(2);
    emit!(asm, "subs r6, #1; sbcs r5, r5");
    for sums in SUMS.chunks(3) {
        emit!(asm, "ldm r7!, <r2-r{}>", 1 + sums.len());
        for (i, sum) in sums.iter().enumerate() {
            emit!(asm, "ands r{0}, r5; add {sum}, r{0}", 2 + i);
        }
    }
    emit!(asm, "adds r7, #{}", 32 * (width - 1));
    emit!(asm, "ldr r2, [sp, #{table_end}]; cmp r7, r2; blo 2b");

    emit!(asm, "ldr r6, [sp, #{out}]");
    for sums in SUMS[..6].chunks(3) {
        emit!(asm, "mov r2, {}; mov r3, {}; mov r4, {}", sums[0], sums[1], sums[2]);
        emit!(asm, "stm r6!, <r2-r4>");
    }
    emit!(asm, "stm r6!, <r0, r1>; ldr r7, [sp, #{column}]; adds r7, #32");
    emit!(asm, "add sp, #8; push <r6, r7>");
    emit!(asm, "ldr r2, [sp, #{out_end}]; cmp r6, r2; bne 1b; add sp, #20");
}

/// `(out, a, b, mask)`: a if the mask is set, else b.
pub fn select(asm: &mut Asm) {
    emit!(asm, "push <r4-r7, lr>; movs r4, #32; adds r4, r0; mov r12, r4");
    asm.label(1);
    emit!(asm, "ldm r1!, <r4, r5>; ldm r2!, <r6, r7>");
    for (a, b) in [("r4", "r6"), ("r5", "r7")] {
        emit!(asm, "eors {a}, {b}; ands {a}, r3; eors {a}, {b}");
    }
    emit!(asm, "stm r0!, <r4, r5>; cmp r0, r12; bne 1b; pop <r4-r7, pc>");
}

/// `(a, b, mask)`: exchanges two elements if the mask is set.
pub fn swap_if(asm: &mut Asm) {
    emit!(asm, "push <r4-r7, lr>; movs r3, r2; movs r2, #32; adds r2, r0; mov r12, r2");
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
