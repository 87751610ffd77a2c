//! Sums, differences and the canonical form.
//!
//! A result is first computed exactly: words 0 to 3 in r8-r11, words 4 to 7 in r4-r7 and a signed
//! ninth word in r0. Write it as 2^255 t + s with 0 <= s < 2^255; [`fold`] then needs one chain.

use super::{add, sub};
use crate::asm::{Asm, emit};

/// Whether the terms after the first are added or subtracted.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Plus,
    Minus,
}

impl Sign {
    /// The instruction for word `i` of a chain.
    fn op(self, i: usize) -> &'static str {
        match self {
            Sign::Plus => add(i),
            Sign::Minus => sub(i),
        }
    }

    /// Sets `register` to the ninth word of the chain that just ended.
    fn ninth_word(self, asm: &mut Asm, register: &str) {
        if self == Sign::Plus {
            emit!(asm, "movs {register}, #0");
        }
        emit!(asm, "{} {register}, {register}", self.op(8));
    }

    /// Takes words `first` to `first + 3` from `pointer` into r4-r7, through `spare`.
    fn apply(self, asm: &mut Asm, pointer: &str, first: usize, spare: &[&str]) {
        for i in 0..4 {
            if i % spare.len() == 0 {
                emit!(asm, "ldm {pointer}!, <{}>", spare.join(", "));
            }
            emit!(asm, "{} r{}, {}", self.op(first + i), 4 + i, spare[i % spare.len()]);
        }
    }
}

fn next_half(asm: &mut Asm) {
    emit!(asm, "mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7; ldm r1!, <r4-r7>");
}

/// Reduces the exact result, stores it at r3 and returns.
///
/// A sum has 0 <= t <= 5 and becomes s + t m. A difference has -4 <= t <= 1 and becomes
/// s + 2^255 - (1 - t) m. Both lie in [0, 2^256).
fn fold(asm: &mut Asm, sign: Sign) {
    emit!(asm, "adds r7, r7; adcs r0, r0");
    match sign {
        Sign::Plus => emit!(asm, "lsrs r7, #1; ldr r1, =M"),
        Sign::Minus => {
            emit!(asm, "movs r1, #1; orrs r7, r1; rors r7, r1; subs r0, #1; ldr r1, =-M")
        }
    }
    let (first, next) = (sign.op(0), sign.op(1));
    emit!(asm, "muls r0, r1; mov r1, r8; {first} r1, r0; movs r0, #0");
    emit!(asm, "mov r2, r9; {next} r2, r0; stm r3!, <r1, r2>");
    emit!(asm, "mov r1, r10; {next} r1, r0; mov r2, r11; {next} r2, r0");
    (4..8).for_each(|i| emit!(asm, "{next} r{i}, r0"));
    emit!(asm, "stm r3!, <r1, r2, r4-r7>; bx lr; .ltorg");
}

/// a + b or a - b.
pub fn two_terms(asm: &mut Asm, sign: Sign) {
    emit!(asm, "mov r12, r0; ldm r1!, <r4-r7>");
    sign.apply(asm, "r2", 0, &["r0", "r3"]);
    next_half(asm);
    emit!(asm, "ldm r2, <r0-r3>");
    (0..4).for_each(|i| emit!(asm, "{} r{}, r{i}", sign.op(4 + i), 4 + i));
    sign.ninth_word(asm, "r0");
    emit!(asm, "mov r3, r12");
    fold(asm, sign);
}

/// a + b + c or a - b - c. The carry of b's chain waits in r12 while c's runs from end to end.
pub fn three_terms(asm: &mut Asm, sign: Sign) {
    emit!(asm, "push <r0>; ldm r1!, <r4-r7>");
    sign.apply(asm, "r2", 0, &["r0"]);
    emit!(asm, "sbcs r0, r0; mov r12, r0");
    sign.apply(asm, "r3", 0, &["r0"]);
    next_half(asm);
    sign.apply(asm, "r3", 4, &["r0", "r1"]);
    sign.ninth_word(asm, "r3");
    emit!(asm, "mov r0, r12; negs r0, r0");
    sign.apply(asm, "r2", 4, &["r0", "r1"]);
    sign.ninth_word(asm, "r0");
    emit!(asm, "adds r0, r3; pop <r3>");
    fold(asm, sign);
}

/// -a if the mask in r2 is all ones, and a if it is 0, as the difference (a ^ mask) - mask.
pub fn negate_if(asm: &mut Asm) {
    emit!(asm, "mov r3, r0; ldm r1!, <r4-r7>");
    for i in 0..8 {
        if i == 4 {
            next_half(asm);
        }
        emit!(asm, "eors r{0}, r2; {1} r{0}, r2", 4 + i % 4, sub(i));
    }
    Sign::Minus.ninth_word(asm, "r0");
    fold(asm, Sign::Minus);
}

/// The residue below q. Uses only r0-r7 and r12.
///
/// For a = 2^255 t + s, the value s + t m is below 2q, and is at least q exactly when
/// y = s + (t + 1) m reaches 2^255. The result is then y - 2^255, and otherwise y - m.
pub fn canonical(asm: &mut Asm) {
    let pass = |asm: &mut Asm, sign: Sign| {
        emit!(asm, "movs r3, #0");
        for i in 0..8 {
            if i % 4 == 0 {
                emit!(asm, "ldm r1!, <r4-r7>");
            }
            emit!(asm, "{} r{}, r{}", sign.op(i), 4 + i % 4, 2 + i.min(1));
            if i == 3 {
                emit!(asm, "stm r0!, <r4-r7>");
            }
        }
    };
    emit!(asm, "ldr r2, [r1, #28]; mov r12, r2; lsrs r2, #31");
    emit!(asm, "adds r2, #1; ldr r3, =M; muls r2, r3");
    pass(asm, Sign::Plus);
    asm.comment("Bit 255 still includes t: it changed exactly if y reached 2^255.");
    emit!(asm, "stm r0!, <r4-r7>; subs r0, #32; mov r1, r0");
    emit!(asm, "mov r3, r12; eors r3, r7; asrs r3, #31; ldr r2, =M; bics r2, r3");
    pass(asm, Sign::Minus);
    emit!(asm, "lsls r7, #1; lsrs r7, #1; stm r0!, <r4-r7>; bx lr; .ltorg");
}
