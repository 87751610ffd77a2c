//! AAPCS entry points for single operations: `(out, a)`, `(out, a, b)` or `(out, a, k)`.

use super::SCRATCH;
use crate::asm::{Asm, emit};

pub fn routines(asm: &mut Asm) {
    wrap(asm, "mul", "mov r8, r2", "mul", SCRATCH);
    wrap(asm, "square", "", "square", SCRATCH);
    wrap(asm, "add", "mov r8, r2; mov r9, #1", "add_scaled", 0);
    wrap(asm, "sub", "mov r8, r2", "sub", 0);
    wrap(asm, "canonical", "", "canonical", 0);
    asm.routine("oddcurve_square_times_M", square_times);
}

fn wrap(asm: &mut Asm, name: &str, setup: &str, inner: &str, scratch: usize) {
    asm.routine(&format!("oddcurve_{name}_M"), |asm| {
        emit!(asm, "push <r0, r4-r11, lr>; {setup}; ldm r1, <r0-r7>");
        if scratch > 0 {
            emit!(asm, "sub sp, #{scratch}");
        }
        emit!(asm, "bl oddcurve_acc_{inner}_M");
        leave(asm, scratch, scratch + 4);
    });
}

/// Stores the accumulator through the pointer saved at `out`, frees `frame` bytes and returns.
fn leave(asm: &mut Asm, out: usize, frame: usize) {
    emit!(asm, "ldr r8, [sp, #{out}]; add sp, #{frame}");
    emit!(asm, "stm r8, <r0-r7>; pop <r4-r11, pc>");
}

/// `(out, a, n)`: squares n times, for a public n >= 0.
fn square_times(asm: &mut Asm) {
    let count = SCRATCH + 4;
    emit!(asm, "push <r0, r2, r4-r11, lr>; sub sp, #{SCRATCH}");
    emit!(asm, "mov r8, r2; ldm r1, <r0-r7>; b 2f; .p2align 2");
    asm.label(1);
    emit!(asm, "str r8, [sp, #{count}]; bl oddcurve_acc_square_M");
    emit!(asm, "ldr r8, [sp, #{count}]");
    asm.label(2);
    emit!(asm, "subs r8, #1; bcs 1b");
    leave(asm, SCRATCH, SCRATCH + 8);
}
