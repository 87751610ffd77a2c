//! Choices by a mask or a secret index.

use super::{ACC, SAVED, saving};
use crate::asm::{Asm, emit};

/// `(out, a, b, mask)`: a if the mask is set, else b.
pub fn select(asm: &mut Asm) {
    each_difference(asm, ["a1", "a2"], "a3", |asm, at, [_, b], difference| {
        emit!(asm, "xor {b}, {b}, {difference}; sw {b}, {at}(a0)");
    });
}

/// `(a, b, mask)`
pub fn swap_if(asm: &mut Asm) {
    each_difference(asm, ["a0", "a1"], "a2", |asm, at, [a, b], difference| {
        emit!(asm, "xor {a}, {a}, {difference}; sw {a}, {at}(a0)");
        emit!(asm, "xor {b}, {b}, {difference}; sw {b}, {at}(a1)");
    });
}

/// Gives `body` the offset of each word of two elements, those words, and their masked difference.
fn each_difference(
    asm: &mut Asm,
    [a, b]: [&str; 2],
    mask: &str,
    body: impl Fn(&mut Asm, usize, [&str; 2], &str),
) {
    // Two words at a time, so that none is used straight after its load.
    for at in (0..32).step_by(8) {
        let pairs = [(at, ["a4", "a5"]), (at + 4, ["a6", "a7"])];
        for (at, [x, y]) in pairs {
            emit!(asm, "lw {x}, {at}({a}); lw {y}, {at}({b})");
        }
        for (at, [x, y]) in pairs {
            emit!(asm, "xor t0, {x}, {y}; and t0, t0, {mask}");
            body(asm, at, [x, y], "t0");
        }
    }
    emit!(asm, "ret");
}

/// `(out, table, length, index)`, for entries of `width` elements and a length of at least 1. Each
/// scan of the table gathers as many words of the entry as suit the registers.
pub fn lookup(asm: &mut Asm, width: usize) {
    let (bytes, words) = (32 * width, if width == 3 { 12 } else { 16 });
    let scans = 8 * width / words;
    let found = [&ACC[..], &SAVED[2..words - 6]].concat();
    let (entry, distance, mask, loaded) = ("a4", "a6", "a5", ["s0", "s1"]);
    saving(asm, &SAVED[..words - 6], 4 * usize::from(scans > 1), |asm| {
        emit!(asm, "li a4, {bytes}; mul a2, a2, a4; add a2, a2, a1");
        if scans > 1 {
            emit!(asm, "addi a4, a0, {bytes}; sw a4, 0(sp)");
        }
        asm.label(1);
        found.iter().for_each(|word| emit!(asm, "li {word}, 0"));
        emit!(asm, "mv {entry}, a1; mv {distance}, a3; .p2align 2");
        asm.label(2);
        emit!(
            asm,
            "snez {mask}, {distance}; addi {mask}, {mask}, -1; addi {distance}, {distance}, -1"
        );
        for (i, pair) in found.chunks(2).enumerate() {
            emit!(asm, "lw s0, {}({entry}); lw s1, {}({entry})", 8 * i, 8 * i + 4);
            for (word, part) in pair.iter().zip(loaded) {
                emit!(asm, "and {part}, {part}, {mask}; add {word}, {word}, {part}");
            }
        }
        emit!(asm, "addi {entry}, {entry}, {bytes}; bltu {entry}, a2, 2b");
        for (i, word) in found.iter().enumerate() {
            emit!(asm, "sw {word}, {}(a0)", 4 * i);
        }
        if scans > 1 {
            emit!(
                asm,
                "lw a4, 0(sp); addi a0, a0, {0}; addi a1, a1, {0}; bne a0, a4, 1b",
                4 * words
            );
        }
    });
}
