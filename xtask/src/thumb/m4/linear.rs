//! Linear operations on the accumulator r0-r7. They use no stack.

use crate::asm::{Asm, emit};

/// `scale`, `add_scaled` and `sub_scaled` take factors below this.
pub const SMALL: u32 = 1 << 15;

/// Runs a carry from word `first` to the top.
fn ripple(asm: &mut Asm, op: &str, first: usize) {
    for i in first..8 {
        emit!(asm, "{op} r{i}, r{i}, #0");
    }
}

/// Adds r9 times the element at r8.
///
/// As in a product's reduction, the top word goes first. Its bits from 255 up are at most
/// 2 r9 + 1 < 2^16, so m times them fits the first carry. The result is below 2^255 + 2^240.
pub fn add_scaled(asm: &mut Asm) {
    emit!(asm, "ldr r11, [r8, #28]; ldr r12, [r8]; mov r10, #0");
    emit!(asm, "umaal r7, r10, r11, r9; adds.w r7, r7, r7");
    emit!(asm, "adc r10, r10, r10; movw r11, #M; mul r10, r10, r11");
    emit!(asm, "umaal r0, r10, r12, r9");
    for i in [1, 3, 5] {
        emit!(asm, "ldrd r11, r12, [r8, #{}]", 4 * i);
        emit!(asm, "umaal r{i}, r10, r11, r9");
        emit!(asm, "umaal r{}, r10, r12, r9", i + 1);
    }
    emit!(asm, "add r7, r10, r7, lsr #1; bx lr");
}

/// Multiplies by r9, from 1 to [`SMALL`] - 1, as x + x (r9 - 1); see [`add_scaled`].
pub fn scale(asm: &mut Asm) {
    emit!(asm, "sub r9, #1; mov r10, #0; umaal r7, r10, r7, r9");
    emit!(asm, "adds.w r7, r7, r7; adc r10, r10, r10");
    emit!(asm, "movw r11, #M; mul r10, r10, r11");
    for i in 0..7 {
        emit!(asm, "umaal r{i}, r10, r{i}, r9");
    }
    emit!(asm, "add r7, r10, r7, lsr #1; bx lr");
}

/// Multiplies by r9 < 2^17.
///
/// The product's bits from 255 up are below 2^18, so m times them takes two words. Added to the
/// low 255 bits, they cannot carry out.
pub fn scale_wide(asm: &mut Asm) {
    emit!(asm, "umull r0, r10, r0, r9");
    for i in 1..8 {
        emit!(asm, "mov r8, r{i}; movs r{i}, #0; umaal r{i}, r10, r8, r9");
    }
    emit!(asm, "adds r7, r7, r7; lsr r7, r7, #1; adc r10, r10, r10");
    emit!(asm, "movw r11, #M; umull r10, r11, r10, r11");
    emit!(asm, "adds r0, r0, r10; adcs r1, r1, r11");
    ripple(asm, "adcs", 2);
    emit!(asm, "bx lr");
}

/// Subtracts r9 < 2^31, then 2m if that borrowed, and returns. After a borrow the low word is
/// above 2^31, so the second subtraction stays within it. r10 holds 2m.
fn repay(asm: &mut Asm) {
    emit!(asm, "subs.w r0, r0, r9");
    ripple(asm, "sbcs", 1);
    emit!(asm, "sbc r9, r9, r9; mla r0, r9, r10, r0; bx lr");
}

/// Subtracts the element at r8, or if `reverse`, subtracts from it. A borrow stands for -2m.
pub fn sub(asm: &mut Asm, reverse: bool) {
    for i in 0..8 {
        if i % 4 == 0 {
            emit!(asm, "ldm r8!, <r9-r12>");
        }
        let op = if i == 0 { "subs" } else { "sbcs" };
        let (own, other) = (i, 9 + i % 4);
        let (x, y) = if reverse { (other, own) } else { (own, other) };
        emit!(asm, "{op} r{i}, r{x}, r{y}");
    }
    emit!(asm, "movw r10, #2 * M; sbc r9, r9, r9; and r9, r10");
    repay(asm);
}

/// Subtracts r9 times the element at r8.
///
/// For k = r9, -k b = k !b + k - k 2^256. The sum's ninth word c is at most k, which leaves
/// (k - c) 2m < 2^31 to subtract.
pub fn sub_scaled(asm: &mut Asm) {
    emit!(asm, "mov.w r10, r9");
    for i in (0..8).step_by(2) {
        emit!(asm, "ldrd r11, r12, [r8, #{}]", 4 * i);
        emit!(asm, "mvn r11, r11; umaal r{i}, r10, r11, r9");
        emit!(asm, "mvn r12, r12; umaal r{}, r10, r12, r9", i + 1);
    }
    emit!(asm, "sub r9, r10; movw r10, #2 * M; mul r9, r9, r10");
    repay(asm);
}

/// Reduces to below q. Keeps r10 and r11.
///
/// Folding bit 255 gives x < 2^255 + m < 2q. Then x + m reaches 2^255 exactly when x >= q, and
/// in that case its low 255 bits are x - q. Otherwise m is taken off again.
pub fn canonical(asm: &mut Asm) {
    emit!(asm, "movw r8, #M; and r9, r8, r7, asr #31; add r9, r8");
    emit!(asm, "bic r7, #1 << 31; adds r0, r0, r9");
    ripple(asm, "adcs", 1);
    emit!(asm, "bic r9, r8, r7, asr #31; bic r7, #1 << 31");
    emit!(asm, "subs r0, r0, r9");
    ripple(asm, "sbcs", 1);
    emit!(asm, "bx lr");
}

/// Adds m times the small signed r8 to an accumulator below 2^255. If r8 is negative it adds q
/// too, which keeps the sum positive and below 2^256.
pub fn fold_signed(asm: &mut Asm) {
    emit!(asm, "asr r9, r8, #31; add r8, r9; movw r10, #M");
    emit!(asm, "mul r8, r8, r10; adds r0, r0, r8");
    for i in 1..7 {
        emit!(asm, "adcs r{i}, r{i}, r9");
    }
    emit!(asm, "adc r7, r7, r9, lsr #1");
}

/// Negates: -x = !x + 1 - 2^256, which is !x - (2m - 1).
pub fn negate(asm: &mut Asm) {
    for i in 0..8 {
        emit!(asm, "mvns r{i}, r{i}");
    }
    emit!(asm, "movw r10, #2 * M; sub r9, r10, #1");
    repay(asm);
}
