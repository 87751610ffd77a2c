//! Choices that depend on a secret. A mask is 0 or all ones.

use crate::asm::{Asm, emit};

/// `(out, table, entries, index)`: copies an entry of `width` elements, reading them all, or gives
/// zeros if there is no such entry. There are 4, 8, 12 or 16 entries, and the index is below 256.
/// `out` must not overlap the table.
pub fn lookup(asm: &mut Asm, width: usize) {
    // Each pass down the table gathers one element in r5-r12, which start as zeros. Both halves of
    // lr hold one bit, and double at each entry. Only at the entry wanted does that bit carry out,
    // which sets the flags that `sel` reads.
    let [out, out_end, rewind, marker, end] = [0, 4, 8, 12, 16];
    emit!(asm, "push <r4-r11, lr>; movs r4, #{}; muls r2, r4; adds r4, r1, r2", 32 * width);
    emit!(asm, "subs r2, #32; mov r5, #1 << 15; lsrs r5, r3; orr r3, r5, r5, lsl #16");
    emit!(asm, "mov lr, r3; mov r6, r1; add r1, r0, #{}; push <r0-r4>; mov r1, r6", 32 * width);
    emit!(asm, "movs r5, #0");
    for register in 6..=12 {
        emit!(asm, "mov r{register}, r5");
    }
    emit!(asm, ".p2align 2");
    asm.label(1);
    // Tables of whole points have few entries, so a longer loop would gain them little.
    for _ in 0..if width == 4 { 2 } else { 4 } {
        emit!(asm, "uadd16 lr, lr, lr");
        emit!(asm, "ldm r1!, <r0, r2-r4>");
        keep_if_wanted(asm, 5);
        // The last load moves on to the next entry, which takes no cycle.
        emit!(asm, "ldr r2, [r1, #4]; ldr r3, [r1, #8]; ldr r4, [r1, #12]");
        emit!(asm, "ldr r0, [r1], #{}", 32 * width - 16);
        keep_if_wanted(asm, 9);
    }
    emit!(asm, "ldr r0, [sp, #{end}]; cmp r1, r0; blo 1b");
    emit!(asm, "ldr r0, [sp, #{out}]; ldr r3, [sp, #{out_end}]; ldr r2, [sp, #{rewind}]");
    emit!(asm, "ldr lr, [sp, #{marker}]; stm r0!, <r5-r12>; str r0, [sp, #{out}]");
    emit!(asm, "subs r1, r2; cmp r0, r3; bne 1b; add sp, #20; pop <r4-r11, pc>");
}

/// Takes r0 and r2-r4 into four registers from `first` up, if the flags of `sel` are set.
fn keep_if_wanted(asm: &mut Asm, first: usize) {
    for (i, source) in [0, 2, 3, 4].into_iter().enumerate() {
        emit!(asm, "sel r{0}, r{source}, r{0}", first + i);
    }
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
    emit!(asm, "sbcs r4, r4; add r3, r4; mla r3, r4, lr, r3");
    emit!(asm, "str r3, [r0]; pop <r4-r7, pc>");
}
