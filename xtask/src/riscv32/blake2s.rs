//! The BLAKE2s compression function, with the arguments and the loop of `thumb/blake2s.rs`.

use super::{ACC, SAVED, saving};
use crate::asm::{Asm, emit};
use crate::thumb::blake2s::{IV, SIGMA, columns};

/// The working vector is in registers. a2 points into the schedule, and a3 to its end.
pub fn compress(asm: &mut Asm) {
    let vector = [&ACC[..], &SAVED[..8]].concat();
    let rotate = |asm: &mut Asm, word: &str, bits: u32| {
        emit!(
            asm,
            "slli a5, {word}, {}; srli {word}, {word}, {bits}; add {word}, {word}, a5",
            32 - bits
        );
    };
    asm.routine("oddcurve_blake2s_compress", |asm| {
        saving(asm, &SAVED[..8], 0, |asm| {
            for (i, constant) in IV.into_iter().enumerate() {
                emit!(asm, "lw {}, {}(a0); li {}, {constant:#x}", vector[i], 4 * i, vector[8 + i]);
            }
            for (word, argument) in vector[12..].iter().zip(["a2", "a3", "a4"]) {
                emit!(asm, "xor {word}, {word}, {argument}");
            }
            emit!(asm, "lla a2, 8f; addi a3, a2, {}; .p2align 2", SIGMA.as_flattened().len());
            asm.label(1);
            for g in 0..8 {
                let [a, b, c, d] = [0, 1, 2, 3].map(|row| vector[4 * row + columns(g)[row]]);
                emit!(asm, "lbu a4, {}(a2); lbu a6, {}(a2)", 2 * g, 2 * g + 1);
                for (word, d_bits, b_bits) in [("a4", 16, 12), ("a6", 8, 7)] {
                    emit!(asm, "add {word}, {word}, a1; lw {word}, 0({word})");
                    emit!(asm, "add {a}, {a}, {b}; add {a}, {a}, {word}; xor {d}, {d}, {a}");
                    rotate(asm, d, d_bits);
                    emit!(asm, "add {c}, {c}, {d}; xor {b}, {b}, {c}");
                    rotate(asm, b, b_bits);
                }
            }
            emit!(asm, "addi a2, a2, 16; bne a2, a3, 1b");
            for i in 0..8 {
                let (low, high) = (vector[i], vector[8 + i]);
                emit!(
                    asm,
                    "lw a1, {0}(a0); xor {low}, {low}, {high}; xor a1, a1, {low}; sw a1, {0}(a0)",
                    4 * i
                );
            }
        });
    });
    asm.comment("The schedule, in byte offsets");
    emit!(asm, ".pushsection .rodata.oddcurve_blake2s_schedule,\"a\",%progbits");
    asm.label(8);
    for round in SIGMA {
        emit!(asm, ".byte {}", round.map(|index| (4 * index).to_string()).join(", "));
    }
    emit!(asm, ".popsection");
}
