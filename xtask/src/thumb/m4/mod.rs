//! Field arithmetic for ARMv7E-M, whose multiplier takes one cycle whatever the operands.
//!
//! An element is eight words, any value below 2^256, standing for its residue modulo
//! q = 2^255 - m, where m is odd and below 2^15.
//!
//! The routines named `oddcurve_acc_*` do not follow the AAPCS. They work in place on an
//! accumulator in r0-r7, take a second element by a pointer in r8 and a factor in r9, and may change
//! every other register but sp. They have no frame: the caller lends `mul` and `square` the
//! [`SCRATCH`] bytes from sp up.
//!
//! No routine has an IT block. This code also runs on the Cortex-M33, where a skipped instruction
//! can take less time than one that runs.

mod compile;
mod divsteps;
mod entry;
mod linear;
mod multiply;
mod registers;
mod select;

use super::THUMB;
use crate::asm::Asm;
use crate::generate::Generated;

const SCRATCH: usize = 56;

pub fn files() -> [Generated; 3] {
    let files = [("field", field()), ("shared", shared()), ("formulas", formulas())];
    files.map(|(name, asm)| Generated {
        path: format!("backend/fused/thumb/m4_{name}.s"),
        contents: asm.finish(),
    })
}

fn field() -> Asm {
    let mut asm = Asm::new(&THUMB, "Cortex-M4 arithmetic modulo 2^255 - m.");
    asm.routine("oddcurve_acc_mul_M", multiply::mul);
    asm.routine("oddcurve_acc_square_M", multiply::square);
    asm.routine("oddcurve_acc_add_scaled_M", linear::add_scaled);
    asm.routine("oddcurve_acc_sub_M", |asm| linear::sub(asm, false));
    asm.routine("oddcurve_acc_sub_from_M", |asm| linear::sub(asm, true));
    asm.routine("oddcurve_acc_sub_scaled_M", linear::sub_scaled);
    asm.routine("oddcurve_acc_negate_M", linear::negate);
    asm.routine("oddcurve_acc_scale_M", linear::scale);
    asm.routine("oddcurve_acc_scale_wide_M", linear::scale_wide);
    asm.routine("oddcurve_acc_canonical_M", linear::canonical);
    asm.routine("oddcurve_divsteps_start_M", divsteps::start);
    asm.routine("oddcurve_divsteps_transform_M", divsteps::transform);

    entry::routines(&mut asm);
    asm.routine("oddcurve_invert_M", divsteps::invert);
    asm.routine("oddcurve_legendre_M", divsteps::legendre);
    asm.routine("oddcurve_negate_if_M", select::negate_if);
    asm
}

fn formulas() -> Asm {
    let mut asm = Asm::new(&THUMB, "The library's fused formulas, for the Cortex-M4.");
    for (name, m, program) in crate::formula::recorded() {
        asm.for_field(m, |asm| {
            compile::compile(asm, &format!("oddcurve_fused_{name}_M"), &program)
        });
    }
    asm
}

fn shared() -> Asm {
    let mut asm = Asm::new(&THUMB, "Cortex-M4 routines that serve every field.");
    asm.routine("oddcurve_invert_batch", divsteps::invert_batch);
    asm.routine("oddcurve_symbol_batch", divsteps::symbol_batch);

    asm.routine("oddcurve_mul_wide", multiply::mul_wide);
    for width in 2..=4 {
        asm.routine(&format!("oddcurve_lookup{width}"), |asm| {
            select::lookup(asm, width);
        });
    }
    asm.routine("oddcurve_select", select::select);
    asm.routine("oddcurve_swap_if", select::swap_if);
    asm
}
