//! Field arithmetic for RV32IM. The assembler compresses it where the target allows.
//!
//! An element is eight words, any value below 2^256, standing for its residue modulo
//! q = 2^255 - m, where m is odd and below 2^15. There is no carry flag, so `sltu` finds each carry.
//!
//! The routines named `oddcurve_acc_*` do not follow the calling convention. They work in place on
//! the accumulator [`ACC`], use no stack, and may change every other register but sp, gp and tp.

mod blake2s;
mod compile;
mod divsteps;
mod entry;
mod linear;
mod multiply;
mod select;

use std::collections::BTreeSet;

use self::linear::{Sign, Sum};
use crate::asm::{Asm, Dialect, emit};
use crate::generate::Generated;

/// The assembler of a link-time optimiser does not know the target's extensions. `relax` lets the
/// linker shorten each call to one instruction.
const RV32: Dialect = Dialect {
    source: "xtask/src/riscv32",
    preamble: ".option push\n.option arch, +m\n.option relax\n",
    function: "",
};

/// The registers of an element, from the lowest word up.
type Words = [&'static str; 8];

/// A caller expects to lose these, so the short routines save nothing.
const ACC: Words = ["t0", "t1", "t2", "t3", "t4", "t5", "t6", "a7"];
const SAVED: [&str; 12] =
    ["s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11"];

pub fn files() -> [Generated; 4] {
    [
        file("field", "RV32 arithmetic modulo 2^255 - m.", field),
        file("shared", "RV32 routines that serve every field.", shared),
        file("formulas", "The library's fused formulas, for RV32.", formulas),
        file("blake2s", "The BLAKE2s compression function.", blake2s::compress),
    ]
}

fn file(name: &str, title: &str, body: fn(&mut Asm)) -> Generated {
    let mut asm = Asm::new(&RV32, title);
    body(&mut asm);
    emit!(asm, ".option pop");
    Generated { path: format!("backend/fused/riscv32/{name}.s"), contents: asm.finish() }
}

fn field(asm: &mut Asm) {
    asm.routine("oddcurve_acc_mul_M", multiply::mul);
    asm.routine("oddcurve_acc_square_M", multiply::square);
    Sum::plain(Sign::Plus).routine(asm);
    Sum::plain(Sign::Minus).routine(asm);
    asm.routine("oddcurve_acc_canonical_M", linear::canonical);
    asm.routine("oddcurve_divsteps_start_M", divsteps::start);
    asm.routine("oddcurve_divsteps_transform_M", divsteps::transform);

    entry::routines(asm);
    asm.routine("oddcurve_negate_if_M", linear::negate_if);
    asm.routine("oddcurve_invert_M", divsteps::invert);
    asm.routine("oddcurve_legendre_M", divsteps::legendre);
}

fn shared(asm: &mut Asm) {
    frame_routines(asm);
    asm.routine("oddcurve_invert_batch", divsteps::invert_batch);
    asm.routine("oddcurve_symbol_batch", divsteps::symbol_batch);

    asm.routine("oddcurve_mul_wide", multiply::mul_wide);
    for width in 2..=4 {
        asm.routine(&format!("oddcurve_lookup{width}"), |asm| select::lookup(asm, width));
    }
    asm.routine("oddcurve_select", select::select);
    asm.routine("oddcurve_swap_if", select::swap_if);
}

/// Each formula, and then each kind of sum that one of them calls, but for those of `field`.
fn formulas(asm: &mut Asm) {
    let mut sums = BTreeSet::new();
    for (name, m, program) in crate::formula::recorded() {
        asm.for_field(m, |asm| {
            let called = compile::compile(asm, &format!("oddcurve_fused_{name}_M"), m, &program);
            sums.extend(called.into_iter().map(|sum| (m, sum)));
        });
    }
    for (m, sum) in sums.into_iter().filter(|(_, sum)| *sum != Sum::plain(sum.sign)) {
        asm.for_field(m, |asm| sum.routine(asm));
    }
}

fn load(asm: &mut Asm, base: &str, offset: usize) {
    for (i, word) in ACC.iter().enumerate() {
        emit!(asm, "lw {word}, {}({base})", offset + 4 * i);
    }
}

fn store(asm: &mut Asm, base: &str, offset: usize) {
    for (i, word) in ACC.iter().enumerate() {
        emit!(asm, "sw {word}, {}({base})", offset + 4 * i);
    }
}

/// Wraps a body that may change every register, and that has the `bytes` from sp up to itself. Right
/// above them lie its first three arguments, if `bytes` is a multiple of 16.
fn with_frame(asm: &mut Asm, bytes: usize, body: impl FnOnce(&mut Asm)) {
    let bytes = bytes.next_multiple_of(16);
    let move_sp = |asm: &mut Asm, sign: &str| {
        if bytes > 0 {
            emit!(asm, "addi sp, sp, {sign}{bytes}");
        }
    };
    emit!(asm, "call t0, oddcurve_enter");
    move_sp(asm, "-");
    body(asm);
    move_sp(asm, "");
    emit!(asm, "tail oddcurve_leave");
}

/// What [`with_frame`] calls. The first returns through t0, and the second for its caller.
fn frame_routines(asm: &mut Asm) {
    let registers = [&["a0", "a1", "a2", "ra"], &SAVED[..]].concat();
    let each = |asm: &mut Asm, op: &str, first: usize| {
        for (i, register) in registers.iter().enumerate().skip(first) {
            emit!(asm, "{op} {register}, {}(sp)", 4 * i);
        }
    };
    asm.routine("oddcurve_enter", |asm| {
        emit!(asm, "addi sp, sp, -{}", 4 * registers.len());
        each(asm, "sw", 0);
        emit!(asm, "jr t0");
    });
    asm.routine("oddcurve_leave", |asm| {
        each(asm, "lw", 3);
        emit!(asm, "addi sp, sp, {}; ret", 4 * registers.len());
    });
}

/// Wraps a body that changes, of the registers that a call must keep, only these.
fn saving(asm: &mut Asm, registers: &[&str], bytes: usize, body: impl FnOnce(&mut Asm)) {
    let frame = (bytes + 4 * registers.len()).next_multiple_of(16);
    let each = |asm: &mut Asm, op: &str| {
        for (i, register) in registers.iter().enumerate() {
            emit!(asm, "{op} {register}, {}(sp)", frame - 4 - 4 * i);
        }
    };
    emit!(asm, "addi sp, sp, -{frame}");
    each(asm, "sw");
    body(asm);
    each(asm, "lw");
    emit!(asm, "addi sp, sp, {frame}; ret");
}
