//! Computes a + k b modulo q in one pass, for k < 2^16. With k = 2m this reduces a product.
//!
//! The top word goes first. Its bits from 2^255 up, at most 2k + 1, are multiplied by m and become
//! the carry into word 0; that fits, since (2k + 1) m < 2^17 2^15. The 31 bits that remain have
//! room for the last carry, so no second pass is needed.
//!
//! Between words the carry is a register, at most k + 1, plus the carry flag. A digit times k plus
//! both is at most 2^16 k + 2, which fits.

use super::product::{FRAME, H1, L0};
use super::second_entry;
use crate::asm::{Asm, emit};

/// The registers of a pass. An `addend` is the code that loads a word of a into `spare`.
struct Pass {
    k: &'static str,
    carry: &'static str,
    spare: &'static str,
    zero: &'static str,
}

impl Pass {
    /// From the top word of b in `carry`, leaves the result's bits from 2^255 up there, and the 31
    /// bits below them in `top`. `zero` serves as a temporary.
    fn top_word(&self, asm: &mut Asm, addend: Option<String>, top: &str) {
        let Self { k, carry, spare, zero } = self;
        emit!(asm, "uxth {zero}, {carry}; muls {zero}, {k}; lsrs {carry}, #16; muls {carry}, {k}");
        emit!(asm, "lsls {spare}, {carry}, #16; lsrs {carry}, #16");
        let sum = format!("adds {zero}, {spare}; movs {spare}, #0; adcs {carry}, {spare}");
        emit!(asm, "{sum}");
        if let Some(addend) = addend {
            emit!(asm, "{addend}; {sum}");
        }
        emit!(asm, "adds {zero}, {zero}; adcs {carry}, {carry}");
        emit!(asm, "lsrs {zero}, #1; mov {top}, {zero}");
    }

    /// Turns word `i` of b, in `word`, into that of the result.
    fn word(&self, asm: &mut Asm, i: usize, word: &str, addend: Option<String>) {
        let Self { k, carry, spare, zero } = self;
        emit!(asm, "uxth {spare}, {word}; muls {spare}, {k}");
        if i == 0 {
            // This carry alone may fill a word.
            emit!(asm, "lsrs {word}, #16; muls {word}, {k}; lsls {zero}, {word}, #16");
            emit!(asm, "lsrs {word}, #16; adds {spare}, {carry}; movs {carry}, #0");
            emit!(asm, "adcs {carry}, {word}; adds {word}, {spare}, {zero}; movs {zero}, #0");
        } else {
            emit!(asm, "adcs {spare}, {carry}; lsrs {word}, #16; muls {word}, {k}");
            emit!(asm, "lsrs {carry}, {word}, #16; lsls {word}, #16; adds {word}, {spare}");
        }
        if let Some(addend) = addend {
            emit!(asm, "adcs {carry}, {zero}; {addend}; adds {word}, {spare}");
        }
    }
}

/// The field product, with the square as a second entry point so that they share the reduction.
pub fn mul_and_square(asm: &mut Asm) {
    emit!(asm, "push <r0, lr>; bl oddcurve_m0_product; b 1f");
    second_entry(asm, "oddcurve_m0_square_M", |asm| {
        emit!(asm, "push <r0, lr>; bl oddcurve_m0_product_square");
        asm.label(1);
        reduce_product(asm);
    });
}

/// Reduces what [`super::product`] leaves, to the address that lies above its frame, and returns.
fn reduce_product(asm: &mut Asm) {
    let pass = Pass { k: "r0", carry: "r2", spare: "r1", zero: "r3" };
    let low = |i: usize| match i {
        ..4 => Some(format!("ldr r1, [sp, #{}]", L0 + 4 * i)),
        _ => Some(format!("mov r1, r{}", 4 + i)),
    };
    emit!(asm, "ldr r0, =2*M; ldr r2, [sp, #{}]", H1 + 12);
    pass.top_word(asm, low(7), "r11");
    // The carry into the third quarter counts 2 here, and (4m + 3) m is still below 2^32.
    emit!(asm, "add r2, r12; add r2, r12; adds r2, #2; lsrs r1, r0, #1; muls r2, r1");
    for i in 0..4 {
        pass.word(asm, i, &format!("r{}", 4 + i), low(i));
    }
    emit!(asm, "ldr r1, [sp, #{FRAME}]; stm r1!, <r4-r7>; mov r12, r1");
    // The carry into H1 counts at most 2k here, and (2^16 + 2) k + 2 fits since k <= 2^16 - 2.
    emit!(asm, "mov r1, lr; muls r1, r0; add r2, r1; add r4, sp, #{H1}; ldm r4, <r4-r6>");
    for i in 4..7 {
        pass.word(asm, i, &format!("r{i}"), low(i));
    }
    emit!(asm, "mov r7, r11; adcs r7, r2; mov r1, r12; stm r1!, <r4-r7>");
    emit!(asm, "add sp, #{}; pop <pc>; .ltorg", FRAME + 4);
}

/// What a routine computes from a at r1, b at r2 and k in r3.
#[derive(Clone, Copy, PartialEq)]
pub enum Multiple {
    /// k b
    Alone,
    /// a + k b
    Added,
    /// a - k b, as !(!a + k b): the complement is 2^256 - 1 - a, and the constant cancels.
    Subtracted,
}

pub fn multiple(asm: &mut Asm, kind: Multiple) {
    let pass = Pass { k: "r3", carry: "r4", spare: "r6", zero: "r7" };
    let complement = |word: &str| match kind {
        Multiple::Subtracted => format!("mvns {word}, {word}"),
        _ => String::new(),
    };
    let addend = |i: usize| {
        (kind != Multiple::Alone).then(|| format!("ldr r6, [r1, #{}]; {}", 4 * i, complement("r6")))
    };
    emit!(asm, "ldr r4, [r2, #28]");
    pass.top_word(asm, addend(7), "r12");
    emit!(asm, "ldr r6, =M; muls r4, r6");
    for i in 0..8 {
        if i < 7 {
            emit!(asm, "ldm r2!, <r5>");
            pass.word(asm, i, "r5", addend(i));
        } else {
            emit!(asm, "mov r5, r12; adcs r5, r4");
        }
        emit!(asm, "{}; stm r0!, <r5>", complement("r5"));
    }
    emit!(asm, "bx lr; .ltorg");
}
