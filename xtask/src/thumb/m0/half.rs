//! Products of 128-bit numbers, three of which make a full one.
//!
//! ARMv6-M keeps only the low 32 bits of a product, so each word is cut into a lower and an upper
//! 16-bit digit. Two lower or two upper digits give an *even* product, which lies on a word. One of
//! each gives an *odd* product, which straddles two. Odd products are summed apart and shifted once.
//!
//! A *row* is one digit times the four lower, or the four upper, digits of the other operand. Its
//! products lie on consecutive words, and `mov` and `muls` leave the carry flag alone, so a row is
//! one carry chain. A product is at most 2^32 - 2^17 + 1: adding carries to it cannot overflow.
//!
//! Both routines write the low four words at the caller's `sp` and return the others in r4-r7.

use super::add;
use crate::asm::{Asm, emit};

/// The offset from `sp` of the result, while only the return address is pushed.
const RESULT: usize = 4;

/// The digits of words 1 to 3 of b. Word 0 stays whole in r1: it starts each row, when the flags
/// are free for a shift. The very last digit is kept less 2; see [`opening_row`].
const LOWER: [&str; 3] = ["r8", "r9", "r10"];
const UPPER: [&str; 3] = ["r11", "r12", "lr"];

/// The register that holds word `k` of a sum, four words of which are unfinished at a time.
fn sum(k: usize) -> String {
    format!("r{}", 4 + k % 4)
}

/// Adds the digit at byte `digit` of a, times the lower digits of b, at word `k`. Leaves a carry.
fn closing_row(asm: &mut Asm, digit: usize, k: usize) {
    emit!(asm, "ldrh r2, [r0, #{digit}]");
    emit!(asm, "uxth r3, r1; muls r3, r2; adds {}, r3", sum(k));
    for (j, b) in LOWER.iter().enumerate() {
        emit!(asm, "mov r3, {b}; muls r3, r2; adcs {}, r3", sum(k + 1 + j));
    }
}

/// The same with the upper digits of b. Word `k + 3` is new and takes the previous row's carry.
///
/// No register is left to hold a zero, so that word's two carries each come in with the digit
/// itself as the addend. The 2 taken off b's last digit makes up for it.
fn opening_row(asm: &mut Asm, digit: usize, k: usize) {
    let top = sum(k + 3);
    emit!(asm, "ldrh r2, [r0, #{digit}]");
    emit!(asm, "mov {top}, {}; muls {top}, r2; adcs {top}, r2", UPPER[2]);
    emit!(asm, "lsrs r3, r1, #16; muls r3, r2; adds {}, r3", sum(k));
    for (j, b) in UPPER[..2].iter().enumerate() {
        emit!(asm, "mov r3, {b}; muls r3, r2; adcs {}, r3", sum(k + 1 + j));
    }
    emit!(asm, "adcs {top}, r2");
}

/// Shifts `words`, given from the top down, left by one digit. Loses the first one's upper digit.
fn shift_by_digit(asm: &mut Asm, words: [&str; 4]) {
    for pair in words.windows(2) {
        let (word, below) = (pair[0], pair[1]);
        emit!(asm, "lsls {word}, #16; lsrs r2, {below}, #16; orrs {word}, r2");
    }
}

/// Multiplies the four words at r0 by those in r1, r5, r6 and r7.
pub fn mul(asm: &mut Asm) {
    emit!(asm, "push <lr>");
    asm.comment("Cut b into digits, and make the first odd row on the way.");
    emit!(asm, "ldrh r2, [r0]; lsrs r4, r1, #16; muls r4, r2");
    for (j, word) in ["r5", "r6", "r7"].into_iter().enumerate() {
        emit!(asm, "uxth r3, {word}; mov {}, r3; lsrs {word}, #16", LOWER[j]);
        match j {
            2 => emit!(asm, "subs r3, {word}, #2; mov {}, r3", UPPER[j]),
            _ => emit!(asm, "mov {}, {word}", UPPER[j]),
        }
        emit!(asm, "muls {word}, r2");
    }

    asm.comment("The other odd rows.");
    closing_row(asm, 2, 0);
    for i in 1..4 {
        emit!(asm, "str {}, [sp, #{}]", sum(i - 1), RESULT + 4 * (i - 1));
        opening_row(asm, 4 * i, i);
        closing_row(asm, 4 * i + 2, i);
    }

    asm.comment("Shift their sum. Words 7, 4, 5 and 6 wait on the stack.");
    emit!(asm, "movs r3, #0; adcs r3, r3; lsls r3, #16; lsrs r2, r6, #16; orrs r3, r2");
    shift_by_digit(asm, ["r6", "r5", "r4", "r7"]);
    emit!(asm, "push <r3-r6>");
    let result = RESULT + 16;
    emit!(asm, "add r4, sp, #{result}; ldm r4, <r4-r6>");
    shift_by_digit(asm, ["r7", "r6", "r5", "r4"]);
    emit!(asm, "lsls r4, #16");

    asm.comment("The even rows, on top of words 0 to 3.");
    for i in 0..4 {
        closing_row(asm, 4 * i, i);
        emit!(asm, "str {}, [sp, #{}]", sum(i), result + 4 * i);
        opening_row(asm, 4 * i + 2, i + 1);
    }
    emit!(asm, "pop <r0-r3>; adds r4, r1; adcs r5, r2; adcs r6, r3; adcs r7, r0; pop <pc>");
}

/// In a square, the digits l0-l2 (lower) and u0-u2 (upper). l3 and u3 stay in r6 and r7.
const L: [&str; 3] = LOWER;
const U: [&str; 3] = UPPER;

/// Squares the four words in r4-r7, with 36 products in place of 64.
pub fn square(asm: &mut Asm) {
    emit!(asm, "push <lr>");
    emit!(asm, "uxth r0, r4; mov {}, r0; lsrs r1, r4, #16; mov {}, r1", L[0], U[0]);
    emit!(asm, "uxth r4, r5; mov {}, r4; lsrs r2, r5, #16; mov {}, r2", L[1], U[1]);
    emit!(asm, "uxth r4, r6; mov {}, r4; lsrs r3, r6, #16; mov {}, r3", L[2], U[2]);
    emit!(asm, "uxth r6, r7; lsrs r7, #16");
    let pushed = odd_products(asm);
    even_products(asm);

    asm.comment("Add the odd products.");
    let result = RESULT + 16;
    for k in 1..4 {
        emit!(asm, "ldr r0, [sp, #{}]; {} r{k}, r0", result + 4 * k, add(k - 1));
    }
    emit!(asm, "add r0, sp, #{}; stm r0!, <r1-r3>; pop <r0-r3>", result + 4);
    for (k, position) in pushed.into_iter().enumerate() {
        emit!(asm, "adcs r{}, r{position}", 4 + k);
    }
    emit!(asm, "pop <pc>");
}

/// Sums the rows li * (u0, u1, u2, u3). Each product counts twice, so the shift is by 17 bits.
/// Finishes word 0 of the square, stores words 1 to 3 and pushes the rest, whose order it returns.
fn odd_products(asm: &mut Asm) -> [usize; 4] {
    asm.comment("The odd products, shifted as each word is finished.");
    emit!(asm, "muls r1, r0; muls r2, r0; muls r3, r0");
    emit!(asm, "mov r5, r0; muls r5, r5; muls r0, r7");
    // r1 is a single product, so its top 17 bits stay below 2^17 after a carry.
    emit!(asm, "lsls r4, r1, #17; lsrs r1, #15; adds r4, r5; str r4, [sp, #{RESULT}]");
    emit!(asm, "movs r5, #0; adcs r1, r5");

    // Register numbers: the unfinished words, the bits shifted out last, and the next digit.
    let (mut words, mut spill, mut digit) = (vec![2, 3, 0], 1, 4);
    for (i, l) in [(1, L[1]), (2, L[2]), (3, "r6")] {
        emit!(asm, "mov r{digit}, {l}");
        for (j, word) in words.iter().enumerate() {
            emit!(asm, "mov r5, {}; muls r5, r{digit}; {} r{word}, r5", U[j], add(j));
        }
        emit!(asm, "muls r{digit}, r7; movs r5, #0; adcs r{digit}, r5");
        words.push(digit);
        let done = words.remove(0);
        emit!(asm, "lsls r5, r{done}, #17; orrs r5, r{spill}; lsrs r{done}, #15");
        emit!(asm, "str r5, [sp, #{}]", RESULT + 4 * i);
        (digit, spill) = (spill, done);
    }
    let top = [spill, words[0], words[1], words[2]];
    for pair in top.windows(2) {
        let (below, word) = (pair[0], pair[1]);
        emit!(asm, "lsls r5, r{word}, #17; orrs r{below}, r5; lsrs r{word}, #15");
    }
    let mut sorted = top;
    sorted.sort_unstable();
    emit!(asm, "push <{}>", sorted.map(|r| format!("r{r}")).join(", "));
    top.map(|r| sorted.partition_point(|&other| other < r))
}

/// Leaves words 1 to 7 of the sum of the even products in r1-r7. Each chain ends on a word that
/// holds a single product, so none carries out.
fn even_products(asm: &mut Asm) {
    let ([l0, l1, l2], [u0, u1, u2]) = (L, U);
    asm.comment("Words 1 to 5: l0 l1, l0 l2, l1 l2 + l0 l3, l1 l3 + u1 u2, l2 l3.");
    emit!(asm, "mov r1, {l0}; mov r4, {l1}; mov r5, {l2}");
    emit!(asm, "mov r2, r5; muls r2, r1; mov r3, r5; muls r3, r4; mov r0, r6; muls r0, r1");
    emit!(asm, "muls r1, r4; muls r4, r6; muls r5, r6; adds r3, r0");
    // l0 is no longer needed, since word 0 is finished.
    let l3 = l0;
    emit!(asm, "mov {l3}, r6; mov r0, {u1}; mov r6, {u2}; muls r0, r6; adcs r4, r0");
    emit!(asm, "movs r0, #0; adcs r5, r0");

    asm.comment("Words 2 to 6: u0 u1, u0 u2, u0 u3, u1 u3, u2 u3.");
    emit!(asm, "mov r6, {u0}; mov r0, {u1}; muls r0, r6; adds r2, r0");
    emit!(asm, "mov r0, {u2}; muls r0, r6; adcs r3, r0; muls r6, r7; adcs r4, r6");
    emit!(asm, "mov r0, {u1}; muls r0, r7; adcs r5, r0");
    emit!(asm, "mov r6, {u2}; muls r6, r7; movs r0, #0; adcs r6, r0");

    asm.comment("Double them, and add the squares of the digits.");
    emit!(asm, "muls r7, r7");
    for k in 1..7 {
        emit!(asm, "{} r{k}, r{k}", add(k - 1));
    }
    emit!(asm, "adcs r7, r0");
    for (i, digit) in [u0, l1, u1, l2, u2, l3].into_iter().enumerate() {
        emit!(asm, "mov r0, {digit}; muls r0, r0; {} r{}, r0", add(i), i + 1);
    }
    emit!(asm, "movs r0, #0; adcs r7, r0");
}
