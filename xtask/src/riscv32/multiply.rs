//! Products by rows, with all sixteen words in registers.

use super::linear::{CARRY, Factor, LOW, NEXT, Sign, Source, Sum};
use super::{ACC, load};
use crate::asm::{Asm, emit};

/// The reduction reads the top word before it first sets `CARRY`.
const PRODUCT: [&str; 16] = [
    "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8", "s9", "s10", "s11", "a0", "a1", "a2",
    CARRY,
];
/// Where `mul` expects the address of its second factor. Only the last row needs the register.
pub const POINTER: &str = PRODUCT[15];
const MULTIPLIER: &str = "a6";

/// Sets `word` and `carry` to the halves of a b, plus `word` if `adds`, plus `carry` if `carries`.
/// `meanwhile` runs once a and b are no longer needed.
fn multiply_add(
    asm: &mut Asm,
    [a, b, word, carry]: [&str; 4],
    (adds, carries): (bool, bool),
    meanwhile: impl FnOnce(&mut Asm),
) {
    let (low, high) = (if adds { LOW } else { word }, if carries { NEXT } else { carry });
    emit!(asm, "mul {low}, {a}, {b}; mulhu {high}, {a}, {b}");
    meanwhile(asm);
    if adds {
        emit!(
            asm,
            "add {word}, {word}, {LOW}; sltu {LOW}, {word}, {LOW}; add {high}, {high}, {LOW}"
        );
    }
    if carries {
        emit!(asm, "add {word}, {word}, {carry}; sltu {carry}, {word}, {carry}");
        emit!(asm, "add {carry}, {carry}, {high}");
    }
}

fn reduce(asm: &mut Asm) {
    let half = |start: usize| Source::Registers(std::array::from_fn(|i| PRODUCT[start + i]));
    Sum { sign: Sign::Plus, terms: vec![(Factor::One, half(0)), (Factor::TwiceM, half(8))] }
        .compute(asm);
    emit!(asm, "ret");
}

/// Multiplies the accumulator by the element at [`POINTER`].
pub fn mul(asm: &mut Asm) {
    emit!(asm, "lw {MULTIPLIER}, 0({POINTER})");
    for i in 0..8 {
        for (j, a) in ACC.into_iter().enumerate() {
            let registers = [a, MULTIPLIER, PRODUCT[i + j], PRODUCT[i + 8]];
            multiply_add(asm, registers, (i > 0, j > 0), |asm| {
                if j == 7 && i < 7 {
                    emit!(asm, "lw {MULTIPLIER}, {}({POINTER})", 4 * (i + 1));
                }
            });
        }
    }
    reduce(asm);
}

/// Squares the accumulator.
pub fn square(asm: &mut Asm) {
    asm.comment("The products of different words");
    for i in 0..7 {
        for j in i + 1..8 {
            let registers = [ACC[j], ACC[i], PRODUCT[i + j], PRODUCT[i + 8]];
            multiply_add(asm, registers, (i > 0, j > i + 1), |_| ());
        }
    }
    asm.comment("Twice that");
    emit!(asm, "srli {}, {}, 31", PRODUCT[15], PRODUCT[14]);
    for i in (1..15).rev() {
        let (word, below) = (PRODUCT[i], PRODUCT[i - 1]);
        emit!(asm, "slli {word}, {word}, 1");
        if i > 1 {
            emit!(asm, "srli {LOW}, {below}, 31; add {word}, {word}, {LOW}");
        }
    }
    // Neither half of a word's square is all ones: the low one is 0 or 1 modulo 4, and the high one
    // at most 2^32 - 2. So each takes a carry without making one.
    asm.comment("The squares of the words");
    emit!(asm, "mul {0}, {1}, {1}", PRODUCT[0], ACC[0]);
    for (i, word) in PRODUCT.into_iter().enumerate().skip(1) {
        emit!(asm, "{0} {LOW}, {1}, {1}", ["mul", "mulhu"][i % 2], ACC[i / 2]);
        if i > 1 {
            emit!(asm, "add {LOW}, {LOW}, {NEXT}");
        }
        emit!(asm, "add {word}, {word}, {LOW}");
        if i < 15 {
            emit!(asm, "sltu {NEXT}, {word}, {LOW}");
        }
    }
    reduce(asm);
}

/// `(out, a, b)`: all 512 bits, as a loop over the rows. `out` overlaps neither factor.
pub fn mul_wide(asm: &mut Asm) {
    let (word, end) = ("a1", "0(sp)");
    load(asm, "a1", 0);
    for i in 0..8 {
        emit!(asm, "sw zero, {}(a0)", 4 * i);
    }
    emit!(asm, "addi sp, sp, -16; addi a1, a2, 32; sw a1, {end}");
    asm.label(1);
    emit!(asm, "lw {MULTIPLIER}, 0(a2)");
    for (j, a) in ACC.into_iter().enumerate() {
        emit!(asm, "lw {word}, {}(a0)", 4 * j);
        multiply_add(asm, [a, MULTIPLIER, word, CARRY], (true, j > 0), |_| ());
        emit!(asm, "sw {word}, {}(a0)", 4 * j);
    }
    emit!(asm, "lw a1, {end}; sw {CARRY}, 32(a0); addi a0, a0, 4; addi a2, a2, 4; bne a2, a1, 1b");
    emit!(asm, "addi sp, sp, 16; ret");
}
