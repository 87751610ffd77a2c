//! The single operations that Rust calls. The output's address is in a0, and may be an operand's.

use super::linear::{Sign, Sum};
use super::{load, multiply, saving, store, with_frame};
use crate::asm::{Asm, emit};

pub fn routines(asm: &mut Asm) {
    let [add, sub] = [Sign::Plus, Sign::Minus].map(|sign| Sum::plain(sign).name());
    // These keep a0 and the saved registers, and the sums take their pointer in a2.
    for (name, inner) in [("add", &*add), ("sub", &sub), ("canonical", "oddcurve_acc_canonical_M")]
    {
        asm.routine(&format!("oddcurve_{name}_M"), |asm| {
            saving(asm, &["ra"], 0, |asm| {
                load(asm, "a1", 0);
                emit!(asm, "call {inner}");
                store(asm, "a0", 0);
            });
        });
    }
    on_accumulator(asm, "mul", |asm| {
        emit!(asm, "mv {}, a2; call oddcurve_acc_mul_M", multiply::POINTER);
    });
    on_accumulator(asm, "square", |asm| emit!(asm, "call oddcurve_acc_square_M"));
    // The count is public, and may be 0.
    on_accumulator(asm, "square_times", |asm| {
        emit!(asm, "beqz a2, 2f; .p2align 2");
        asm.label(1);
        emit!(asm, "addi a2, a2, -1; sw a2, 8(sp); call oddcurve_acc_square_M");
        emit!(asm, "lw a2, 8(sp); bnez a2, 1b");
        asm.label(2);
    });
}

/// A routine `(out, a, ...)` whose body turns a into the result.
fn on_accumulator(asm: &mut Asm, name: &str, body: impl FnOnce(&mut Asm)) {
    asm.routine(&format!("oddcurve_{name}_M"), |asm| {
        with_frame(asm, 0, |asm| {
            load(asm, "a1", 0);
            body(asm);
            emit!(asm, "lw a0, 0(sp)");
            store(asm, "a0", 0);
        });
    });
}
