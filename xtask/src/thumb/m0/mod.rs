//! Field arithmetic for ARMv6-M. It uses no long multiplication, so it also suits the Cortex-M3.
//!
//! An element is eight words, any value below 2^256, standing for its residue modulo
//! q = 2^255 - m, where m is odd and below 2^15. An output may be one of the inputs.
//!
//! The routines named `oddcurve_m0_*` do not follow the AAPCS: they may change every register but
//! sp, which they keep aligned to 4 bytes only. Field operations take the output's address in r0
//! and their operands in r1, r2 and r3.

mod compile;
mod gcd;
mod half;
mod linear;
mod product;
mod reduce;
mod select;

use super::THUMB;
use crate::asm::{Asm, emit};
use crate::generate::Generated;
use linear::Sign;
use reduce::Multiple;

pub fn files() -> [Generated; 3] {
    let files = [("field", field()), ("shared", shared()), ("formulas", formulas())];
    files.map(|(name, asm)| Generated {
        path: format!("backend/fused/thumb/m0_{name}.s"),
        contents: asm.finish(),
    })
}

fn field() -> Asm {
    let mut asm = Asm::new(&THUMB, "Cortex-M0+ arithmetic modulo 2^255 - m.");
    asm.routine("oddcurve_m0_mul_M", reduce::mul_and_square);
    for (name, sign) in [("add", Sign::Plus), ("sub", Sign::Minus)] {
        asm.routine(&format!("oddcurve_m0_{name}_M"), |asm| linear::two_terms(asm, sign));
        asm.routine(&format!("oddcurve_m0_{name}_two_M"), |asm| linear::three_terms(asm, sign));
    }
    for (name, kind) in [
        ("oddcurve_m0_multiple_M", Multiple::Alone),
        ("oddcurve_m0_add_multiple_M", Multiple::Added),
        ("oddcurve_m0_sub_multiple_M", Multiple::Subtracted),
    ] {
        asm.routine(name, |asm| reduce::multiple(asm, kind));
    }
    asm.routine("oddcurve_m0_negate_if_M", linear::negate_if);
    asm.routine("oddcurve_m0_canonical_M", linear::canonical);

    for name in ["mul", "square", "add", "sub", "negate_if"] {
        entry(&mut asm, &format!("oddcurve_{name}_M"), |asm| emit!(asm, "bl oddcurve_m0_{name}_M"));
    }
    asm.routine("oddcurve_canonical_M", |asm| {
        emit!(asm, "push <r4-r7, lr>; bl oddcurve_m0_canonical_M; pop <r4-r7, pc>");
    });
    entry(&mut asm, "oddcurve_square_times_M", square_times);
    entry(&mut asm, "oddcurve_invert_M", gcd::invert);
    entry(&mut asm, "oddcurve_legendre_M", gcd::legendre);
    asm
}

fn formulas() -> Asm {
    let mut asm = Asm::new(&THUMB, "The library's fused formulas, for the Cortex-M0+.");
    for (name, m, program) in crate::formula::recorded() {
        asm.for_field(m, |asm| {
            compile::compile(asm, &format!("oddcurve_fused_{name}_M"), &program)
        });
    }
    asm
}

fn shared() -> Asm {
    let mut asm = Asm::new(&THUMB, "Cortex-M0+ routines that serve every field.");
    asm.routine("oddcurve_m0_half_mul", half::mul);
    asm.routine("oddcurve_m0_half_square", half::square);
    asm.routine("oddcurve_m0_product", product::mul);
    asm.routine("oddcurve_m0_product_square", product::square);
    asm.routine("oddcurve_m0_start_gcd", gcd::start);
    asm.routine("oddcurve_m0_transform", gcd::transform);

    entry(&mut asm, "oddcurve_mul_wide", product::wide);
    for width in 2..=4 {
        entry(&mut asm, &format!("oddcurve_lookup{width}"), |asm| select::lookup(asm, width));
    }
    asm.routine("oddcurve_select", select::select);
    asm.routine("oddcurve_swap_if", select::swap_if);
    asm
}

/// Appends an AAPCS function whose body may change every register.
fn entry(asm: &mut Asm, name: &str, body: impl FnOnce(&mut Asm)) {
    asm.routine(name, |asm| {
        emit!(asm, "push <r4-r7, lr>; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11");
        emit!(asm, "push <r4-r7>");
        body(asm);
        emit!(asm, "pop <r4-r7>; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7");
        emit!(asm, "pop <r4-r7, pc>; .ltorg");
    });
}

/// Appends the rest of the current routine, which `name` enters too.
fn second_entry(asm: &mut Asm, name: &str, body: impl FnOnce(&mut Asm)) {
    emit!(asm, ".globl {name}; .hidden {name}");
    emit!(asm, ".type {name},%function; .thumb_func");
    asm.label(name);
    body(asm);
    emit!(asm, ".size {name},.-{name}");
}

/// Copies the element at r1 to r0.
fn copy(asm: &mut Asm) {
    emit!(asm, "ldm r1!, <r4-r7>; stm r0!, <r4-r7>; ldm r1!, <r4-r7>; stm r0!, <r4-r7>");
}

/// `(out, a, n)`: squares n times. n is public and may be 0.
fn square_times(asm: &mut Asm) {
    copy(asm);
    emit!(asm, "subs r0, #32; b 2f");
    asm.label(1);
    emit!(asm, "push <r0, r2>; mov r1, r0; bl oddcurve_m0_square_M; pop <r0, r2>");
    asm.label(2);
    emit!(asm, "subs r2, #1; bcs 1b");
}

/// The instruction that adds word `i` of a carry chain.
fn add(i: usize) -> &'static str {
    if i == 0 { "adds" } else { "adcs" }
}

/// The instruction that subtracts word `i` of a borrow chain.
fn sub(i: usize) -> &'static str {
    if i == 0 { "subs" } else { "sbcs" }
}
